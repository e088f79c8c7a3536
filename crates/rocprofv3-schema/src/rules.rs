//! The mistakes that rocprofv3 inputs and flags are checked for.

/// An input with one job, from the job's lines.
macro_rules! job {
    ($first:literal $(, $line:literal)*) => {
        concat!("jobs:\n  - ", $first, "\n", $("    ", $line, "\n"),*)
    };
}

gfxspec_diagnostics::rules! {
    /// A value on which the launcher or the tool library stops.
    ///
    /// Values from a file skip the checks that flags get, so the failure often comes only once the
    /// application runs.
    BAD_SETTING: Error "bad-setting",
    bad: job!("kernel_trace: true", "output_format: csv"),
    good: job!("kernel_trace: true", "output_format: [csv]");

    /// Two settings that rocprofv3 refuses together.
    CONFLICTING_SETTINGS: Error "conflicting-settings",
    bad: job!("pmc: [SQ_WAVES]", "pmc_groups: [[GRBM_COUNT]]"),
    good: job!("pmc_groups: [[SQ_WAVES], [GRBM_COUNT]]");

    /// A setting that rocprofv3 refuses without another.
    ///
    /// A missing `*_beta_enabled` switch is only a warning, since a shell variable can supply it.
    MISSING_SETTING: Error "missing-setting",
    bad: job!("summary: true", "kernel_trace: false"),
    good: job!("summary: true", "kernel_trace: true");

    /// A key that works only as a flag.
    ///
    /// Its flag has a default, which the launcher takes for a conflict with the file's value.
    FLAG_ONLY_KEY: Error "flag-only-key",
    bad: job!("kernel_trace: true", "preload: [libasan.so]"),
    good: job!("kernel_trace: true");

    /// An input whose name does not end in `.yaml`, `.yml`, `.json` or `.txt`, in lower case.
    BAD_EXTENSION: Error "bad-extension",
    bad: "# file: input.YAML\njobs: [{kernel_trace: true}]\n",
    good: "# file: input.yaml\njobs: [{kernel_trace: true}]\n";

    /// A flag that rocprofv3 lacks, or a value that its flag does not take.
    ///
    /// In a benchmark job file this is a warning, since the runner itself takes any words.
    BAD_FLAG: Error "bad-flag",
    bad: "defaults: {}\njobs:\n  - command: [./app]\n    benchmark: [sdk-buffer-overhead]\n    rocprofv3: {kernel: [--kernel-trac]}\n",
    good: "defaults: {}\njobs:\n  - command: [./app]\n    benchmark: [sdk-buffer-overhead]\n    rocprofv3: {kernel: [--kernel-trace]}\n";

    /// A pass needs more slots of a hardware block than the GPU has.
    ///
    /// rocprofv3 never divides a list. It aborts the application at the first kernel dispatch.
    /// Without `--arch`, a pass that fits on none of the GPUs that have its counters draws a warning.
    OVERFULL_BLOCK: Error "overfull-block",
    bad: "# run: gfxspec check --arch gfx942 .\njobs:\n  - pmc: [FETCH_SIZE, WRITE_SIZE]\n",
    good: "# run: gfxspec check --arch gfx942 .\njobs:\n  - pmc: [FETCH_SIZE]\n  - pmc: [WRITE_SIZE]\n";

    /// A counter that the GPU lacks, or with no `--arch`, that every known GPU lacks.
    ///
    /// rocprofv3 logs it and goes on without it. Names are case-sensitive.
    UNKNOWN_COUNTER: Warning "unknown-counter",
    bad: job!("pmc: [SQ_WAVE_CYCELS]"),
    good: job!("pmc: [SQ_WAVE_CYCLES]");

    /// There is no counter data for a GPU that was asked for.
    ///
    /// The built-in table is of August 2025. `--counter-defs` reads that of your own install.
    UNCHECKED_COUNTERS: Warning "unchecked-counters",
    bad: "# run: gfxspec check --arch gfx1151 .\njobs:\n  - pmc: [SQ_WAVES]\n",
    good: "# run: gfxspec check --arch gfx1100 .\njobs:\n  - pmc: [SQ_WAVES]\n";

    /// A job that never runs.
    ///
    /// Of several jobs, rocprofv3 of 2026 runs only those that have `pmc`, and says nothing of the
    /// rest. A thread trace job that is followed by a counter job loses its trace this way.
    DROPPED_JOB: Warning "dropped-job",
    bad: "jobs:\n  - advanced_thread_trace: true\n  - pmc: [SQ_WAVES]\n",
    good: "jobs:\n  - {advanced_thread_trace: true, pmc: []}\n  - pmc: [SQ_WAVES]\n";

    /// A job that collects nothing, or a file without jobs.
    ///
    /// rocprofv3 of 2026 refuses the latter, so there it is an error.
    IDLE_JOB: Warning "idle-job",
    bad: job!("kernel_trace: false"),
    good: job!("kernel_trace: true");

    /// A setting that changes nothing where it stands.
    INEFFECTIVE_SETTING: Warning "ineffective-setting",
    bad: job!("kernel_trace: true", "kernel_include_regex: gemm"),
    good: job!("pmc: [SQ_WAVES]", "kernel_include_regex: gemm");

    /// A value of the wrong type that the launcher takes, and misreads.
    ///
    /// Text in a list's place is the list of its characters, and the text `'false'` is true.
    MISREAD_VALUE: Warning "misread-value",
    bad: job!("pmc: SQ_WAVES"),
    good: job!("pmc: [SQ_WAVES]");

    /// A CMake placeholder for which no value was given.
    UNDEFINED_PLACEHOLDER: Warning "undefined-placeholder",
    bad: job!("kernel_trace: true", "output_directory: '@OUT@'"),
    good: concat!("# run: gfxspec check -D OUT=results .\n", job!("kernel_trace: true", "output_directory: '@OUT@'"));

    /// A line of a text input that is no `pmc:` line.
    ///
    /// The `range:`, `gpu:` and `kernel:` lines of the first rocprof no longer filter anything.
    IGNORED_LINE: Warning "ignored-line",
    bad: "# file: input.txt\npmc: SQ_WAVES\nkernel: gemm\n",
    good: "# file: input.txt\npmc: SQ_WAVES\n";
}
