import type { Browser } from 'playwright-core'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { readArchive } from '../archives/mhtml-reading.js'
import { launchChromium, serve } from './browser.js'

const HTML = 'text/html; charset=utf-8'
const PIXEL = ['image/svg+xml', '<svg width="1" height="1" xmlns="http://www.w3.org/2000/svg"/>']
const styles = (name) => `<style>.${name}{background:url(${name}-block.svg)}</style>
  <p class="${name}">a</p><p style="background:url('../${name}-attribute.svg')">b</p>`

const SITES = {
  'a base, style sheets and inline styles': {
    '/d/page.html': [
      HTML,
      `<!doctype html><base href="/static/v2/"><link rel="stylesheet" href="../css/main.css">${styles('top')}
      <a href="a.html?x=1&amp;y=2#z">a</a><a href="../up">b</a><a href="#here">c</a><a href="//example.invalid">d</a>
      <a href="${'long/'.repeat(40)}">e</a><a href="mailto:kim@example.org">f</a><img src="dot.svg"><h1>g</h1><h2>h</h2>`,
    ],
    '/static/css/main.css': ['text/css', '@import "deep/more.css"; h1{background:url(../img/h1.svg)}'],
    '/static/css/deep/more.css': ['text/css', 'h2{background:url("h2 wide.svg")}'],
    '/static/v2/dot.svg': PIXEL,
  },
  frames: {
    '/d/page.html': [
      HTML,
      `<!doctype html>${styles('top')}<iframe src="f/one.html"></iframe>
      <iframe srcdoc="<a href='from-srcdoc'>s</a>${styles('srcdoc').replaceAll('"', '&quot;')}"></iframe>`,
    ],
    '/d/f/one.html': [HTML, `<!doctype html>${styles('one')}<a href="next">n</a><iframe src="g/two.html"></iframe>`],
    '/d/f/g/two.html': [HTML, `<!doctype html><base href="/other/x/">${styles('two')}<a href="last">l</a>`],
  },
  'non-ASCII text': {
    '/d/page.html': [
      HTML,
      `<!doctype html><base href="/문서/">${styles('é')}<a href="안내.html?q=é#절">a</a><a href="http://bücher.invalid/">b</a>`,
    ],
  },
  'a legacy charset': {
    '/d/page.html': [
      'text/html; charset=windows-1252',
      Buffer.from(
        `<!doctype html><link rel="stylesheet" href="s.css">${styles('é')}<a href="café?q=é#é">a</a><h1>b</h1>`,
        'latin1',
      ),
    ],
    '/d/s.css': ['text/css; charset=windows-1252', Buffer.from('h1{background:url(crème.svg)}', 'latin1')],
  },
}

/** Runs in the page: where its links, images and style sheets lead. */
function targetsInFrame() {
  const sheets = (sheet) => [
    sheet.href,
    ...[...sheet.cssRules].flatMap((rule) => (rule.href ? sheets(rule.styleSheet) : [])),
  ]
  const elements = [...document.querySelectorAll('*')]
  return [
    ...[...document.querySelectorAll('a, img')].map((element) => element.href ?? element.src),
    ...[...document.styleSheets].flatMap(sheets),
    ...elements.map((element) => /^url\("(.*)"\)$/.exec(getComputedStyle(element).backgroundImage)?.[1]),
  ].filter(Boolean)
}

let browser: Browser
beforeAll(async () => {
  browser = await launchChromium()
})
afterAll(() => browser?.close())

test.each(Object.entries(SITES))('a page saved by Chromium has the targets it had there: %s', async (_, files) => {
  const page = await browser.newPage()
  await page.goto(`${await serve(files)}/d/page.html`)
  const expected = await Promise.all(page.frames().map((frame) => frame.evaluate(targetsInFrame)))
  const session = await page.context().newCDPSession(page)
  const { data } = await session.send('Page.captureSnapshot')

  const { members, faults, targets } = await readArchive(data)
  expect(faults).toEqual([])
  expect(targets.filter((target) => !target.startsWith('cid:')).sort()).toEqual(expected.flat().sort())
  // Frames and <style> elements are saved as parts of their own, and linked by cid: URL.
  const lifted = targets.filter((target) => target.startsWith('cid:'))
  expect(lifted.length).toBeGreaterThanOrEqual(page.frames().length)
  expect(members.flatMap((member) => member.addresses)).toEqual(expect.arrayContaining(lifted))
})
