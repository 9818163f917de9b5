import { type CSSToken, TokenType, tokenizer } from '@csstools/css-tokenizer'
import { type Escapes, excerpt, type Layer } from './layer.js'
import type { Scan, Scope } from './scan.js'

/** Without one of these a sheet holds no reference, and need not be tokenized. */
const MAY_HOLD_URL = /url\(|@import|image(?:-set)?\(|src\(|\\/i

/** The functions whose string arguments are URLs (CSS Values 4 §4.5, CSS Images 4 §2). */
const KIND_OF_FUNCTION: ReadonlyMap<string, string> = new Map([
  ['url', 'url()'],
  ['src', 'src()'],
  ['image', 'image()'],
  ['image-set', 'image-set()'],
  ['-webkit-image-set', 'image-set()'],
])

/** CSS Syntax 3 §4.3.7. The tokenizer decodes these too, but does not say where they were. */
const CSS_ESCAPES: Escapes = {
  pattern: /\\(?:[\da-f]{1,6}(?:\r\n|[ \t\n\r\f])?|\r\n|.|$)|\0/gis,
  decode(written) {
    const codePoint = /^\\[\da-f]/i.test(written) ? Number.parseInt(written.slice(1), 16) : undefined
    if (codePoint === undefined) return written.replace(/^\\[\n\r\f]*/, '').replace('\0', '\ufffd')
    return codePoint === 0 || codePoint > 0x10ffff ? '\ufffd' : String.fromCodePoint(codePoint).toWellFormed()
  },
}

const URL_OPENING = /[^(]*\([ \t\n\r\f]*/y
const URL_BODY = /[^ \t\n\r\f)\\]+|\\(?:[\da-f]{1,6}(?:\r\n|[ \t\n\r\f])?|.)/isy

function urlValue(sheet: Layer, [, , start]: CSSToken): Layer {
  URL_OPENING.lastIndex = start
  URL_OPENING.test(sheet.text)
  let end = URL_OPENING.lastIndex
  for (URL_BODY.lastIndex = end; URL_BODY.test(sheet.text); ) end = URL_BODY.lastIndex
  return excerpt(sheet, URL_OPENING.lastIndex, end, 'css-url', CSS_ESCAPES)
}

function stringValue(sheet: Layer, [, written, start]: CSSToken): Layer {
  let backslashes = 0
  while (written[written.length - 2 - backslashes] === '\\') backslashes++
  // The end of the sheet closes a string too.
  const closed = written.length > 1 && written.at(-1) === written[0] && backslashes % 2 === 0
  const quoting = written[0] === '"' ? 'css-double' : 'css-single'
  return excerpt(sheet, start + 1, start + written.length - Number(closed), quoting, CSS_ESCAPES)
}

/** Finds the references in a style sheet or a list of declarations. `holder` names the markup around it, if any. */
export function scanCss(sheet: Layer, scan: Scan, scope?: Scope, holder = ''): void {
  if (!MAY_HOLD_URL.test(sheet.text)) return
  // A byte-order mark would be taken for the start of an identifier.
  const tokens = tokenizer({ css: sheet.text.startsWith('\ufeff') ? ` ${sheet.text.slice(1)}` : sheet.text })
  const functions: (string | undefined)[] = []
  // A prelude's URLs are names or conditions (@namespace, @supports), except for the first of an @import.
  let prelude: 'import' | 'other' | undefined

  const add = (kind: string, value: Layer): void => {
    // An empty URL stands for no resource at all (CSS Values 4 §4.5.2).
    if (prelude !== 'other' && value.text !== '') {
      const own = prelude === 'import' ? '@import' : kind
      scan.references.push({ kind: holder === '' ? own : `${holder} ${own}`, value, scope })
    }
    if (prelude === 'import') prelude = 'other'
  }

  for (let token = tokens.nextToken(); token[0] !== TokenType.EOF; token = tokens.nextToken()) {
    switch (token[0]) {
      case TokenType.AtKeyword:
        prelude = token[4].value.toLowerCase() === 'import' ? 'import' : 'other'
        break
      case TokenType.Semicolon:
      case TokenType.OpenCurly:
      case TokenType.CloseCurly:
        prelude = undefined
        functions.length = 0
        break
      case TokenType.BadString:
        functions.length = 0
        break
      case TokenType.Function:
        functions.push(KIND_OF_FUNCTION.get(token[4].value.toLowerCase()))
        break
      case TokenType.OpenParen:
        functions.push(undefined)
        break
      case TokenType.CloseParen:
        functions.pop()
        break
      case TokenType.URL:
        add('url()', urlValue(sheet, token))
        break
      case TokenType.String: {
        const kind = prelude === 'import' && functions.length === 0 ? '@import' : functions.at(-1)
        if (kind !== undefined) add(kind, stringValue(sheet, token))
        break
      }
    }
  }
}
