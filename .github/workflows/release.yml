name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle needs about the glibc it was built on, so Linux builds in an older system than the runner's.
          - os: ubuntu-24.04
            container: debian:12
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - name: Install Debian's Python and system packages
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends ca-certificates python-is-python3 python3
          bash .ci/packages
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import scorekeeper; print(scorekeeper.__version__, end="")')"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build, try and pack the bundle
        run: python installer/start.py bundle
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.exe
            dist/*.dmg

  publish:
    # One system's failure does not hold back the packages of the others.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packages
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          BUILT: ${{ needs.build.result }}
        run: |
          ls packages/*
          notes="The macOS package needs Apple silicon and macOS 14 or later."
          if [ "$BUILT" != success ]; then
            notes="**Incomplete: a system's build failed, and its packages are missing.** $notes"
          fi
          # Running the failed build again completes the draft.
          if [ "$(gh release view "$GITHUB_REF_NAME" --json isDraft --jq .isDraft)" = true ]; then
            gh release upload "$GITHUB_REF_NAME" packages/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" packages/* --draft --notes "$notes" --generate-notes
          fi
