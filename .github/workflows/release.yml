# Builds the packages for a version's tag, and attaches them to a draft release. This workflow has never been run.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: test "v$(node -p "require('./package.json').version")" = "$GITHUB_REF_NAME"
      # Without micromamba, set-up takes Electron's own runtime or fails.
      - run: npm ci
      - run: npm run package
      - if: runner.os == 'Linux'
        run: npm run test:package && npm pack --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/stallsight[-_]*
          if-no-files-found: error

  draft:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum stallsight* > SHA256SUMS && gh release create "$GITHUB_REF_NAME" --draft --generate-notes stallsight* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
