//! What differs between the versions of rocprofv3. No other file names one.
//!
//! To add a version, give it a [`Version`] and an [`Upstream`] here, and note its keys in
//! `data/keys.json`. Where it behaves in a new way, add a field that is named for the behaviour.

gfxspec_diagnostics::keywords! {
    /// Which rocprofv3 to follow, oldest first. The word `newest` parses as [`Version::NEWEST`].
    pub enum Version: "rocprofv3 version" {
        /// That of August 2025, which is nearest to ROCm 7.0.
        Y2025 = "2025-08",
        /// That of ROCm 7.9, which is nearest to ROCm 7.1.
        Rocm7_9 = "7.9",
        /// That of ROCm 7.10, which is nearest to ROCm 7.2.
        Rocm7_10 = "7.10",
        /// That of ROCm 7.11.
        Rocm7_11 = "7.11",
        /// That of ROCm 7.12.
        Rocm7_12 = "7.12",
        /// That of ROCm 7.13.
        Rocm7_13 = "7.13",
        /// That of ROCm 7.14.
        Rocm7_14 = "7.14",
        /// That of 2026, after ROCm 10.0. Its source was read, not run.
        Y2026 = "2026" | "newest",
    }
}

/// One version of rocprofv3.
#[derive(Debug)]
pub(crate) struct Upstream {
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
    /// Whether the library matches kernel filters with its own engine. If not, with `std::regex`.
    pub(crate) has_own_regex_engine: bool,
    /// Whether the library goes on with its default after an unknown `log_level`. If not, it aborts.
    pub(crate) survives_bad_log_level: bool,
}

const Y2025: Upstream = Upstream {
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
    has_own_regex_engine: false,
    survives_bad_log_level: false,
};

// Each of the rest says what it changed. `..` takes the other fields from the version before.

const ROCM_7_9: Upstream = Upstream {
    counters: hwcounters::Version::Rocm7_9,
    can_attach: true,
    has_own_regex_engine: true,
    ..Y2025
};

const ROCM_7_10: Upstream = Upstream { counters: hwcounters::Version::Rocm7_10, ..ROCM_7_9 };

const ROCM_7_11: Upstream = Upstream { counters: hwcounters::Version::Rocm7_11, ..ROCM_7_10 };

const ROCM_7_12: Upstream = Upstream {
    counters: hwcounters::Version::Rocm7_12,
    refuses_no_jobs: true,
    runs_only_pmc_jobs: true,
    takes_pmc_lists: true,
    ..ROCM_7_11
};

const ROCM_7_13: Upstream = Upstream {
    counters: hwcounters::Version::Rocm7_13,
    text_extensions: &["txt", "text"],
    cuts_comments_first: true,
    ..ROCM_7_12
};

const ROCM_7_14: Upstream = Upstream {
    counters: hwcounters::Version::Rocm7_14,
    selected_regions_is_exclusive: true,
    survives_bad_log_level: true,
    ..ROCM_7_13
};

const Y2026: Upstream = Upstream {
    counters: hwcounters::Version::Y2026,
    refused_with_several_passes: &["collection_period", "pid"],
    checks_perfetto_buffer_size: true,
    ..ROCM_7_14
};

impl Version {
    /// The latest that this release knows, and the default.
    pub const NEWEST: Self = Self::Y2026;

    pub(crate) fn upstream(self) -> &'static Upstream {
        match self {
            Self::Y2025 => &Y2025,
            Self::Rocm7_9 => &ROCM_7_9,
            Self::Rocm7_10 => &ROCM_7_10,
            Self::Rocm7_11 => &ROCM_7_11,
            Self::Rocm7_12 => &ROCM_7_12,
            Self::Rocm7_13 => &ROCM_7_13,
            Self::Rocm7_14 => &ROCM_7_14,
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

    #[test]
    fn each_version_has_the_counters_of_its_name() {
        for version in Version::ALL {
            assert_eq!(version.upstream().counters.name(), version.name());
        }
    }
}
