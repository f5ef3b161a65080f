name: publish

# No schedule here: after 60 idle days GitHub would turn this whole file off. timer.yml has it.
on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      allow:
        description: Addresses of stories that you moved, redated or deleted on purpose, with spaces between
      repair:
        description: The live site is down, so deploy without comparing with it
        type: boolean

env:
  SOURCE: git+https://git.example/newssitemap@COMMIT # fill in: its repository, and a commit or tag
  NEWS_SITEMAP_ALLOW: ${{ inputs.allow }}

permissions:
  contents: write
  actions: write

concurrency: publish

defaults:
  run:
    shell: bash # so that a pipe fails if any part of it does

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          ref: main # the newest, even for a run that waited or is run again
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install "newssitemap @ $SOURCE" "ghp-import==2.*"
      - run: npm install
      - name: Build, leaving out any story that has a fault
        run: npm run build
      - name: Keep the custom domain that was set under Settings, Pages
        run: |
          branch=$(git ls-remote origin gh-pages)
          if [ -n "$branch" ] && [ ! -e _site/CNAME ]; then
            git fetch --depth 1 origin gh-pages
            git show FETCH_HEAD:CNAME > _site/CNAME 2> /dev/null || rm _site/CNAME
          fi
      - name: Look for faults
        id: faults
        if: ${{ !inputs.repair }}
        continue-on-error: true
        run: newssitemap check _site --live --markup --strict --format github
      - name: Stop if a live story's link would break, or its date would move
        if: ${{ !inputs.repair }}
        run: newssitemap check _site --live --gate
      - name: Deploy, with the times that timer.yml waits for
        run: |
          times=$(newssitemap explain --format json | jq --compact-output '{next_change} + input' - .cache/held.json)
          ghp-import _site --no-jekyll --no-history --push --message "$times"
        env:
          GIT_COMMITTER_NAME: ${{ github.actor }}
          GIT_COMMITTER_EMAIL: ${{ github.actor }}@users.noreply.github.com
      - name: Start the timer, in case a story is due within the hour
        continue-on-error: true
        run: gh workflow run timer.yml
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Confirm that the live sitemap is the new one
        run: newssitemap check --wait-for _site
      - name: Fail if there is a fault to mend, which the steps above name
        run: newssitemap explain --strict > /dev/null && [ "$FAULTS" != failure ]
        env:
          FAULTS: ${{ steps.faults.outcome }}

      # The editor's page names held stories, and anyone can read a public repository's artifacts.
      - if: ${{ !cancelled() && github.event.repository.private }}
        run: newssitemap explain --html report.html
      - if: ${{ !cancelled() && github.event.repository.private }}
        uses: actions/upload-artifact@v7
        with:
          path: report.html
          retention-days: 7
