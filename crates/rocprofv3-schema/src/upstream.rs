//! What differs between the versions of rocprofv3. No other file names one.
//!
//! To add a version, put its table of keys in `data/`, and give it a [`Version`] and an
//! [`Upstream`] here. Where it behaves in a new way, add a field that is named for the behaviour.

use std::sync::LazyLock;

use crate::key::{self, Key};

gfxspec_diagnostics::keywords! {
    /// Which rocprofv3 to follow, oldest first. The word `newest` parses as [`Version::NEWEST`].
    pub enum Version: "rocprofv3 version" {
        /// That of August 2025.
        Y2025 = "2025-08",
        /// That of 2026, after ROCm 10.0. Its source was read, not run.
        Y2026 = "2026" | "newest",
    }
}

/// One version of rocprofv3.
#[derive(Debug)]
pub(crate) struct Upstream {
    /// Sorted by name, and parsed when first asked for.
    pub(crate) keys: LazyLock<Vec<Key>>,
    /// The built-in counters that go with it.
    pub(crate) counters: hwcounters::Version,
    /// The extensions of a file that is read as `pmc:` lines.
    pub(crate) text_extensions: &'static [&'static str],
    /// Whether a line's comment is cut off before `pmc:` is looked for. If not, `#pmc: X` is a job.
    pub(crate) cuts_comments_first: bool,
    /// Whether a file without jobs is an error. If not, nothing runs.
    pub(crate) refuses_no_jobs: bool,
    /// Whether, of several jobs, only those with `pmc` run.
    pub(crate) runs_only_pmc_jobs: bool,
    /// Whether `pmc` may be a list of lists, which is what a repeated `--pmc` then makes.
    pub(crate) takes_pmc_lists: bool,
    /// Whether `pid` attaches to a process. If not, it is refused.
    pub(crate) can_attach: bool,
    /// Whether `selected_regions` is refused beside other ways of choosing when to collect.
    pub(crate) selected_regions_is_exclusive: bool,
    /// The keys that no job may have if several jobs run.
    pub(crate) refused_with_several_passes: &'static [&'static str],
    /// Whether `perfetto_buffer_size` is held to its range.
    pub(crate) checks_perfetto_buffer_size: bool,
}

static Y2025: Upstream = Upstream {
    keys: LazyLock::new(|| key::built_in(include_str!("../data/2025-08.json"))),
    counters: hwcounters::Version::Y2025,
    text_extensions: &["txt"],
    cuts_comments_first: false,
    refuses_no_jobs: false,
    runs_only_pmc_jobs: false,
    takes_pmc_lists: false,
    can_attach: false,
    selected_regions_is_exclusive: false,
    refused_with_several_passes: &[],
    checks_perfetto_buffer_size: false,
};

static Y2026: Upstream = Upstream {
    keys: LazyLock::new(|| key::built_in(include_str!("../data/2026.json"))),
    // No later counters are built in.
    counters: hwcounters::Version::Y2025,
    text_extensions: &["txt", "text"],
    cuts_comments_first: true,
    refuses_no_jobs: true,
    runs_only_pmc_jobs: true,
    takes_pmc_lists: true,
    can_attach: true,
    selected_regions_is_exclusive: true,
    refused_with_several_passes: &["collection_period", "pid"],
    checks_perfetto_buffer_size: true,
};

impl Version {
    /// The latest that this release knows, and the default.
    pub const NEWEST: Self = Self::Y2026;

    pub(crate) fn upstream(self) -> &'static Upstream {
        match self {
            Self::Y2025 => &Y2025,
            Self::Y2026 => &Y2026,
        }
    }
}

impl Default for Version {
    fn default() -> Self {
        Self::NEWEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newest_is_the_last_version() {
        assert_eq!(Version::ALL.last(), Some(&Version::NEWEST));
        assert_eq!("newest".parse(), Ok(Version::NEWEST));
    }
}
