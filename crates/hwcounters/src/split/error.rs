//! Why counters cannot be divided.

use std::fmt;

use gfxspec_words::joined;
use hwtarget::Processor;

/// Why there is no split.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// Processors lack counters. It displays as a line for each counter.
    #[error("{}", joined(counters, "\n"))]
    #[non_exhaustive]
    Unknown {
        /// All of them, in the order given.
        counters: Vec<UnknownCounter>,
    },
    /// One derived counter needs more than a pass can hold.
    #[error(
        "`{name}` alone needs {used} slots of {block}, and {processor} has {slots}; collect the counters that it needs instead"
    )]
    #[non_exhaustive]
    TooBig {
        /// The counter.
        name: String,
        /// The processor.
        processor: Processor,
        /// The block that overflows.
        block: String,
        /// The slots that it needs there.
        used: usize,
        /// The slots that there are.
        slots: usize,
    },
    /// Counters that were to share a pass do not fit into one.
    #[error(
        "{} cannot share a pass: together they need {used} slots of {block}, and {processor} has {slots}",
        joined(takers.iter().map(|(name, own)| format!("`{name}` ({own})")), " and ")
    )]
    #[non_exhaustive]
    CannotShare {
        /// Those that take slots of the block, each with how many it needs by itself.
        takers: Vec<(String, usize)>,
        /// The processor.
        processor: Processor,
        /// The block that overflows.
        block: String,
        /// The slots that they need there.
        used: usize,
        /// The slots that there are.
        slots: usize,
    },
    /// Only a user's file knows the processor, and aqlprofile has no slots for it.
    #[error("the slots of {processor} are not known, so passes cannot be worked out for it")]
    #[non_exhaustive]
    UnknownSlots {
        /// The processor.
        processor: Processor,
    },
}

/// A name that some processors have no counter of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownCounter {
    /// The name that was given.
    pub name: String,
    /// The processors that lack it.
    pub processors: Vec<Processor>,
    /// Why the first of them lacks it, or what may have been meant.
    pub remark: Option<String>,
}

impl fmt::Display for UnknownCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.processors.len() == 1 { "has" } else { "have" };
        write!(f, "{} {verb} no counter `{}`", joined(&self.processors, ", "), self.name)?;
        if let Some(remark) = &self.remark {
            write!(f, "; {remark}")?;
        }
        Ok(())
    }
}
