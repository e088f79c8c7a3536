//! Migrating the 8-bit floats, whose letters came to mean other formats.
//!
//! `F8` was the FNUZ format of gfx942. It is now the OCP format, and gfx942's is `F8N`. An old
//! config is still valid, so only the GPUs that it is meant for tell whether it is still right.

use hwtarget::Processor;
use yamldoc::Node;

use super::Reader;
use super::gpus::Gpus;
use crate::upstream::Upstream;
use crate::{DataType, Options, dialect, rules};

/// What is known of the 8-bit floats that a config means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Float8 {
    /// It means what its letters mean to the version that it is read by.
    Settled,
    /// It may still mean the formats of gfx942.
    Doubtful,
    /// It is to run on gfx942, and so must mean that GPU's formats.
    Fnuz,
}

impl Float8 {
    pub(super) fn of(root: Node<'_>, upstream: &Upstream, gpus: &Gpus, options: &Options) -> Self {
        if !upstream.has_ocp_floats {
            return Self::Settled;
        }
        if let Some(known) = Self::by_marks(gpus).or_else(|| Self::by_gpus(gpus)) {
            return known;
        }
        // Nothing asks for the new letters here, unless the config names gfx942.
        let is_only_detected = options.pinned().is_none() && gpus.named.is_empty();
        if is_only_detected || dialect::uses_2026(root) { Self::Settled } else { Self::Doubtful }
    }

    /// Upstream's configs for gfx12 and gfx950 say so only by skipping the others.
    fn by_marks(gpus: &Gpus) -> Option<Self> {
        if !any_has_fnuz(&gpus.skipped) {
            return None;
        }
        let mut running = gpus.asked.clone();
        if running.is_empty() {
            running.extend(Processor::all().filter(|processor| !processor.is_retired()));
        }
        running.retain(|processor| !gpus.skipped.contains(processor));
        if !any_has_fnuz(&running) {
            return Some(Self::Settled);
        }
        if gpus.asked.iter().any(|processor| gpus.skipped.contains(processor)) {
            return Some(Self::Doubtful);
        }
        None
    }

    fn by_gpus(gpus: &Gpus) -> Option<Self> {
        let Gpus { asked, named, .. } = gpus;
        if !named.is_empty() {
            if !asked.is_empty() && any_has_fnuz(named) != any_has_fnuz(asked) {
                return Some(Self::Doubtful);
            }
            if !any_has_fnuz(named) {
                return Some(Self::Settled);
            }
        }
        if asked.is_empty() {
            None
        } else if asked.iter().all(|processor| processor.has_fnuz_floats()) {
            Some(Self::Fnuz)
        } else if any_has_fnuz(asked) {
            Some(Self::Doubtful)
        } else {
            Some(Self::Settled)
        }
    }
}

fn any_has_fnuz(processors: &[Processor]) -> bool {
    processors.iter().any(|processor| processor.has_fnuz_floats())
}

impl Reader<'_> {
    pub(super) fn warn_of_changed_meaning(&mut self, node: Node<'_>, element: &DataType) {
        if self.float8 == Float8::Settled {
            return;
        }
        // The numbers of the types stayed with the formats of gfx942.
        let Some(word) = node.as_str() else { return };
        let Some(fnuz) = self.table.spelt(&format!("{element}N")) else { return };
        let message =
            format!("`{word}` was gfx942's 8-bit format in 2024, and is the OCP format in 2026");
        let found = self.out.report(&rules::CHANGED_DATA_TYPE, node, message);
        if self.float8 == Float8::Fnuz {
            found.set_help(format!("write `{fnuz}`")).set_fix(node.rewriting(fnuz.letters()));
        } else {
            found.set_help(format!(
                "for gfx942 write `{fnuz}`; \
                 `--arch` and the config's own architecture say which GPU is meant"
            ));
        }
    }
}
