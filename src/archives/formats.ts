import type { ArchiveReader } from './member.js'

export type ArchiveFormat = 'warc' | 'mhtml'

/** The format that a file's name stands for, in any letter case. A crawler marks a file in progress `.open`. */
export function archiveFormatOf(path: string): ArchiveFormat | undefined {
  if (/\.warc(?:\.gz)?(?:\.open)?$/i.test(path)) return 'warc'
  return /\.(?:mht|mhtml|eml)$/i.test(path) ? 'mhtml' : undefined
}

export function isArchiveFormat(format: string): format is ArchiveFormat {
  return format === 'warc' || format === 'mhtml'
}

/** Loaded on first use: most runs meet no archive. */
export async function loadReader(format: ArchiveFormat): Promise<ArchiveReader> {
  return format === 'warc' ? (await import('./warc.js')).readWarc : (await import('./mhtml.js')).readMhtml
}
