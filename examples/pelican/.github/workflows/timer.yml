name: timer

# Starts publish.yml at the second when a held story is due, and within the hour after one expires.
on:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: write

concurrency:
  group: timer
  cancel-in-progress: true # the new run takes over the waiting

jobs:
  timer:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - run: |
          times=$(gh api "repos/$GH_REPO/branches/gh-pages" --jq .commit.commit.message)
          # GitHub's own commit, as for a new domain, has no times. Publishing brings them back.
          jq empty <<< "$times" 2> /dev/null || times='{"next_change": "2000-01-01"}'
          seconds_until() {
            echo $(($(date -d "$(jq -r ".$1 // \"next year\"" <<< "$times")" +%s) - $(date +%s)))
          }
          due=$(seconds_until next_due)
          if ((due < 75 * 60)); then # over an hour, since the next run may be late
            sleep $((due > 0 ? due : 0))
            gh workflow run publish.yml
          elif (($(seconds_until next_change) < 0)); then
            gh workflow run publish.yml
          fi
