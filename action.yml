name: gfxspec check
description: Checks ROCm config files, and annotates the pull request with what it finds.

inputs:
  args:
    description: Paths and flags for `gfxspec check`, with spaces or line breaks between them.
    default: ''

runs:
  using: composite
  steps:
    - name: Name this revision of gfxspec
      id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        # A binary starts only on a glibc as new as the one that it was built with.
        system=$(getconf GNU_LIBC_VERSION 2>/dev/null || true)
        files=$(find Cargo.* rust-toolchain.toml bins crates -type f | sort)
        hash=$({ echo "$system"; echo "$files" | xargs cat; } | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/gfxspec
        key: gfxspec-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    - name: Build gfxspec
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        rustup toolchain install
        cargo install --locked --path bins/gfxspec --root "$RUNNER_TEMP/gfxspec"
    # Saved before the check, since a job that fails saves nothing at its end.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/gfxspec
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Check
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: |
        # shellcheck disable=SC2086 # Splitting it into words is what is wanted.
        "$RUNNER_TEMP/gfxspec/bin/gfxspec" check --format github $ARGS
