import type { Command } from 'commander'
import type { ChangeResult } from '../site/move/commands.js'
import { count } from './formats/style.js'
import { hostOptions, siteOptions } from './options.js'
import { note, reportProblems, write } from './terminal.js'

/** What the commands that edit a site have in common. */
export function changeOptions(command: Command): Command {
  return hostOptions(siteOptions(command)).option('--dry-run', 'print a unified diff and change nothing')
}

export async function reportChanges({ root, changes, links, notes }: ChangeResult, dryRun = false): Promise<void> {
  if (dryRun) {
    const { unifiedDiff } = await import('../site/move/diff.js')
    for (const chunk of unifiedDiff(root, changes, { terminal: process.stdout.isTTY })) await write(chunk)
  }
  reportProblems(notes)
  const { moves, edits, symlinks } = changes
  const done = [
    ...(moves.length > 0 ? [`${count(moves.length, 'path')} moved`] : []),
    `${count(links, 'link')} rewritten`,
    `${count(edits.length, 'file')} edited`,
    ...(symlinks.length > 0 ? [`${count(symlinks.length, 'symbolic link')} repointed`] : []),
  ]
  note(`${dryRun ? 'dry run: ' : ''}${done.join(', ')}`)
}
