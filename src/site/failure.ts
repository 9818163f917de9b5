/** A job that cannot be done as asked. The message names the file and the cause, and is fit to show as it is. */
export class SiteError extends Error {
  override readonly name = 'SiteError'
  readonly code: string

  constructor(code: string, message: string) {
    super(message)
    this.code = code
  }
}

/** Why a file operation failed, without the code, the call and the absolute path that Node puts around it. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return /^E[A-Z]+: (.*?), \w+(?: '|$)/s.exec(message)?.[1] ?? message
}
