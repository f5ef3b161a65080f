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
  contents: write

concurrency: publish

jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install "newssitemap[material] @ $SOURCE"
      - run: mkdocs build --strict
      - run: newssitemap check site --markup --site-url "$SITE" --format github
      - name: Stop if a fresh live story would move or vanish
        env:
          ALLOW: ${{ inputs.allow }}
        # Status 2 means that the live site can't be read, which must not hold up its repair.
        run: |
          read -ra allowed <<< "$ALLOW"
          newssitemap check site --against "${SITE:?}" "${allowed[@]/#/--allow=}" \
            --strict --format github || [ $? = 2 ]
      # Without --strict, gh-deploy would push a page that is still under embargo.
      - run: mkdocs gh-deploy --strict --force
        env:
          GIT_COMMITTER_NAME: ${{ github.actor }}
          GIT_COMMITTER_EMAIL: ${{ github.actor }}@users.noreply.github.com
