import { createHash } from 'node:crypto'
import { basename, resolve } from 'node:path'
import { escapeUTF8 } from 'entities/escape'
import { DEFAULT_BASE } from '../../documents/bases.js'
import type { CheckResult } from '../../site/check/finding.js'
import { groupFindings, Wording } from './check-groups.js'
import { pageData } from './check-html/data.js'
import { picture } from './check-html/picture.js'
import { SCRIPT } from './check-html/script.js'
import { STYLE } from './check-html/style.js'
import type { Report } from './check-report.js'
import { count, printable, shown } from './style.js'

const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`

function summary({ findings, links, documents, external, ignored, baselined, graph }: CheckResult): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length
  const warnings = findings.length - errors
  const items = [
    `<b class="${errors > 0 ? 'error' : ''}">${count(errors, 'error')}</b>`,
    `<b class="${warnings > 0 ? 'warning' : ''}">${count(warnings, 'warning')}</b>`,
    `${count(links, 'link')} in ${count(documents, 'document')}`,
    `${count(external, 'external link')} not checked`,
    ...(ignored > 0 ? [`${count(ignored, 'link')} ignored`] : []),
    ...(baselined > 0 ? [`${count(baselined, 'finding')} in the baseline`] : []),
    ...(graph.length > 0 ? ['<a href="#folders">Links between folders</a>'] : []),
  ]
  return `<ul class="summary">${items.map((item) => `<li>${item}</li>`).join('')}</ul>`
}

function problemList({ problems }: CheckResult, wording: Wording): string {
  if (problems.length === 0) return ''
  const items = problems.map((problem) => {
    const text = escapeUTF8(`${wording.place(problem)}: ${printable(problem.message)}`)
    return `<li><b class="${problem.severity}">${problem.severity}</b> ${text}</li>`
  })
  return `<section><h2>Problems in reading</h2><ul class="problems" tabindex="0">${items.join('\n')}</ul></section>`
}

function verdict({ passed, problems }: CheckResult): string {
  if (!passed) return 'failed'
  return problems.some(({ severity }) => severity === 'error') ? 'incomplete' : 'passed'
}

const select = (id: string, label: string): string =>
  `<div><label for="${id}">${label}</label><select id="${id}"><option value="">All</option></select></div>`

const FINDINGS = `<section aria-labelledby="findings">
<h2 id="findings">Findings</h2>
<noscript><p>The list needs JavaScript. Use <code>--format text</code> to read it without.</p></noscript>
<form id="filters" role="search">
<div><label for="search">Search</label><input id="search" type="search" placeholder="Target, file or source"></div>
${select('severity', 'Severity')}${select('kind', 'Kind')}${select('folder', 'Folder')}
<button type="button" id="clear">Clear</button>
</form>
<p id="status" role="status"></p>
<div id="groups"></div>
</section>`

/** One page that needs nothing else, and whose policy lets it load nothing else. */
export const report: Report = function* (result) {
  const wording = new Wording(result)
  const name = escapeUTF8(
    result.siteUrl === DEFAULT_BASE ? printable(basename(resolve(result.root))) : shown(result.siteUrl),
  )
  const policy = `default-src 'none'; script-src ${hash(SCRIPT)}; style-src ${hash(STYLE)}; base-uri 'none'; form-action 'none'`
  const outcome = verdict(result)
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Link check of ${name}: ${outcome}</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>Link check of ${name} <span class="verdict ${outcome}">${outcome}</span></h1>${summary(result)}</header>
<main>
${problemList(result, wording)}
${FINDINGS}
${picture(result.graph)}
</main>
<script type="application/json" id="data">`
  // With no "<", nothing can end the element or open a comment in it (HTML §4.12.1.3).
  yield JSON.stringify(pageData(groupFindings(result.findings, wording), wording)).replaceAll('<', '\\u003c')
  yield `</script>\n<script type="module">${SCRIPT}</script>\n</body>\n</html>\n`
}
