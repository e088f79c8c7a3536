//! `unchecked-counters`, for the GPUs of CI that have no counter data.

use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::joined;
use hwtarget::Processor;
use rocprofv3_schema::Options;
use rocprofv3_schema::rules::UNCHECKED_COUNTERS;

use super::Facts;
use crate::ci::Ci;

/// It is said once, at the matrix, and only if some document has counters to check.
pub(super) fn check(all: &[&Facts], ci: &Ci, options: &Options, out: &mut Diagnostics) {
    if !all.iter().any(|facts| facts.has_counters) {
        return;
    }
    let lacking: Vec<Processor> = ci
        .processors()
        .filter(|&processor| options.counters().table(processor).is_none())
        .collect();
    let Some(row) = lacking.first().and_then(|&first| ci.row_of(first)) else { return };
    let message = format!(
        "there is no counter data for {}, so counters are not checked for those CI jobs",
        joined(&lacking, ", ")
    );
    out.report(&UNCHECKED_COUNTERS, row.span(), message)
        .set_help(rocprofv3_schema::help_without_table(&lacking));
}
