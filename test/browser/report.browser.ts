import { afterAll, expect, onTestFinished, test } from 'vitest'
import { basepoint, folderWith } from '../support/folder.js'
import { launchChromium, serve } from './browser.js'

const browser = await launchChromium()
afterAll(() => browser.close())

/** Opens a site's report. The test fails if the page logs an error or asks for anything more. */
async function open(files, options = {}) {
  const { stdout } = basepoint(['check', '--format', 'html'], { cwd: folderWith(files) })
  const origin = await serve({ '/': ['text/html', stdout] })
  const page = await browser.newPage(options)
  const events = []
  page.on('request', (request) => events.push(request.url()))
  page.on('console', (message) => events.push(message.text()))
  page.on('pageerror', (error) => events.push(error.message))
  onTestFinished(() => expect(events).toEqual([`${origin}/`]))
  await page.goto(origin)
  return page
}

const subjects = (page) => page.locator('summary > code').allTextContents()
const SITE = {
  'index.html': '<a href=a/one.html#nowhere><a href=../up>',
  'a/one.html': '<a href=gone.html>',
  'a/b/two.html': '<a href=../../lost.png>',
}

test('each filter narrows the list', async () => {
  const page = await open(SITE)
  for (const [label, value, expected] of [
    ['Severity', 'warning', ['../up']],
    ['Kind', 'missing-fragment', ['/a/one.html#nowhere']],
    ['Folder', '/a/', ['/a/gone.html', '/lost.png']],
  ]) {
    await page.getByLabel(label, { exact: true }).selectOption(value)
    expect((await subjects(page)).sort()).toEqual(expected)
    await page.getByRole('button', { name: 'Clear' }).click()
  }
  await page.getByLabel('Search').fill('TWO.html')
  expect(await subjects(page)).toEqual(['/lost.png'])
  expect(await page.getByRole('status').textContent()).toBe('1 of 4 findings, in 1 group')
})

test('the keyboard opens a group and chooses a folder in the picture', async () => {
  const page = await open(SITE)
  await page.locator('summary', { hasText: 'gone.html' }).press('Enter')
  expect(await page.locator('mark').textContent()).toBe('gone.html')
  expect(await page.locator('td.broken').count()).toBe(2)
  await page.getByRole('button', { name: '/a/b/' }).press('Enter')
  expect(await subjects(page)).toEqual(['/lost.png'])
})

test('markup in a site stays text', async () => {
  const reference = '</script><!--<img src=x>'
  const page = await open({ '<i>"/a.html': `<a href="${reference}">` })
  expect(await page.locator('mark').textContent()).toBe(reference)
  expect(await page.locator('img, i').count()).toBe(0)
})

test('a clean site of one folder passes, in the dark too', async () => {
  const page = await open({ 'index.html': '<a href=b.html>', 'b.html': '' }, { colorScheme: 'dark' })
  expect(await page.getByRole('status').textContent()).toBe('No findings.')
  expect(await page.locator('tbody td').allTextContents()).toEqual(['1'])
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(18, 22, 27)')
})

test('500 folders and 12,000 findings make a small page that fits a phone', async () => {
  const links = Array.from({ length: 24 }, (_, n) => `<a href=${'gone'.repeat(20)}${n}>`).join('\n')
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`f${n}/index.html`, links]))
  const page = await open(files, { viewport: { width: 360, height: 700 } })
  expect(await page.locator('tbody th').last().textContent()).toBe('481 others')
  expect(await page.locator('details').count()).toBe(15)
  await page.getByRole('button', { name: 'Show 100 more of 11,985' }).click()
  expect(await page.locator('details').count()).toBe(115)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
})
