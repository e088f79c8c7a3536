//! `untested-architecture`: a Tensile config for a GPU that CI lacks.

use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::joined;
use hwtarget::Processor;

use super::Facts;
use crate::ci::Ci;
use crate::rules;

pub(super) fn check(facts: &Facts, ci: &Ci, out: &mut Diagnostics) {
    for target in &facts.architectures {
        if target.processors().into_iter().any(|processor| is_built(ci, processor)) {
            continue;
        }
        let message = format!("this config is for {target}, which no row of the CI matrix has");
        let found = out.report(&rules::UNTESTED_ARCHITECTURE, target, message);
        if let Some(first) = ci.rows().next() {
            let label = format!("the rows have {}", joined(ci.processors(), ", "));
            found.add_related(first.span(), label);
        }
        found.set_help("add a row for it, or retire the config");
    }
}

/// A row runs on one GPU, but is built for a whole family, whose other members count here.
fn is_built(ci: &Ci, processor: Processor) -> bool {
    ci.row_of(processor).is_some() || ci.rows().any(|row| row.processors().contains(&processor))
}
