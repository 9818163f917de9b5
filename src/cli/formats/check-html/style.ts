export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f4f6f8; --line: #d3d9e0; --text: #1c2228; --quiet: #56606b;
  --error: #b3201a; --error-back: #ffe1de; --warning: #835800; --good: #17692f; --accent: #0b5cbd; --shade: 40 120 220;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12161b; --panel: #1c222a; --line: #37404b; --text: #e4e9ee; --quiet: #a0abb7;
    --error: #ff9a91; --error-back: #54201e; --warning: #e6b94d; --good: #6fd388; --accent: #82b8ff;
  }
}
* { box-sizing: border-box }
[hidden] { display: none !important }
body {
  max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 3rem;
  background: var(--page); color: var(--text); font: 1rem/1.45 system-ui, sans-serif;
}
h1 { margin: 0; font-size: 1.5rem }
h2 { margin: 2rem 0 .6rem; font-size: 1.15rem }
h1, summary, .place, .problems { overflow-wrap: anywhere }
p { margin: .6rem 0; color: var(--quiet); font-size: .9rem }
code, pre { font: .85rem/1.45 ui-monospace, monospace }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px }
.error, .failed, .incomplete { color: var(--error) }
.warning { color: var(--warning) }
.passed, .suggestion { color: var(--good) }
.verdict { padding: .1rem .7rem; border: 1px solid; border-radius: 1rem; font-size: .9rem; vertical-align: middle; white-space: nowrap }
.summary { display: flex; flex-wrap: wrap; gap: .1rem 1.4rem; margin: .6rem 0; padding: 0; list-style: none }
.problems { max-height: 16rem; margin: 0; padding: 0; overflow: auto; list-style: none }

form { display: flex; flex-wrap: wrap; gap: .6rem; align-items: end }
form div { flex: 1 1 9rem; min-width: 0 }
form div:first-child { flex: 3 1 16rem }
label { display: block; color: var(--quiet); font-size: .85rem }
input, select { width: 100% }
input, select, button {
  height: 2.3rem; padding: 0 .7rem; border: 1px solid var(--line); border-radius: .4rem;
  background: var(--panel); color: inherit; font: inherit;
}
button:enabled, summary { cursor: pointer }
.more { margin: .6rem 0; font-size: .9rem }

details { padding-left: 1.5rem; border-top: 1px solid var(--line) }
summary { margin-left: -1.5rem; padding: .45rem .4rem .45rem 1.5rem; text-indent: -1.1rem }
summary * { text-indent: 0 }
summary:hover { background: var(--panel) }
summary b, .why, .amount { font-size: .85rem }
summary > code { font-weight: 600 }
.why { display: block; color: var(--quiet) }
.amount { float: right; margin-left: .8rem; color: var(--quiet) }
.place { margin: .3rem 0 .7rem }
a, .file { color: var(--accent) }
pre { margin: .2rem 0; padding: .4rem .6rem; border-radius: .4rem; background: var(--panel); white-space: pre-wrap }
mark { background: var(--error-back); color: var(--error); text-decoration: underline }

#picture { overflow-x: auto }
table { border-spacing: 2px; font-size: .75rem; line-height: 1.15 }
th { font-weight: 400; white-space: nowrap }
thead th, thead td { vertical-align: bottom }
thead span { display: inline-block; max-height: 10rem; rotate: 180deg; writing-mode: vertical-rl }
thead span, th button { overflow: hidden; text-overflow: ellipsis }
tr > :first-child { position: sticky; left: 0; z-index: 1; padding-right: .4rem; background: var(--page); text-align: right }
th button { max-width: min(16rem, 35vw); height: 1.8rem; padding: 0; border: 0; background: none }
th button:enabled { color: var(--accent); text-decoration: underline }
tbody td { min-width: 2.7rem; height: 2rem; border-radius: .2rem; background: var(--panel); text-align: center }
.shade1 { background: rgb(var(--shade) / .14) }
.shade2 { background: rgb(var(--shade) / .28) }
.shade3 { background: rgb(var(--shade) / .44) }
.shade4 { background: rgb(var(--shade) / .62) }
.broken { background: var(--error-back); box-shadow: inset 0 0 0 1px var(--error) }
.broken b { display: block; color: var(--error) }
`
