//! What the caller may decide, where the file does not.

use std::collections::BTreeMap;

use hwcounters::Definitions;
use hwtarget::{Processor, Target};

diagnostics::keywords! {
    /// Which rocprofv3 launcher to follow. The word `newest` parses as [`Version::NEWEST`].
    pub enum Version: "rocprofv3 version" {
        /// That of August 2025.
        Y2025 = "2025-08",
        /// That of 2026, after ROCm 10.0. Its source was read, not run.
        Y2026 = "2026" | "newest",
    }
}

diagnostics::keywords! {
    /// How an input file is written.
    pub enum Format: "format" {
        /// `.yaml` or `.yml`.
        Yaml = "yaml",
        /// `.json`.
        Json = "json",
        /// `.txt`: a `pmc:` line for each job, and nothing else.
        Text = "text",
    }
}

impl Version {
    /// The latest that this release knows, and the default.
    pub const NEWEST: Self = Self::Y2026;
}

impl Default for Version {
    fn default() -> Self {
        Self::NEWEST
    }
}

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The launcher to follow.
    pub version: Version,
    /// Values for CMake's `@NAME@` placeholders.
    pub defines: BTreeMap<String, String>,
    /// The GPUs on which counters must exist and fit. With none, a name need only exist somewhere.
    pub architectures: Vec<Target>,
    /// The counters that there are.
    pub counters: Definitions,
    /// Whether to warn if strict YAML 1.2 readers would refuse the file.
    pub check_portability: bool,
}

impl Options {
    /// The processors for which [`Options::architectures`] stand, each once, in ISA order.
    pub fn processors(&self) -> Vec<Processor> {
        let all = self.architectures.iter().flat_map(|target| target.processors());
        all.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}
