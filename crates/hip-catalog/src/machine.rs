//! Whether a test is skipped on a given machine.

use std::fmt;

use diagnostics::Spanned;

use crate::{Field, Os, SkipTarget, Test};

/// Somewhere that tests run, as far as the catalog can tell places apart.
#[derive(Clone, Debug)]
#[must_use]
pub struct Machine {
    /// The targets that skip a test here.
    targets: Vec<SkipTarget>,
    /// Known for a platform. A bare target such as `asan` has no architecture or features.
    os: Option<Os>,
    lacks: Vec<String>,
}

/// Why a test is skipped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// A target of `disabled` or `unsupported` matches.
    Target(Field, &'a Spanned<SkipTarget>),
    /// The test requires a feature that the machine lacks.
    Feature(&'a str),
}

impl Machine {
    /// A platform, or any other target by itself.
    pub fn new(target: impl Into<SkipTarget>) -> Self {
        let target = target.into();
        let os =
            if let SkipTarget::Platform(platform) = target { Some(platform.os()) } else { None };
        Self { targets: target.covering(), os, lacks: Vec::new() }
    }

    /// A machine that matches exactly these words, as upstream's generator compares them.
    pub(crate) fn of_words(words: &[String], lacks: &[String]) -> Self {
        Self {
            targets: words.iter().map(|word| SkipTarget::or_unknown(word)).collect(),
            os: None,
            lacks: lacks.to_vec(),
        }
    }

    /// Gives a platform a GPU architecture.
    ///
    /// On Windows this shows what the catalog declares, which is more than a real build honours.
    pub fn with_arch(mut self, arch: &str) -> Self {
        if let Some(os) = self.os {
            self.targets.extend([arch, &format!("{os}_{arch}")].map(SkipTarget::or_unknown));
        }
        self
    }

    /// Makes a platform's build a sanitizer build.
    pub fn with_asan(mut self) -> Self {
        self.targets.extend(self.os.map(|_| SkipTarget::Asan));
        self
    }

    /// Declares that a platform lacks a feature.
    pub fn lacking(mut self, feature: &str) -> Self {
        self.lacks.extend(self.os.map(|_| feature.to_owned()));
        self
    }

    /// Whether the test is skipped here.
    pub fn skips(&self, test: &Test) -> bool {
        self.cause(test).is_some()
    }

    /// The first reason for which the test is skipped here.
    pub fn cause<'a>(&self, test: &'a Test) -> Option<Cause<'a>> {
        let matching = |(field, skip): (Field, &'a crate::Skip)| {
            skip.targets()
                .iter()
                .find(|target| self.targets.contains(target))
                .map(|target| Cause::Target(field, target))
        };
        test.skips().find_map(matching).or_else(|| self.missing(test).next().map(Cause::Feature))
    }

    pub(crate) fn missing<'a>(&self, test: &'a Test) -> impl Iterator<Item = &'a str> {
        test.requires().iter().filter(|feature| self.lacks.contains(feature)).map(String::as_str)
    }
}

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(field, target) => write!(f, "{field} on {target}"),
            Self::Feature(feature) => write!(f, "requires {feature}"),
        }
    }
}
