import { withoutPasswords } from '../../uri/password.js'

const AT = '(?:@|&#0*64;|&#x0*40;|&commat;)'
/** Digits and then a path are a port. The bounds keep the search linear. */
const IN_URL = new RegExp(
  `(//[^\\s"<>/:]{0,256}:)(?!\\d*[/?#])[^\\s"<>]{1,1024}?(${AT})(?![^\\s"'<>/?#]{0,256}${AT})`,
  'gi',
)

/** Masks the password of each URL that stands in some text, or in another URL's path or query. */
function maskPasswordsIn(text: string): string {
  return text.includes('@') || text.includes('&') ? text.replace(IN_URL, '$1***$2') : text
}

/** Masks a reference's own password, and those of the URLs that it carries. */
export function maskPasswords(reference: string): string {
  return maskPasswordsIn(withoutPasswords(reference))
}
