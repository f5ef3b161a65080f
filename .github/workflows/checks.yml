name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, for its browsers
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        stage:
          - lint
          - tests
          - coverage
          - generators
          - demo
          - acceptance
          - oldest
          - newest
          - forks
          - myst
          - installs
          - starters
          - wheels
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # an install from git fails on a shallow clone
      - run: git config --system --add safe.directory "*" # another user owns the checkout
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # Firefox won't start as root in a HOME that another user owns.
      - run: HOME=/root bash .ci/run ${{ matrix.stage }}
