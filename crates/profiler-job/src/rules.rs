//! The mistakes that benchmark job files are checked for.

/// A file with one job, from the job's further lines.
macro_rules! job {
    ($($line:literal),+) => {
        concat!("defaults: {}\njobs:\n  - command: [./app]\n", $("    ", $line, "\n"),+)
    };
}

gfxspec_diagnostics::rules! {
    /// A `benchmark` mode that the runner lacks.
    ///
    /// Upstream finds this only when it gets to that job, after all before it have run.
    UNKNOWN_MODE: Error "unknown-mode",
    bad: job!("benchmark: [baselin]"),
    good: job!("benchmark: [baseline]");

    /// A job without modes, which the runner skips without a word.
    SKIPPED_JOB: Warning "skipped-job",
    bad: job!("name: app"),
    good: job!("name: app", "benchmark: [baseline]");

    /// Several rocprofv3 sets are listed without labels.
    ///
    /// Upstream's runner gives them all the same empty label, so only the last one runs. `profjob`
    /// runs them all, unless it is given `--last-set-only`.
    LISTED_SETS: Warning "listed-sets",
    bad: job!("benchmark: [sdk-buffer-overhead]", "rocprofv3: [[--kernel-trace], [--hip-trace]]"),
    good: job!("benchmark: [sdk-buffer-overhead]", "rocprofv3: {kernel: [--kernel-trace], hip: [--hip-trace]}");

    /// A set without flags, whose runs are stored as further baseline samples.
    EMPTY_SET: Warning "empty-set",
    bad: job!("benchmark: [sdk-buffer-overhead]", "rocprofv3: {kernel: []}"),
    good: job!("benchmark: [sdk-buffer-overhead]", "rocprofv3: {kernel: [--kernel-trace]}");

    /// Two jobs have one name, or a job lists a mode twice.
    REPEATED_JOB_ENTRY: Warning "repeated-job-entry",
    bad: job!("benchmark: [baseline, baseline]"),
    good: job!("benchmark: [baseline]");

    /// An environment value refers to another variable, which is never filled in.
    ///
    /// The runner replaces only a variable's own name, as in `PATH: /opt/bin:$PATH`.
    UNEXPANDED_VARIABLE: Warning "unexpanded-variable",
    bad: job!("benchmark: [baseline]", "environment: {CACHE: $HOME/cache}"),
    good: job!("benchmark: [baseline]", "environment: {CACHE: /var/cache/app}");

    /// An `environment-ignore` pattern is malformed, or matches a variable that another does too.
    BAD_IGNORE_PATTERN: Error "bad-ignore-pattern",
    bad: job!("benchmark: [baseline]", "environment-ignore: ['*_DEVICES']"),
    good: job!("benchmark: [baseline]", "environment-ignore: ['.*_DEVICES']");
}
