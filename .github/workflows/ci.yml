name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: .ci/run

  dockerfile:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: docker/setup-buildx-action@v4
      - name: Build for both architectures
        run: docker buildx build --platform linux/amd64,linux/arm64 .
      - name: Run the image
        run: |
          docker buildx build --load --build-arg VERSION=v0.0.0-ci --tag function-gke .
          docker run --rm function-gke --version | grep -F v0.0.0-ci
