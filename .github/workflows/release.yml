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

  release-check:
    uses: ./.github/workflows/release-check.yml

  push:
    needs: [ci, release-check]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
      # A registry takes only lower-case names.
      - name: Push the package to this repository's registry
        run: make push REPO="ghcr.io/${GITHUB_REPOSITORY,,}" VERSION="$GITHUB_REF_NAME"

  binaries:
    needs: push
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write # To create the release and attach files to it.
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: make dist VERSION="$GITHUB_REF_NAME"
      # The release exists already if it made the tag, or if this job is run again.
      - name: Attach the binaries and their checksums to the release
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          PRERELEASE: ${{ contains(github.ref_name, '-rc.') }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --prerelease="$PRERELEASE"
          fi
