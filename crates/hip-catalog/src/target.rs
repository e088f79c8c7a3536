//! The words that say where a test is skipped.

use std::fmt;
use std::str::FromStr;

use gfxspec_diagnostics::suggest;
use gfxspec_words::{joined, one_of};
use hwtarget::{Processor, Target};
use serde::{Serialize, Serializer};

gfxspec_diagnostics::keywords! {
    /// A vendor and an operating system on which hip-tests run.
    pub enum Platform: "platform" {
        /// AMD GPUs under Linux.
        AmdLinux = "amd_linux",
        /// AMD GPUs under Windows.
        AmdWindows = "amd_windows",
        /// The AMD Linux package under WSL.
        AmdWsl = "amd_wsl",
        /// NVIDIA GPUs under Linux.
        NvidiaLinux = "nvidia_linux",
        /// NVIDIA GPUs under Windows.
        NvidiaWindows = "nvidia_windows",
    }
}

gfxspec_diagnostics::keywords! {
    /// An operating system.
    pub enum Os: "operating system" {
        /// Linux, WSL included.
        Linux = "linux",
        /// Windows.
        Windows = "windows",
    }
}

/// One target of a skip.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SkipTarget {
    /// One of the five platforms.
    Platform(Platform),
    /// `windows` means both Windows platforms, but `linux` means only NVIDIA Linux: these words
    /// stand in for the architecture in builds that have none.
    Os(Os),
    /// Builds with the address sanitizer.
    Asan,
    /// `gfx942`, or `linux_gfx942`. The name need not be one that `hwtarget` knows.
    Arch(Option<Os>, String),
    /// A word that no usual build matches. Only reading a catalog gives this.
    Unknown(String),
}

/// A word that is no [`SkipTarget`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown target `{0}`; {remedy}", remedy = self.remedy())]
pub struct UnknownTarget(String);

impl Platform {
    /// The operating system that its builds are for.
    pub fn os(self) -> Os {
        if matches!(self, Self::AmdWindows | Self::NvidiaWindows) { Os::Windows } else { Os::Linux }
    }
}

impl SkipTarget {
    /// The catalog's word for a GPU: `gfx942` for `mi300x`.
    ///
    /// Any name that is shaped like a gfx name is taken, since a GPU that is newer than our table
    /// must not break a build.
    pub fn arch_word(name: &str) -> Result<String, hwtarget::ParseError> {
        // CMake's list of GPUs may have features, which the catalog never does.
        let base = name.split(':').next().unwrap_or(name);
        let is_list = name.contains([';', ',']);
        if is_arch(base) && !is_list {
            return Ok(base.to_owned());
        }
        let target: Target = name.parse()?;
        Ok(target.processor()?.to_string())
    }

    /// The target that a person means: a word of the catalog, or any name of one GPU, such as
    /// `mi300x`, or `gfx950-dcgpu` as CI prints it.
    pub fn from_name(name: &str) -> Result<Self, UnknownTarget> {
        let unknown = match name.parse() {
            Ok(target) => return Ok(target),
            Err(unknown) => unknown,
        };
        if let Some((os, gpu)) = name.split_once('_')
            && let Ok(os) = os.parse()
            && let Ok(arch) = Self::arch_word(gpu)
        {
            return Ok(Self::Arch(Some(os), arch));
        }
        match Self::arch_word(name) {
            Ok(arch) => Ok(Self::Arch(None, arch)),
            Err(_) => Err(unknown),
        }
    }

    /// The targets that skip a test on this one: itself, and any wider word.
    pub(crate) fn covering(&self) -> Vec<Self> {
        let mut targets = vec![self.clone()];
        match self {
            // WSL runs the AMD Linux package.
            Self::Platform(Platform::AmdWsl) => targets.push(Self::Platform(Platform::AmdLinux)),
            // That build is given its GPU where the others are given `linux` or `windows`.
            Self::Platform(Platform::AmdLinux) => {}
            Self::Platform(platform) => targets.push(Self::Os(platform.os())),
            _ => {}
        }
        targets
    }

    /// The platforms for which `windows` or `linux` stands, or else the target itself.
    pub(crate) fn narrowed(&self) -> Vec<Self> {
        if !matches!(self, Self::Os(_)) {
            return vec![self.clone()];
        }
        let platforms = Platform::ALL.iter().copied().map(Self::Platform);
        platforms.filter(|platform| platform.covering().contains(self)).collect()
    }

    pub(crate) fn or_unknown(word: &str) -> Self {
        match word.parse() {
            Ok(target) => target,
            Err(UnknownTarget(word)) => Self::Unknown(word),
        }
    }
}

/// `amdgcnspirv`, or `gfx` and three or four hexadecimal digits in lower case.
fn is_arch(word: &str) -> bool {
    let Some(digits) = word.strip_prefix("gfx") else { return word == "amdgcnspirv" };
    let are_hexadecimal = digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
    are_hexadecimal && (3..=4).contains(&digits.len())
}

impl FromStr for SkipTarget {
    type Err = UnknownTarget;

    fn from_str(word: &str) -> Result<Self, UnknownTarget> {
        if let Some(&platform) = Platform::ALL.iter().find(|platform| platform.name() == word) {
            return Ok(Self::Platform(platform));
        }
        if is_arch(word) {
            return Ok(Self::Arch(None, word.to_owned()));
        }
        if word == "asan" {
            return Ok(Self::Asan);
        }
        if let Ok(os) = word.parse() {
            return Ok(Self::Os(os));
        }
        if let Some((os, arch)) = word.split_once('_')
            && let Ok(os) = os.parse()
            && is_arch(arch)
        {
            return Ok(Self::Arch(Some(os), arch.to_owned()));
        }
        Err(UnknownTarget(word.to_owned()))
    }
}

/// The words that are worth suggesting.
pub(crate) fn usual_targets() -> Vec<String> {
    let mut words: Vec<String> = Platform::ALL.iter().map(Platform::to_string).collect();
    words.extend(["asan", "windows", "linux"].map(str::to_owned));
    for arch in Processor::all() {
        words.extend([arch.to_string(), format!("linux_{arch}"), format!("windows_{arch}")]);
    }
    words
}

impl UnknownTarget {
    /// The one target that was surely meant.
    pub(crate) fn meant(&self) -> Option<String> {
        let Ok(gpu) = self.0.parse::<Target>() else {
            return suggest::surest(&self.0, usual_targets());
        };
        Some(gpu.processor().ok()?.to_string())
    }

    /// What to write instead.
    pub(crate) fn remedy(&self) -> String {
        let word = self.0.as_str();
        let parts: Vec<&str> =
            word.split(['.', ';', ' ']).filter(|part| !part.is_empty()).collect();
        if parts.len() > 1 && parts.iter().all(|part| part.parse::<SkipTarget>().is_ok()) {
            return format!("separate targets with commas: `{}`", parts.join(", "));
        }
        if word.contains(',') {
            return "name one target at a time; `--on` can be repeated".to_owned();
        }
        if let Ok(gpu) = word.parse::<Target>() {
            let processors = joined(gpu.processors(), ", ");
            return format!("name each processor in lower case: `{processors}`");
        }
        if let Some(nearest) = suggest::closest(word, usual_targets()) {
            return format!("did you mean `{nearest}`?");
        }
        // Half of a platform's name, such as `nvidia`.
        let mut names: Vec<&str> = Platform::ALL.iter().map(|platform| platform.name()).collect();
        let mut with_that_half = names.clone();
        with_that_half.retain(|name| name.split('_').any(|half| half.eq_ignore_ascii_case(word)));
        if !with_that_half.is_empty() {
            return format!("did you mean {}?", one_of(with_that_half));
        }
        names.push("asan");
        format!("use {}, or an architecture such as `gfx942`", one_of(names))
    }
}

impl From<Platform> for SkipTarget {
    fn from(platform: Platform) -> Self {
        Self::Platform(platform)
    }
}

impl fmt::Display for SkipTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Platform(platform) => platform.fmt(f),
            Self::Os(os) => os.fmt(f),
            Self::Asan => f.pad("asan"),
            Self::Arch(Some(os), arch) => f.pad(&format!("{os}_{arch}")),
            Self::Arch(None, word) | Self::Unknown(word) => f.pad(word),
        }
    }
}

impl Serialize for SkipTarget {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
