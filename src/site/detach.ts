/** A copy of a string that is kept for long. V8's slices point into their source, and would keep a whole document alive. */
export function detached(text: string): string {
  return ` ${text}`.slice(1)
}
