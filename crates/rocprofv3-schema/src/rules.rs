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

    /// A counter that worked only under the first rocprof.
    ///
    /// There `SQ_ACCUM_PREV_HIRES` summed up the level counter that was listed before it. Under
    /// rocprofv3 it reads zero. `accumulate(SQ_LEVEL_WAVES, HIGH_RES)` in `extra_counters` does
    /// that job, and so do derived counters such as `MeanOccupancyPerCU`.
    OBSOLETE_COUNTER: Warning "obsolete-counter",
    bad: job!("pmc: [SQ_LEVEL_WAVES, SQ_ACCUM_PREV_HIRES]"),
    good: job!("pmc: [MeanOccupancyPerCU]");

    /// There is no counter data for a GPU that was asked for.
    ///
    /// The built-in tables end in July 2026. `--counter-defs` reads that of your own install.
    UNCHECKED_COUNTERS: Warning "unchecked-counters",
    bad: "# run: gfxspec check --arch gfx1103 .\njobs:\n  - pmc: [SQ_WAVES]\n",
    good: "# run: gfxspec check --arch gfx1100 .\njobs:\n  - pmc: [SQ_WAVES]\n";

    /// A job that never runs.
    ///
    /// Of several jobs, rocprofv3 from 7.12 on runs only those that have `pmc`, and says nothing of
    /// the rest. A thread trace job that is followed by a counter job loses its trace this way.
    DROPPED_JOB: Warning "dropped-job",
    bad: "jobs:\n  - advanced_thread_trace: true\n  - pmc: [SQ_WAVES]\n",
    good: "jobs:\n  - {advanced_thread_trace: true, pmc: []}\n  - pmc: [SQ_WAVES]\n";

    /// A job that collects nothing, or a file without jobs.
    ///
    /// From 7.12 on rocprofv3 refuses the latter, so there it is an error.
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

    /// A kernel filter that rocprofv3 takes, and gives another meaning.
    ///
    /// From 7.9 on its library has a small regex engine of its own. That lacks `(?:`, look-ahead,
    /// `\b`, back-references and `[[:digit:]]`, and never goes back into a group that has matched.
    /// An include filter that matches no kernel collects no counters.
    MISREAD_FILTER: Warning "misread-filter",
    bad: job!("pmc: [SQ_WAVES]", "kernel_include_regex: '^(?!copy)'"),
    good: job!("pmc: [SQ_WAVES]", "kernel_exclude_regex: '^copy'");

    /// A CMake placeholder for which no value was given.
    ///
    /// A walk leaves them to CMake in a `.in` file, and in one that has a `@CMAKE_...@` or
    /// `@PROJECT_...@`.
    UNDEFINED_PLACEHOLDER: Warning "undefined-placeholder",
    bad: job!("kernel_trace: true", "output_directory: '@OUT@'"),
    good: concat!("# run: gfxspec check -D OUT=results .\n", job!("kernel_trace: true", "output_directory: '@OUT@'"));

    /// A line of a text input that is no `pmc:` line.
    ///
    /// The `range:`, `gpu:` and `kernel:` lines of the first rocprof no longer filter anything, and
    /// its `pmc :` is no job. A walk passes over a file with one of the three, as an input of that
    /// tool; `rocprof-input convert` makes one for rocprofv3 of it.
    IGNORED_LINE: Warning "ignored-line",
    bad: "# file: input.txt\npmc: SQ_WAVES\npmc : GRBM_COUNT\n",
    good: "# file: input.txt\npmc: SQ_WAVES\npmc: GRBM_COUNT\n";
}
