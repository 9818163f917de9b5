import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { expand, History } from '../../src/address/index.js'
import cases from '../fixtures/uri.json' with { type: 'json' }
import { basepoint, folderWith } from '../support/folder.js'

const DAY = 86_400_000
const search = 'https://search.example/?q=%s'
const urls = (typed, options?) => expand(typed, options).map(({ url }) => url)
const completed = (history, typed, limit?) => history.complete(typed, limit).map(({ url }) => url)

function historyOf(...visited) {
  const history = new History({ now: () => 0 })
  for (const url of visited) history.add(url)
  return history
}

test.each(cases.filter(({ op }) => op === 'expand'))('$id', ({ args: [typed, visited = []], expected }) => {
  expect(urls(typed, { history: historyOf(...visited) })[0]).toBe(expected)
})

describe('expand', () => {
  test.each([
    ['naver', 'https://www.naver.com/', 'host-guessed'],
    [' Naver:80/a b?q#f ', 'https://www.naver.com:80/a%20b?q#f', 'host-guessed'],
    ['www.naver', 'https://www.naver.com/', 'host-guessed'],
    ['bücher', 'https://www.xn--bcher-kva.com/', 'host-guessed'],
    ['例え。みんな', 'https://xn--r8jz45g.xn--q9jyb4c/', 'scheme-added'],
    ['example.co.kr:8443', 'https://example.co.kr:8443/', 'scheme-added'],
    ['printer.lan', 'https://printer.lan/', 'scheme-added'],
    ['wiki.acme/', 'https://wiki.acme/', 'scheme-added'],
    ['app.localhost', 'http://app.localhost/', 'scheme-added'],
    ['192.0.2.1:8080', 'http://192.0.2.1:8080/', 'scheme-added'],
    ['::1', 'http://[::1]/', 'scheme-added'],
    ['kim@example.com', 'mailto:kim@example.com', 'scheme-added'],
    ['tel:911', 'tel:911', 'as-typed'],
    ['ftp://example.com', 'ftp://example.com/', 'as-typed'],
    ['HTTP://naver', 'http://naver/', 'as-typed'],
    ...['htp://', 'http//', 'http:/', 'ttp://', 'htpt://', 'http;//'].map((slip) => [
      `${slip}example.com`,
      'http://example.com/',
      'scheme-mended',
    ]),
    ...['htps://', 'https//', '://'].map((slip) => [`${slip}example.com`, 'https://example.com/', 'scheme-mended']),
  ])('%s', (typed, url, reason) => {
    expect(expand(typed, { search })[0]).toEqual({ url, reason })
  })

  test.each(['node.js', 'two words', '3.14', '42', 'c++', 'site:example.com x', 'what is a.com', 'javascript:1'])(
    '%s is a phrase',
    (typed) => {
      expect(urls(typed)).toEqual([])
      expect(urls(typed, { search }).map((url) => new URL(url).searchParams.get('q'))).toEqual([typed])
    },
  )

  test('prefixes and suffixes can be set, and a proxy stops the guessing', () => {
    expect(urls('naver/x', { prefixes: ['m'], suffixes: ['co.kr'] })).toEqual([
      'https://m.naver.co.kr/x',
      'https://naver.co.kr/x',
      'https://naver/x',
    ])
    expect(urls('wiki', { proxy: true })).toEqual(['https://wiki/'])
  })

  test('a password goes only to the host that was typed', () => {
    expect(urls('kim:pw@naver', { search })).toEqual(['https://kim:pw@naver/'])
  })

  test('never offers a script or a document', () => {
    const pieces = fc.array(
      fc.constantFrom(
        'java',
        'script',
        'JavaScript',
        'data',
        ':',
        '//',
        '\t',
        '\n',
        ' ',
        '\x01',
        'view-source:',
        '1',
        'a.com',
      ),
      { maxLength: 6 },
    )
    const history = historyOf('javascript:1', 'data:,1', 'https://java.com/')
    fc.assert(
      fc.property(pieces, (typed) => {
        for (const url of urls(typed.join(''), { history, search: 'javascript:%s' }))
          expect(url).not.toMatch(/^(view-source:)*(javascript|data):/i)
      }),
    )
  })
})

describe('History', () => {
  test.each(['b', 'BÜ', 'bu\u0308cher.example/é', 'www.xn--b', 'http://bücher.example/%c3', 'xn--bcher-kva.example/é'])(
    'completes %s',
    (typed) => {
      expect(completed(historyOf('https://www.bücher.example/été', 'https://abü.example/'), typed)).toEqual([
        'https://www.xn--bcher-kva.example/%C3%A9t%C3%A9',
      ])
    },
  )

  test('old visits count for less', () => {
    let now = 0
    const history = new History({ now: () => now })
    for (const _ of [1, 2, 3]) history.add('https://a.example/old')
    now = 30 * DAY
    history.add('https://a.example/newer')
    now = 60 * DAY
    history.add('https://a.example/newest', 999 * DAY)
    expect(completed(history, 'a').map((url) => url.slice(18))).toEqual(['newest', 'old', 'newer'])
  })

  test('holds no credentials, and forgets on request', () => {
    const history = historyOf('https://kim:secret@a.example/@x')
    expect(JSON.stringify(history)).not.toMatch(/kim|secret/)
    expect(history.remove('HTTPS://a.example/@x')).toBe(true)
    expect([history.size, completed(history, 'a')]).toEqual([0, []])
  })

  test('version 1 opens whole, and a later version is refused', () => {
    const saved =
      '{"format":"basepoint-history","version":1,"entries":[{"url":"https://a.example/","visits":3,"lastVisit":86400000,"weight":2.5}]}'
    expect(JSON.stringify(History.fromJSON(saved))).toBe(saved)
    expect(() => History.fromJSON(saved.replace('"version":1', '"version":2'))).toThrow('version 2')
    expect(() => History.fromJSON(saved.replace('2.5', 'null'))).toThrow('entry 1')
  })

  test('ranks as a scan of every entry does, through visits and removals', () => {
    const address = (number) => `https://${number.toString(3)}.example/`.replace('//', '//h')
    const steps = fc.array(fc.tuple(fc.constantFrom('add', 'add', 'remove'), fc.nat(900), fc.nat(400)), {
      maxLength: 30,
      size: 'max',
    })
    fc.assert(
      fc.property(steps, (changes) => {
        const history = new History({ now: () => 400 * DAY })
        for (let number = 0; number < 700; number++)
          history.add(address(number), ((number * 7919) % 397) * DAY + number * 1000)
        for (const [action, number, day] of changes) {
          history[action](address(number), day * DAY + number * 1000 + 500)
          const prefix = `h${number.toString(3).slice(0, day % 5)}`
          const worth = ({ weight, lastVisit }) => weight * 2 ** (lastVisit / (30 * DAY))
          const matching = history.toJSON().entries.filter(({ url }) => url.startsWith(`https://${prefix}`))
          expect(history.complete(prefix, 5)).toEqual(matching.sort((a, b) => worth(b) - worth(a)).slice(0, 5))
        }
      }),
      { numRuns: 40 },
    )
  })
})

describe('the command', () => {
  const url = 'https://www.naver.com/news?a&b'
  test.each([
    ['saved history', JSON.stringify(historyOf(url))],
    ['a list', Buffer.from(`\ufeffMy links\r\n\r\n"${url}"\r\n`, 'utf16le')],
    ['a list without schemes', url.slice(8)],
    [
      'bookmarks',
      `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><A HREF="javascript:n()">n</A><DT><A HREF="${url.replace('&', '&amp;')}" ADD_DATE="1">N</A>`,
    ],
    ['bookmarks in JSON', JSON.stringify({ version: 1, roots: { bar: { children: [{ url }] } } })],
  ])('reads %s', (_, content) => {
    const { status, stdout } = basepoint(['expand', 'nav', '--history', 'h'], { cwd: folderWith({ h: content }) })
    expect([status, ...stdout.split(/\s+/).slice(0, 3)]).toEqual([0, url, 'history', 'https://www.nav.com/'])
  })

  test('says so when a file holds no URL, or the text means none', () => {
    expect(basepoint(['expand', 'a', '--history', 'h'], { cwd: folderWith({ h: 'notes' }) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no URL in it'),
    })
    expect(basepoint(['expand', 'two', 'words'])).toMatchObject({ status: 1, stderr: 'no URL for two words\n' })
  })
})

test('a search never gets a password, and gets the text even with no %s', () => {
  const search = 'https://example.com/?q='
  expect(expand('see http://kim:secret@a/', { search })).toEqual([])
  expect(expand('a b', { search })).toEqual([{ url: `${search}a%20b`, reason: 'search' }])
})

test('a drive letter is not guessed at', () => expect(expand('C:\\notes\\a.html')).toEqual([]))
