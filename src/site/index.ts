export { SiteError } from './failure.js'
export type { Paths } from './inputs.js'
export { type DocumentLinks, type LinksOptions, readLinks } from './links.js'
