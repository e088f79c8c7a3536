//! The mistakes that a file of extra counters is checked for.

/// An input, and its file of extra counters with that one counter.
macro_rules! with_extra {
    ($description:literal, $expression:literal) => {
        concat!(
            "# file: input.yaml\njobs:\n  - {pmc: [L2_HITS], extra_counters: extra.yaml}\n",
            "# file: extra.yaml\nrocprofiler-sdk:\n  counters:\n    - name: L2_HITS\n",
            $description,
            "      definitions:\n        - architectures: [gfx942]\n          expression: ",
            $expression,
            "\n"
        )
    };
}

gfxspec_diagnostics::rules! {
    /// A file of `extra_counters` that rocprofv3's library cannot load.
    ///
    /// It throws on a counter without `description`, and on an expression with a name that one of
    /// its `architectures` lacks. A file without `rocprofiler-sdk: counters:`, such as one in the
    /// layout of 2024, is left out and its counters are dropped, which is a warning.
    BAD_EXTRA_COUNTERS: Error "bad-extra-counters",
    bad: with_extra!("", "reduce(TCC_HITS, sum)"),
    good: with_extra!("      description: Hits of all channels\n", "reduce(TCC_HIT, sum)");
}
