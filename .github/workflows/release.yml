name: Release

on:
  push:
    tags:
      - v[0-9]+.[0-9]+.[0-9]+
      - v[0-9]+.[0-9]+.[0-9]+-rc.[0-9]+

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  push:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0 # make e2e upgrades from an earlier release.
      - uses: ./.github/actions/setup
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
      # A registry takes only lower-case names.
      - name: Push the package to this repository's registry
        run: make push REPO="ghcr.io/${GITHUB_REPOSITORY,,}" VERSION="$GITHUB_REF_NAME"
