# Copy to .github/workflows/ in a project that has basepoint among its devDependencies.
# Broken links then show as annotations, and the full report can be downloaded from the run.
name: Links

on: [push, pull_request]

permissions:
  contents: read

env:
  SITE: public
  SITE_URL: https://example.com/docs/

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: npm run build --if-present
      - run: npx --no basepoint check "$SITE" --site-url "$SITE_URL" --format github
      - if: failure()
        run: npx --no basepoint check "$SITE" --site-url "$SITE_URL" --format html > links.html || true
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: links
          path: links.html
