//! Several names in one text, as in CMake's `GPU_TARGETS`.

use std::fmt;

use gfxspec_words::joined;

use crate::{Processor, Target};

/// The processors of a list such as `gfx90a;gfx942`. It displays as such a list, in ISA order.
///
/// [`Target::parse_list`] gives the names themselves, with their features.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProcessorList {
    /// One bit for each processor of the table, so that a [`Target`] stays `Copy`.
    members: u128,
}

impl ProcessorList {
    pub(crate) fn of(targets: &[Target]) -> Self {
        let mut members = 0;
        for target in targets {
            for processor in target.processors() {
                members |= bit(processor);
            }
        }
        Self { members }
    }

    /// Each processor once, in ISA order.
    pub fn processors(self) -> Vec<Processor> {
        Processor::all().filter(|&processor| self.members & bit(processor) != 0).collect()
    }
}

fn bit(processor: Processor) -> u128 {
    1 << processor.position()
}

impl fmt::Display for ProcessorList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(self.processors(), ";"))
    }
}

impl fmt::Debug for ProcessorList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_processor_of_the_table_has_a_bit() {
        assert!(Processor::all().count() <= u128::BITS as usize);
    }
}
