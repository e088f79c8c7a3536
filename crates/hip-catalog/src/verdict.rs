//! Whether a test runs on a platform, and on which of its machines it does not.

use std::fmt;

use crate::{Cause, Machine, Platform, SkipTarget, Test};

/// What becomes of a test on one platform.
#[derive(Clone, Debug)]
pub enum Verdict<'a> {
    /// No machine of the platform runs it.
    Skipped(Cause<'a>),
    /// It runs, but for these exceptions.
    Runs(Vec<Exception<'a>>),
}

/// Some machines of a platform that skip a test. It displays as `on gfx942` or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exception<'a> {
    /// Those whose build has the address sanitizer.
    WithAsan,
    /// Those with this GPU.
    OnArch(&'a str),
    /// Those that lack this feature.
    Without(&'a str),
}

impl Test {
    /// Whether the test runs on `platform`.
    pub fn verdict(&self, platform: Platform) -> Verdict<'_> {
        if let Some(cause) = Machine::new(platform).cause(self) {
            return Verdict::Skipped(cause);
        }
        // Other builds are given the name of their operating system in the place of a GPU.
        let knows_its_gpu = matches!(platform, Platform::AmdLinux | Platform::AmdWsl);
        let mut exceptions = Vec::new();
        for target in self.skip_targets() {
            match target.value() {
                SkipTarget::Asan => exceptions.push(Exception::WithAsan),
                SkipTarget::Arch(only_on, arch)
                    if knows_its_gpu && only_on.is_none_or(|os| os == platform.os()) =>
                {
                    exceptions.push(Exception::OnArch(arch));
                }
                _ => {}
            }
        }
        for feature in self.requires() {
            exceptions.push(Exception::Without(feature));
        }
        Verdict::Runs(exceptions)
    }
}

impl fmt::Display for Exception<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WithAsan => f.write_str("with asan"),
            Self::OnArch(arch) => write!(f, "on {arch}"),
            Self::Without(feature) => write!(f, "without {feature}"),
        }
    }
}
