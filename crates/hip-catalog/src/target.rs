//! The words that say where a test is skipped.

use std::fmt;
use std::str::FromStr;

use diagnostics::suggest;
use diagnostics::words::{joined, one_of};
use hwtarget::{Processor, Target};
use serde::{Serialize, Serializer};

diagnostics::keywords! {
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

diagnostics::keywords! {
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
        if is_arch(base) {
            return Ok(base.to_owned());
        }
        Ok(name.parse::<Target>()?.processor()?.to_string())
    }

    /// The targets that skip a test on this one: itself, and wider words.
    pub(crate) fn covering(&self) -> Vec<Self> {
        let wider = match self {
            Self::Platform(Platform::AmdWsl) => Some(Self::Platform(Platform::AmdLinux)),
            Self::Platform(Platform::AmdLinux) => None,
            Self::Platform(platform) => Some(Self::Os(platform.os())),
            _ => None,
        };
        std::iter::once(self.clone()).chain(wider).collect()
    }

    pub(crate) fn or_unknown(word: &str) -> Self {
        word.parse().unwrap_or_else(|UnknownTarget(word)| Self::Unknown(word))
    }
}

fn is_arch(word: &str) -> bool {
    let is_hex = |digits: &str| {
        (3..=4).contains(&digits.len())
            && digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    };
    word == "amdgcnspirv" || word.strip_prefix("gfx").is_some_and(is_hex)
}

impl FromStr for SkipTarget {
    type Err = UnknownTarget;

    fn from_str(word: &str) -> Result<Self, UnknownTarget> {
        let with_os = || {
            word.split_once('_')
                .and_then(|(os, arch)| Some((os.parse().ok()?, arch)))
                .filter(|(_, arch)| is_arch(arch))
        };
        Platform::ALL
            .iter()
            .find(|platform| platform.name() == word)
            .map(|&platform| Self::Platform(platform))
            .or_else(|| is_arch(word).then(|| Self::Arch(None, word.to_owned())))
            .or_else(|| (word == "asan").then_some(Self::Asan))
            .or_else(|| word.parse().ok().map(Self::Os))
            .or_else(|| with_os().map(|(os, arch)| Self::Arch(Some(os), arch.to_owned())))
            .ok_or_else(|| UnknownTarget(word.to_owned()))
    }
}

/// The words that are worth suggesting.
pub(crate) fn usual_targets() -> impl Iterator<Item = String> {
    let archs = Processor::all()
        .flat_map(|arch| ["", "linux_", "windows_"].map(|os| format!("{os}{arch}")));
    let platforms = Platform::ALL.iter().map(|platform| platform.name());
    platforms.chain(["asan", "windows", "linux"]).map(str::to_owned).chain(archs)
}

impl UnknownTarget {
    /// The one target that was surely meant.
    pub(crate) fn meant(&self) -> Option<String> {
        match self.0.parse::<Target>().map(Target::processors).as_deref() {
            Ok([only]) => Some(only.to_string()),
            Ok(_) => None,
            Err(_) => suggest::surest(&self.0, usual_targets()),
        }
    }

    /// What to write instead.
    pub fn remedy(&self) -> String {
        let word = self.0.as_str();
        let parts: Vec<&str> =
            word.split(['.', ';', ' ']).filter(|part| !part.is_empty()).collect();
        if parts.len() > 1 && parts.iter().all(|part| part.parse::<SkipTarget>().is_ok()) {
            return format!("separate targets with commas: `{}`", parts.join(", "));
        }
        if let Ok(gpu) = word.parse::<Target>() {
            return format!(
                "name each processor in lower case: `{}`",
                joined(gpu.processors(), ", ")
            );
        }
        let platforms = || Platform::ALL.iter().map(|platform| platform.name());
        let of_vendor: Vec<&str> = platforms()
            .filter(|name| name.split('_').any(|part| part.eq_ignore_ascii_case(word)))
            .collect();
        match suggest::closest(word, usual_targets()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if !of_vendor.is_empty() => format!("did you mean {}?", one_of(of_vendor)),
            None => format!(
                "use {}, or an architecture such as `gfx942`",
                one_of(platforms().chain(["asan"]))
            ),
        }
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
