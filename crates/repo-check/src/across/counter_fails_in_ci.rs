//! `counter-fails-in-ci`: a counter that is missing, or does not fit, on a GPU that CI runs.

use gfxspec_diagnostics::{Diagnostics, Span};
use gfxspec_words::{counted, joined};
use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};
use rocprofv3_schema::{CounterFault, Options};

use super::Facts;
use crate::ci::Ci;
use crate::rules;

/// What is wrong at one place. Several GPUs may share it, and then share one finding.
#[derive(PartialEq, Eq, Hash)]
struct Problem {
    span: Span,
    text: String,
    help: &'static str,
}

/// What the family's own check has said, for any GPU or for those of `--arch`, is not repeated.
pub(super) fn check(facts: &Facts, ci: &Ci, options: &Options, out: &mut Diagnostics) {
    if facts.counter_jobs.is_empty() {
        return;
    }
    let already_checked = options.processors();
    // Without `--arch`, the family has reported the names that no GPU at all has.
    let mut reported = Vec::new();
    if already_checked.is_empty() {
        reported.extend(out.iter().map(|finding| finding.span().clone()));
    }

    let mut problems: IndexMap<Problem, IndexSet<Processor>> = IndexMap::new();
    for job in &facts.counter_jobs {
        for processor in ci.processors() {
            if already_checked.contains(&processor) {
                continue;
            }
            for fault in job.counter_faults(&options.counters(), processor).unwrap_or_default() {
                if let Some(problem) = describe(fault, &reported) {
                    problems.entry(problem).or_default().insert(processor);
                }
            }
        }
    }

    for (problem, processors) in problems {
        let message = format!("{} on {}, which CI runs", problem.text, joined(&processors, ", "));
        let found = out.report(&rules::COUNTER_FAILS_IN_CI, problem.span, message);
        found.set_help(problem.help);
        for processor in processors {
            if let Some(row) = ci.row_of(processor) {
                found.add_related(row.span(), format!("this row runs {processor}"));
            }
        }
    }
}

fn describe(fault: CounterFault, reported: &[Span]) -> Option<Problem> {
    match fault {
        CounterFault::Unknown { word, .. } if !reported.contains(word.span()) => Some(Problem {
            span: word.span().clone(),
            text: format!("the counter `{}` does not exist", word.name()),
            help: "it is dropped there; `rocprof-input counters` lists what that GPU has",
        }),
        CounterFault::Overfull { group, block, used, slots, .. } => Some(Problem {
            span: group,
            text: format!(
                "these counters need {} of block {block}, but there are {slots}",
                counted(used, "slot")
            ),
            help: "rocprofv3 aborts the application there; `rocprof-input passes` divides them",
        }),
        _ => None,
    }
}
