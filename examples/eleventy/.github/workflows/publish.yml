name: publish

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 */6 * * *" # stories expire and fall due with no push
  workflow_dispatch:
    inputs:
      allow:
        description: Addresses of stories that you moved, redated or deleted on purpose, with spaces between

env:
  SITE: https://gazette.example/ # fill in: your site's address
  SOURCE: git+https://git.example/newssitemap # fill in: where newssitemap comes from

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: publish

jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install "newssitemap @ $SOURCE"
      - run: npm install
      - run: npm run build
      - run: newssitemap check _site --markup --site-url "$SITE" --format github
      - name: Stop if a fresh live story would move or vanish
        env:
          ALLOW: ${{ inputs.allow }}
        # Status 2 means that the live site can't be read, which must not hold up its repair.
        run: |
          read -ra allowed <<< "$ALLOW"
          newssitemap check _site --against "${SITE:?}" "${allowed[@]/#/--allow=}" \
            --strict --format github || [ $? = 2 ]
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site
          include-hidden-files: true # such as .well-known/
      - uses: actions/deploy-pages@v5
