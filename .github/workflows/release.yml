name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
          - {runner: windows-2022, target: x86_64-pc-windows-msvc, suffix: .exe}
          - {runner: macos-15, target: aarch64-apple-darwin}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          # glibc 2.17, which even ROCm's CentOS 7 images have.
          manylinux: '2014'
          args: --release --out dist
      - name: Gather the wheel's binaries, with their completions and man pages
        run: |
          python -m pip install --no-index --target installed dist/*.whl
          folder="gfxspec-$GITHUB_REF_NAME-$TARGET"
          mkdir -p "$folder/completions"
          for binary in installed/bin/*; do
            name=$(basename "$binary" "$SUFFIX")
            cp "$binary" "$folder"
            "$folder/$name" --man-pages "$folder/man"
            for shell in bash zsh fish powershell; do
              "$folder/$name" --completions "$shell" > "$folder/completions/$name.$shell"
            done
          done
          test "$("$folder/gfxspec" --version)" = "gfxspec ${GITHUB_REF_NAME#v}"
          "$folder/gfxspec" check --deny warnings fixtures
          cp -r LICENSE README.md CHANGELOG.md docs "$folder"
          mkdir "$folder/tools" && cp tools/extract_table.py "$folder/tools"
          mkdir assets && cp dist/*.whl assets
          tar -czf "assets/$folder.tar.gz" "$folder"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: assets

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz *.whl > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" ./*.tar.gz ./*.whl SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
