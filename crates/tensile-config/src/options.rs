//! What the caller may decide, where the file does not.

use diagnostics::Source;
use hwtarget::Target;

diagnostics::keywords! {
    /// Which Tensile a config is written for.
    pub enum Dialect: "dialect" {
        /// Tensile 4.44, of March 2025: one step, with `Groups`.
        Classic = "classic",
        /// Tensile 4.31, of ROCm 5.0.2: the last with fork and join steps.
        Legacy = "legacy",
        /// TensileLite, hipBLASLt's fork, in one of its [`Edition`]s.
        Lite = "lite",
    }
}

diagnostics::keywords! {
    /// Which state of TensileLite a config is held to.
    pub enum Edition: "edition" {
        /// Version 4.33, of October 2024.
        Y2024 = "2024",
        /// Version 5.0, with strict types. Its source was read, not run.
        Y2026 = "2026",
    }
}

/// How to read a config.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The dialect. By default it is told from the names that the file uses.
    pub dialect: Option<Dialect>,
    /// The edition, which implies [`Dialect::Lite`].
    ///
    /// A 2026 config that was only detected gets warnings for names and values that the tables
    /// lack, since it may be written for a commit between the editions. With this set they are
    /// errors.
    pub edition: Option<Edition>,
    /// The GPUs that the config is to run on. They tell which matrix instructions it can use, and
    /// with the edition 2026 which 8-bit floats it must name.
    pub architectures: Vec<Target>,
    /// The second file of the two-file format, which lists the sizes.
    pub sizes: Option<Source>,
    /// Whether to warn if strict YAML 1.2 readers would refuse the file.
    pub check_portability: bool,
}

impl Options {
    /// What to tell a user who asks for an edition of a dialect that has none.
    pub fn conflict(&self) -> Option<String> {
        let dialect = self.dialect.filter(|&dialect| dialect != Dialect::Lite)?;
        self.edition.map(|edition| {
            format!("the dialect `{dialect}` has no edition {edition}; only `lite` has editions")
        })
    }
}
