//! What the caller may decide, where the file does not.

use std::collections::{BTreeMap, BTreeSet};

use gfxspec_diagnostics::{Diagnostics, Source};
use hwcounters::Definitions;
use hwtarget::{Processor, Target};

use crate::Version;

gfxspec_diagnostics::keywords! {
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

impl Format {
    /// The usual extension of such a file.
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Yaml => "yaml",
            Self::Json => "json",
            Self::Text => "txt",
        }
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
    /// Whether to warn if strict YAML 1.2 readers would refuse the file.
    pub check_portability: bool,
    /// Private, because the built-in counters beneath these follow `version`.
    added_counters: Definitions,
}

impl Options {
    /// The processors for which [`Options::architectures`] stand, each once, in ISA order.
    pub fn processors(&self) -> Vec<Processor> {
        let mut processors = BTreeSet::new();
        for target in &self.architectures {
            processors.extend(target.processors());
        }
        processors.into_iter().collect()
    }

    /// The counters that there are: those of [`Options::version`], and those that were added.
    pub fn counters(&self) -> Definitions {
        self.added_counters.with_version(self.version.upstream().counters)
    }

    /// Adds the counters of a ROCm install's definitions file, as [`Definitions::add`] does.
    pub fn add_counters(&mut self, source: &Source) -> Diagnostics {
        self.added_counters.add(source)
    }
}
