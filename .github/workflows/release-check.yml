name: Release check

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  release-check:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0 # make e2e upgrades from an earlier release.
      - uses: ./.github/actions/setup
      - run: make release-check
        env:
          CHROMIUM: google-chrome # Ubuntu 24.04 has an AppArmor profile for this one's sandbox.
