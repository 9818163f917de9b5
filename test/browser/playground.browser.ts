import { execFileSync } from 'node:child_process'
import { pathToFileURL } from 'node:url'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { launchChromium, serve } from './browser.js'

const built = execFileSync(process.execPath, ['--import', 'tsx', 'playground/build.ts'], { encoding: 'utf8' })
const address = pathToFileURL(built.trim()).href
const browser = await launchChromium()
afterAll(() => browser.close())

/** Opens the file. The test fails if the page logs anything, throws, opens a dialog or asks for anything more. */
async function open(fragment = '', options = {}) {
  const page = await browser.newPage(options)
  const events = []
  page.on('request', (request) => events.push(request.url()))
  for (const name of ['console', 'pageerror', 'dialog', 'popup'])
    page.on(name, (event) => events.push(`${name} ${event}`))
  onTestFinished(async () => {
    await page.close()
    expect(events).toEqual([address])
  })
  await page.goto(`${address}#${fragment}`)
  return page
}

const shown = (page) => page.getByRole('tabpanel')
const texts = (page, selector) => shown(page).locator(selector).allTextContents()
const box = (page, name) => shown(page).getByLabel(name, { exact: true })
const press = (page, name) => page.getByRole('button', { name }).click()
const saved = (page, name) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name)
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)

test('a URL is cut into named parts', async () => {
  const page = await open()
  const url = 'ftp://kim:pw@h:21/a;x=1;y/b%20c?q=1&r#top'
  await box(page, 'URL').fill(url)
  expect((await texts(page, '.piece code')).join('')).toBe(url)
  expect((await texts(page, '.piece small')).join()).toBe(
    'scheme,user,password,host,port,path,parameter,parameter,path,query pair,query,fragment',
  )
  expect(await texts(page, '.decoded dd')).toEqual([
    'a',
    'x = 1',
    'y has no value',
    'b c',
    'q = 1',
    'r has no value',
    'top',
  ])
  expect(await texts(page, '[role=status]')).toEqual(['A valid URI'])
})

test.each([
  ['http://h/a b c?5%|#x#', [' ', ' ', '%', '|', '#'], 4],
  ['1_a://u@v@h^:8xy/', ['1', '_', '@', '^', 'x', 'y'], 4],
  ['http://[::g]/\u0001', [':', '‹U+0001›'], 2],
  [':a<', [':', '<'], 2],
])('every bad character of %j is marked with its reason', async (url, marks, reasons) => {
  const page = await open()
  await box(page, 'URL').fill(url)
  expect(await texts(page, 'mark')).toEqual(marks)
  expect(await texts(page, '.reasons li')).toEqual(Array(reasons).fill(expect.stringContaining('RFC 3986 §')))
})

test('a resolution shows its steps, and where the dialects differ', async () => {
  const page = await open('panel=resolve')
  await box(page, 'Base').fill('http://a/b/c/d;p?q')
  await box(page, 'Reference').fill('../../../g')
  expect(await texts(page, '.target')).toEqual(['http://a/g'])
  expect(await texts(page, '.steps small')).toContain('RFC 3986 §5.2.3')
  expect(await texts(page, '.dialects .badge')).toEqual(['explained', 'same', 'differs', 'differs', 'differs'])
  expect(await texts(page, '.dialects mark')).toEqual(['../', '../', '../'])
  await box(page, 'Reference').fill('a b')
  expect(await texts(page, '.card .error')).toEqual([expect.stringContaining('%20')])
  await page.getByRole('combobox').selectOption('whatwg')
  expect(await texts(page, '.target')).toEqual(['http://a/b/c/a%20b'])
})

test('each base layer wins once those before it are gone', async () => {
  const page = await open('panel=document')
  const standings = () => texts(page, '.layers .badge')
  const wins = 'wins for 1 link'
  await box(page, 'Encapsulating base').fill('https://archive.example/')
  await box(page, 'Document').fill('<base href="v2/">😀<a href="a?x&amp;y"><!-- <a href=b> -->')
  expect(await texts(page, '.editor mark')).toEqual(['a?x&amp;y'])
  expect(await texts(page, '.links code')).toEqual(['a?x&y', 'https://archive.example/v2/a?x&y'])
  expect(await standings()).toEqual([wins, 'outranked', 'outranked', 'outranked'])
  await box(page, 'Document').fill('<base href="http://["><a href=a>')
  expect(await standings()).toEqual(['passed over', wins, 'outranked', 'outranked'])
  await box(page, 'Document').fill('<a href=a>')
  await box(page, 'Encapsulating base').fill('')
  expect(await standings()).toEqual(['not given', 'not given', wins, 'outranked'])
  await box(page, 'Retrieval base').fill('http://[')
  expect(await standings()).toEqual(['not given', 'not given', 'passed over', wins])
  await box(page, 'Default base').fill('nowhere')
  expect(await texts(page, '.result .error')).toEqual([expect.stringContaining('no usable base')])
})

test('CSS, Markdown and XML have their links highlighted', async () => {
  const page = await open('panel=document')
  await press(page, 'CSS')
  expect(await texts(page, '.editor mark')).toEqual(['print.css', '../img/a\\ b.png'])
  await press(page, 'Markdown')
  expect(await texts(page, '.editor mark')).toEqual(['guide.md#install', 'www.example.com', 'img/our logo.png'])
  await press(page, 'Nested xml:base')
  expect(await texts(page, '.links .badge')).toEqual(['retrieval', 'embedded', 'embedded'])
})

test('by keyboard alone, the address bar completes and records a visit without leaving', async () => {
  const page = await open()
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name)
  }
  await keys('Tab', 'ArrowRight')
  expect(await shown(page).getAttribute('id')).toBe('resolve')
  await keys('End', 'Tab', 'Tab', 'Enter', ...Array(6).fill('Tab'))
  const bar = page.getByRole('combobox')
  expect(await page.locator('input:focus').inputValue()).toBe('naver')
  await keys('Escape')
  expect(await bar.getAttribute('aria-expanded')).toBe('false')
  await keys('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp')
  expect(await texts(page, `#${await bar.getAttribute('aria-activedescendant')} code`)).toEqual(['https://naver.com/'])
  await keys('Enter', 'n', 'a')
  expect((await texts(page, '[role=option]'))[0]).toBe('https://naver.com/from history')
  expect(page.url().split('#')[0]).toBe(address)
})

test('the fragment carries a case to another page', async () => {
  const page = await open('panel=document')
  const text = '<a href="//h:80/é &#+%">kim@example.com</a>\n<img src=https://example.com:8080>'
  await box(page, 'Document').fill(text)
  await expect.poll(() => saved(page, 'text')).toBe(text)
  const other = await open(page.url().split('#')[1])
  expect(await box(other, 'Document').inputValue()).toBe(text)
  await other.evaluate(() => location.assign('#panel=resolve&reference=g&base=x:/a/b'))
  await expect.poll(() => texts(other, '.target')).toEqual(['x:/a/g'])
})

test.each([
  ['parse', 'URL', 'url', 'https://kim:hunter2@h/', 'https://kim:***@h/'],
  ['parse', 'URL', 'url', 'https://kim:hunter2', 'https://kim:***'],
  ['parse', 'URL', 'url', 'kim:hunter2@h/', 'kim:***@h/'],
  ['resolve', 'Base', 'base', 'ftp://kim:hun/ter 2@h/', 'ftp://kim:***@h/'],
  [
    'document',
    'Document',
    'text',
    '<a href=//a:pw@h><a href="db://b:pw@h">',
    '<a href=//a:***@h><a href="db://b:***@h">',
  ],
  ['address', 'Address', 'typed', 'kim:hunter2@example.com', 'kim:***@example.com'],
])(
  'a password stays out of the fragment: panel %s, field %s, pair %s, text %s',
  async (panel, label, name, typed, masked) => {
    const page = await open(`panel=${panel}`)
    await box(page, label).fill(typed)
    await expect.poll(() => saved(page, name)).toBe(masked)
  },
)

test.each(['%E0%A4%A&=&%', 'panel=__proto__', 'panel=resolve&dialect=constructor&base=%ff', 'panel=document&format=x'])(
  'the malformed fragment %s is harmless',
  async (fragment) => {
    const page = await open(fragment)
    expect((await texts(page, '.result')).join('')).not.toBe('')
  },
)

test('hostile text stays text, and nothing overflows a phone', async () => {
  const page = await open('', { viewport: { width: 360, height: 700 } })
  const hostile = `https://h/"'></textarea></script><img src=x onerror=alert(1)><a href="javascript:alert(1)">${'w'.repeat(300)}`
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click()
    for (const example of await shown(page).getByRole('button').all()) {
      await example.click()
      expect(await overflow(page)).toBe(0)
    }
    for (const control of await shown(page).locator('input, textarea').all()) await control.fill(hostile)
    expect(await shown(page).textContent()).toContain('onerror=alert(1)')
    expect(await page.locator('main :is(img, a, script)').count()).toBe(0)
    expect(await overflow(page)).toBe(0)
  }
})

test('overlong text is refused', async () => {
  const page = await open(`panel=parse&url=${'a'.repeat(8001)}`)
  expect(await texts(page, '[role=alert]')).toEqual([expect.stringContaining('8,000 characters')])
  expect(await shown(page).locator('.card').isVisible()).toBe(false)
})

test('the colours follow the system', async () => {
  const page = await open()
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)))
  expect(await brightness()).toBeGreaterThan(200)
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await brightness()).toBeLessThan(50)
})

test("the page's policy forbids a request", async () => {
  const origin = await serve({ '/': ['text/plain', 'reached'] })
  const page = await browser.newPage()
  onTestFinished(() => page.close())
  const request = () =>
    page.evaluate(
      (url) =>
        fetch(url, { mode: 'no-cors' }).then(
          () => 'sent',
          () => 'blocked',
        ),
      origin,
    )
  await page.goto(origin)
  expect(await request()).toBe('sent')
  await page.goto(address)
  expect(await request()).toBe('blocked')
})
