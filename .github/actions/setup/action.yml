name: Set up
description: Installs Go, and restores the tools that tools/build has built before.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        # The latest patch release. go.mod names only the oldest one that works.
        go-version: "1.26"
        check-latest: true
    - uses: actions/cache@v5
      with:
        path: ~/.cache/function-gke
        # A cache is never added to, and each job builds other tools.
        key: tools-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ hashFiles('tools/*/go.mod', 'tools/*/go.sum') }}
        restore-keys: tools-${{ runner.os }}-${{ runner.arch }}-
