import { History } from 'basepoint/address'
import { compare, consume } from './compare.js'
import { urlList } from './inputs.js'

const ENTRIES = 200_000
const LIMIT = 10
const real = urlList('kasztp.txt').filter((url) => URL.canParse(url))
const history = new History({ now: () => 1e12 })
for (let index = 0; history.size < ENTRIES; index++) {
  history.add(
    `${real[index % real.length]}#${Math.floor(index / real.length)}`,
    1e12 - ((index * 7919) % 100_003) * 1e5,
  )
}

// The scan is given every advantage: its keys and ranks are ready, and it keeps only the best few as it goes.
const rows = history.toJSON().entries.map(({ url, weight, lastVisit }) => ({
  url,
  key: JSON.parse(JSON.stringify(url.toLowerCase().replace(/^https?:\/\/(www\.)?/, ''))),
  rank: Math.log2(weight) + lastVisit / (30 * 86_400_000),
}))
function scan(prefix: string): typeof rows {
  const best: typeof rows = []
  for (const row of rows) {
    if (!row.key.startsWith(prefix) || (best.length === LIMIT && row.rank <= best[LIMIT - 1].rank)) continue
    best.splice(best.findLastIndex(({ rank }) => rank >= row.rank) + 1, 0, row)
    best.length = Math.min(best.length, LIMIT)
  }
  return best
}

for (const length of [1, 3, 20]) {
  const prefixes = rows.filter((_, index) => index % 8009 === 0).map(({ key }) => key.slice(0, length))
  const each = (complete: (prefix: string) => { url: string }[]) => () => {
    for (const prefix of prefixes) for (const { url } of complete(prefix)) consume(url)
  }
  await compare({
    work: `complete ${length} typed, ${ENTRIES} entries`,
    target: 20,
    per: { items: prefixes.length },
    basepoint: each((prefix) => history.complete(prefix, LIMIT)),
    peers: { 'linear scan': each(scan) },
  })
}
