//! Which GPUs a config is meant for.

use hwtarget::Processor;

pub(super) struct Gpus {
    /// By the caller, as with `--arch`.
    pub(super) asked: Vec<Processor>,
    /// By the config itself.
    pub(super) named: Vec<Processor>,
    /// By the config's marks.
    pub(super) skipped: Vec<Processor>,
}

impl Gpus {
    /// One `--arch` serves a whole tree, in which some configs are for other GPUs.
    pub(super) fn to_run_on(&self) -> Vec<Processor> {
        let mut processors = self.asked.clone();
        processors.retain(|processor| !self.skipped.contains(processor));
        if !self.named.is_empty() {
            processors.retain(|processor| self.named.contains(processor));
        }
        processors.sort();
        processors.dedup();
        processors
    }
}
