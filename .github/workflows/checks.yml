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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # an install from git fails on a shallow clone
      - run: git config --global --add safe.directory "*" # the checkout belongs to another user
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: HOME=/root bash .ci/run # Firefox won't start as root in a HOME that another user owns
