//! Whether a test is skipped on a given machine.

use std::fmt;

use gfxspec_diagnostics::Spanned;

use crate::{Field, Generator, Os, Platform, SkipTarget, Test};

/// Somewhere that tests run, as far as the catalog can tell places apart.
#[derive(Clone, Debug)]
#[must_use]
pub struct Machine {
    /// The targets that skip a test here.
    targets: Vec<SkipTarget>,
    /// Known for a platform. A bare target such as `asan` has no architecture or features.
    os: Option<Os>,
    lacks: Vec<String>,
    /// For a bare GPU: the platforms that it could be in.
    hosts: Vec<Machine>,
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
        let os = match target {
            SkipTarget::Platform(platform) => Some(platform.os()),
            _ => None,
        };
        let mut hosts = Vec::new();
        if let SkipTarget::Arch(only_on, arch) = &target {
            // WSL runs the Linux build, so it has every skip of `amd_linux`.
            for platform in [Platform::AmdLinux, Platform::AmdWindows] {
                if only_on.is_none_or(|os| os == platform.os()) {
                    hosts.push(Self::new(platform).with_arch(arch));
                }
            }
        }
        Self { targets: target.covering(), os, lacks: Vec::new(), hosts }
    }

    /// A machine that matches exactly these words, as upstream's generator compares them.
    pub(crate) fn of_words(words: &[String], lacks: &[String]) -> Self {
        Self {
            targets: words.iter().map(|word| SkipTarget::or_unknown(word)).collect(),
            os: None,
            lacks: lacks.to_vec(),
            hosts: Vec::new(),
        }
    }

    /// Gives a platform a GPU, by any name that [`SkipTarget::arch_word`] takes.
    ///
    /// On Windows this shows what the catalog declares, which is more than a real build honours.
    pub fn with_arch(mut self, arch: &str) -> Self {
        if let Some(os) = self.os {
            let arch = SkipTarget::arch_word(arch).unwrap_or_else(|_| arch.to_owned());
            self.targets.push(SkipTarget::or_unknown(&arch));
            self.targets.push(SkipTarget::or_unknown(&format!("{os}_{arch}")));
        }
        self
    }

    /// Makes a platform's build a sanitizer build.
    pub fn with_asan(mut self) -> Self {
        if self.is_platform() {
            self.targets.push(SkipTarget::Asan);
        }
        self
    }

    /// Declares that a platform lacks a feature.
    pub fn lacking(mut self, feature: &str) -> Self {
        if self.is_platform() {
            self.lacks.push(feature.to_owned());
        }
        self
    }

    /// Whether it is a platform. Only then do a GPU, the sanitizer and lacking features count.
    pub fn is_platform(&self) -> bool {
        self.os.is_some()
    }

    /// Whether the test is skipped here.
    pub fn skips(&self, test: &Test) -> bool {
        self.cause(test).is_some()
    }

    /// The first reason for which the test is skipped here.
    pub fn cause<'a>(&self, test: &'a Test) -> Option<Cause<'a>> {
        for (field, skip) in test.skips() {
            for target in skip.targets() {
                if self.targets.contains(target) {
                    return Some(Cause::Target(field, target));
                }
            }
        }
        self.missing(test).next().map(Cause::Feature)
    }

    /// What keeps the test from running here.
    ///
    /// That is its [cause](Machine::cause). A bare GPU is also kept from running a test that every
    /// AMD platform skips, though no target names the GPU.
    pub fn obstacle<'a>(&self, test: &'a Test) -> Option<Cause<'a>> {
        if let Some(cause) = self.cause(test) {
            return Some(cause);
        }
        if !self.hosts.iter().all(|host| host.skips(test)) {
            return None;
        }
        self.hosts.first()?.cause(test)
    }

    /// Whether a build by `generator` skips the test here.
    pub(crate) fn is_skipped_by(&self, generator: Generator, test: &Test) -> bool {
        for (field, skip) in test.skips() {
            if !generator.reads_skip(field, skip) {
                continue;
            }
            for target in skip.targets() {
                if generator.reads_target(target) && self.targets.contains(target) {
                    return true;
                }
            }
        }
        self.missing(test).next().is_some()
    }

    /// The features that the test requires and the machine lacks.
    pub(crate) fn missing<'a>(&self, test: &'a Test) -> impl Iterator<Item = &'a str> {
        test.requires().iter().filter(|feature| self.lacks.contains(feature)).map(String::as_str)
    }
}

impl Test {
    /// What skips the test in every build that a skip on `target` would reach: that word, or wider
    /// ones, as `amd_linux` is for `gfx942`.
    pub fn skip_covering(&self, target: &SkipTarget) -> Option<Cause<'_>> {
        if let Some(cause) = Machine::new(target.clone()).cause(self) {
            return Some(cause);
        }
        match target {
            SkipTarget::Arch(Some(Os::Windows), arch) => {
                Machine::new(Platform::AmdWindows).with_arch(arch).cause(self)
            }
            // Only the builds for AMD Linux are told their GPU.
            SkipTarget::Arch(_, arch) => {
                Machine::new(Platform::AmdLinux).with_arch(arch).cause(self)
            }
            SkipTarget::Asan => {
                if Platform::ALL.iter().any(|&platform| !Machine::new(platform).skips(self)) {
                    return None;
                }
                Machine::new(Platform::AmdLinux).cause(self)
            }
            _ => None,
        }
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
