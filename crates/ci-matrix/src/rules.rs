//! The mistakes that matrix files and workflows are checked for.

/// A matrix file from its rows, each without `os-release`.
macro_rules! matrix {
    ($($row:literal),+) => {
        concat!("matrix-ci:\n", $("  - {os-release: '24.04', ", $row, "}\n"),+)
    };
}

gfxspec_diagnostics::rules! {
    /// A matrix that GitHub refuses.
    ///
    /// It is empty or makes more than 256 jobs, or its vectors, `include` or `exclude` have the
    /// wrong shape. yq prints `null` for a matrix whose rows are all commented out, with status 0.
    BAD_MATRIX: Error "bad-matrix",
    bad: "jobs:\n  test:\n    strategy:\n      matrix:\n        arch: [gfx90a, gfx942]\n        exclude: [{arhc: gfx90a}]\n",
    good: "jobs:\n  test:\n    strategy:\n      matrix:\n        arch: [gfx90a, gfx942]\n        exclude: [{arch: gfx90a}]\n";

    /// A row's `gpu` or `arch` is no known name, or its `arch` has the wrong letter case.
    ///
    /// In a workflow, it is a word that starts with `gfx` and names nothing in any letter case, under
    /// a key such as `GPU_ARCHS` or `amdgpu_family`.
    UNKNOWN_GPU: Warning "unknown-gpu",
    bad: matrix!("gpu: mi325, arch: gfx94x, runner: linux-gfx942"),
    good: matrix!("gpu: mi325, arch: gfx94X, runner: linux-gfx942");

    /// A row's `gpu`, `arch` and runner label name processors that have nothing in common.
    ///
    /// In a workflow, a key such as `GPU_ARCH` shares no processor with the job's labels. A job whose
    /// `if` conditions read that key is left alone, since it builds for one GPU on another.
    GPU_MISMATCH: Warning "gpu-mismatch",
    bad: matrix!("gpu: mi355, arch: gfx950, runner: linux-gfx942"),
    good: matrix!("gpu: mi355, arch: gfx950, runner: linux-gfx950");

    /// `runs-on` reads a key that a job's matrix does not give.
    ///
    /// The key is then empty, and GitHub fails the run with "Unexpected value ''". Within longer text
    /// it is a warning, and only if no job has the key.
    EMPTY_RUNS_ON: Error "empty-runs-on",
    bad: "jobs:\n  test:\n    strategy:\n      matrix:\n        pool: [linux-gfx942]\n    runs-on: ${{ matrix.pools }}\n",
    good: "jobs:\n  test:\n    strategy:\n      matrix:\n        pool: [linux-gfx942]\n    runs-on: ${{ matrix.pool }}\n";

    /// A matrix has the same row twice.
    DUPLICATE_ROW: Warning "duplicate-row",
    bad: matrix!("gpu: mi210, arch: gfx90a, runner: linux-gfx90a", "gpu: mi210, arch: gfx90a, runner: linux-gfx90a"),
    good: matrix!("gpu: mi210, arch: gfx90a, runner: linux-gfx90a");

    /// A runner label that no machine has.
    ///
    /// GitHub gives no error: the job just waits. This is checked when `--known-runners` or the
    /// settings name a list of the machines.
    UNKNOWN_RUNNER: Warning "unknown-runner",
    bad: concat!(
        "# run: gfxspec check --known-runners runners.txt .\n",
        matrix!("gpu: mi325, arch: gfx94X, runner: linux-mi325-1gpu"),
        "# file: runners.txt\nlinux-gfx942-1gpu\n"
    ),
    good: concat!(
        "# run: gfxspec check --known-runners runners.txt .\n",
        matrix!("gpu: mi325, arch: gfx94X, runner: linux-gfx942-1gpu"),
        "# file: runners.txt\nlinux-gfx942-1gpu\n"
    );

    /// Two matrix files give the same GPU different runner labels.
    ///
    /// When machines are relabelled, the change often reaches only one project's file.
    INCONSISTENT_RUNNER: Warning "inconsistent-runner",
    bad: concat!(
        "# file: a.yml\n", matrix!("gpu: mi325, arch: gfx94X, runner: linux-gfx942-1gpu"),
        "# file: b.yml\n", matrix!("gpu: mi325, arch: gfx94X, runner: linux-mi325-1gpu")
    ),
    good: concat!(
        "# file: a.yml\n", matrix!("gpu: mi325, arch: gfx94X, runner: linux-gfx942-1gpu"),
        "# file: b.yml\n", matrix!("gpu: mi325, arch: gfx94X, runner: linux-gfx942-1gpu")
    );
}
