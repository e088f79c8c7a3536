//! How much of a file to read.

/// The default reads and checks everything.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether to report only what keeps the file from being read: errors in its YAML, `bad-logic`
    /// and `dangling-solution`.
    pub only_structure: bool,
    /// Whether only to count the solutions, which takes half the time. The other rules need them,
    /// so this implies [`only_structure`](Self::only_structure).
    pub only_count_solutions: bool,
}

impl Options {
    /// For a query that needs the solutions, and no findings but fatal ones.
    pub const QUERY: Self = Self { only_structure: true, only_count_solutions: false };

    /// For one that needs only the header and the rows.
    pub const SUMMARY: Self = Self { only_structure: true, only_count_solutions: true };
}
