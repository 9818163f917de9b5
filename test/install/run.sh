#!/usr/bin/env bash
# Installs the committed package in empty folders, from its tarball and from a git URL, and uses it there.
# Bun and Deno are tried if they are on the PATH.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$project" && npx publint --strict && npm pack --silent --pack-destination "$scratch")

for source in "$scratch"/*.tgz "git+file://$project"; do
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  echo '{ "type": "module" }' >package.json
  npm install --silent "$source" @types/node@20
  cp -r "$project/examples/site" "$project/test/install/smoke.ts" .
  # Large enough to start workers.
  mkdir large
  node -e 'for (let i = 0; i < 150; i++) fs.writeFileSync(`large/${i}.html`, `<a href=0.html>`.padEnd(1e6))'

  npx basepoint links site --site-url https://example.com/docs/ >/dev/null
  test "$(npx basepoint links large --format jsonl --threads 2 | wc -l)" -eq 150
  "$project/node_modules/.bin/tsc" smoke.ts --strict --module nodenext --target es2022 --types node
  node smoke.js
  if command -v bun >/dev/null; then bun smoke.js && echo "Bun passed"; fi
  if command -v deno >/dev/null; then deno run --allow-all smoke.js && echo "Deno passed"; fi
  echo "installed from $source: passed"
done
