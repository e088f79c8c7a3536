//! One build of hip-tests, in the words that CMake passes to the generator.

use crate::{Machine, SkipTarget};

gfxspec_diagnostics::keywords! {
    /// Whose GPUs a build is for. CMake calls this the platform.
    pub enum Vendor: "platform" {
        /// AMD.
        Amd = "amd",
        /// NVIDIA.
        Nvidia = "nvidia",
    }
}

gfxspec_diagnostics::keywords! {
    /// The system that a build is for.
    pub enum BuildOs: "operating system" {
        /// Linux.
        Linux = "linux",
        /// Windows.
        Windows = "windows",
        /// WSL. Upstream makes no such build, but its generator takes the word.
        Wsl = "wsl",
    }
}

/// One build. A word that no catalog uses would match no skip, so only known ones make a build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
    vendor: Vendor,
    os: BuildOs,
    pub(super) arch: String,
    /// Whether it is built with the address sanitizer.
    pub asan: bool,
    /// The features that the machine is declared to lack.
    pub lacks: Vec<String>,
}

/// Why some words make no [`Build`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Such a build is for a GPU, and none was named.
    #[error("a build for {0} {1} needs `--arch`, such as `--arch gfx942`")]
    NoArch(Vendor, BuildOs),
    /// The name is not that of one GPU.
    #[error(transparent)]
    BadArch(#[from] hwtarget::ParseError),
}

impl Build {
    /// As in upstream's CMake, Windows and NVIDIA Linux use the name of the operating system where
    /// there is no `arch`.
    pub fn new(vendor: Vendor, os: BuildOs, arch: Option<&str>) -> Result<Self, BuildError> {
        let is_amd_linux = vendor == Vendor::Amd && os == BuildOs::Linux;
        let arch = match arch {
            Some("linux" | "windows") if is_amd_linux => {
                return Err(BuildError::NoArch(vendor, os));
            }
            Some(word @ ("linux" | "windows")) => word.to_owned(),
            Some(name) => SkipTarget::arch_word(name)?,
            None if is_amd_linux || os == BuildOs::Wsl => {
                return Err(BuildError::NoArch(vendor, os));
            }
            None => os.to_string(),
        };
        Ok(Self { vendor, os, arch, asan: false, lacks: Vec::new() })
    }

    pub(super) fn machine(&self) -> Machine {
        let Self { vendor, os, arch, .. } = self;
        let mut words = vec![format!("{vendor}_{os}"), arch.clone(), format!("{os}_{arch}")];
        if self.asan {
            words.push("asan".to_owned());
        }
        Machine::of_words(&words, &self.lacks)
    }
}
