//! Why a run fails.

use std::borrow::Cow;

gfxspec_diagnostics::keywords! {
    /// Why a run failed. Of several that its log shows, the first here counts.
    pub enum Cause: "cause" {
        /// The client could not fit the tensors into its rotating buffer.
        RotatingBuffer = "rotating-buffer",
        /// A group has no kernel.
        NoSolutions = "no-solutions",
        /// The GPU has too little memory for a size.
        OutOfMemory = "out-of-memory",
        /// The client died.
        Crash = "crash",
        /// Anything else.
        Error = "error",
        /// Every kernel was timed, but some gave wrong results, so no logic was written.
        WrongResults = "wrong-results",
    }
}

/// What a log has for each cause that leaves nothing to recover, in the order in which they count.
pub(crate) const FATAL_SIGNS: [(&str, Cause); 11] = [
    ("Insufficient rotating buffer size", Cause::RotatingBuffer),
    ("0 valid solutions", Cause::NoSolutions),
    // Upstream's spelling.
    ("0 valid soultion", Cause::NoSolutions),
    ("Failed to allocate", Cause::OutOfMemory),
    ("hipErrorOutOfMemory", Cause::OutOfMemory),
    ("terminate called", Cause::Crash),
    ("Memory access fault", Cause::Crash),
    ("Segmentation fault", Cause::Crash),
    ("core dumped", Cause::Crash),
    ("Tensile::FATAL", Cause::Error),
    ("Traceback (most recent call last)", Cause::Error),
];

impl Cause {
    /// What to do about it, for people.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::RotatingBuffer => "Set `RotatingBufferSize` to 0, or to another size up to 2047.",
            Self::NoSolutions => "`tensile-expand screen` says why no candidate survives.",
            Self::OutOfMemory => "Free the GPU, or lower `RotatingBufferSize` or the largest size.",
            Self::Crash => {
                "If it crashes again, take out the kernel that follows the log's last row."
            }
            Self::Error => "The end of the log says more.",
            Self::WrongResults => {
                "All is timed, and only the logic is missing. No wrong kernel wins."
            }
        }
    }
}

/// A line to show. Of one that is too long to be a message, it is the part from `start` on.
pub(super) fn message(line: &str, start: usize) -> String {
    const LONGEST: usize = 4096;
    let shown = if line.len() <= LONGEST {
        Cow::Borrowed(line)
    } else {
        gfxspec_words::shortened(&line[start..], LONGEST)
    };
    shown.trim().to_owned()
}
