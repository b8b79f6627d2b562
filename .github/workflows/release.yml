# Builds the Windows installer. For a tag such as v1.0.0, it also attaches it to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the compilers
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            gcc-mingw-w64-x86-64-win32 nsis python3-venv
      - name: Build the installer
        run: python3 scripts/build_windows.py dist
      - name: Write its checksum
        working-directory: dist
        run: sha256sum -- *.exe > SHA256SUMS
      - name: Say where the source of its GPL and LGPL parts is
        run: cp scripts/windows/licenses/pillow_heif-*/SOURCES.txt dist
      - uses: actions/upload-artifact@v4
        with:
          name: windows-installer
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows-installer
          path: dist
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
