//! Counters on the GPUs that CI runs.

use std::sync::atomic::Ordering;

use diagnostics::words::{counted, joined};
use diagnostics::{Diagnostics, Span};
use hwtarget::Processor;
use indexmap::IndexMap;
use rocprofv3_schema::{CounterFault, Job, Options};

use super::Ci;
use crate::rules;

impl Ci {
    /// What the family's own check has said, for any GPU or for those of `--arch`, is not repeated.
    pub(crate) fn check_counters<'a>(
        &self,
        jobs: impl Iterator<Item = &'a Job>,
        options: &Options,
        out: &mut Diagnostics,
    ) {
        let already_checked = options.processors();
        let reported: Vec<Span> = out
            .iter()
            .filter(|_| already_checked.is_empty())
            .map(|finding| finding.span().clone())
            .collect();
        let mut faults: IndexMap<_, (Span, &str, Vec<Processor>)> = IndexMap::new();
        for job in jobs.filter(|job| !job.counter_groups().is_empty()) {
            self.has_met_counters.store(true, Ordering::Relaxed);
            for &processor in
                self.processors.keys().filter(|processor| !already_checked.contains(processor))
            {
                for fault in job.counter_faults(&options.counters(), processor).unwrap_or_default()
                {
                    let (span, problem, help) = match fault {
                        CounterFault::Unknown { word, .. } if !reported.contains(word.span()) => (
                            word.span().clone(),
                            format!("the counter `{}` does not exist", word.name()),
                            "it is dropped there; `rocprof-input counters` lists what that GPU has",
                        ),
                        CounterFault::Overfull { group, block, used, slots, .. } => {
                            let problem = format!(
                                "these counters need {} of block {block}, but there are {slots}",
                                counted(used, "slot")
                            );
                            (
                                group,
                                problem,
                                "rocprofv3 aborts the application there; `rocprof-input passes` divides them",
                            )
                        }
                        _ => continue,
                    };
                    let (.., processors) =
                        faults.entry((span.range(), problem)).or_insert((span, help, Vec::new()));
                    processors.extend((!processors.contains(&processor)).then_some(processor));
                }
            }
        }
        for ((_, problem), (span, help, processors)) in faults {
            let found = out
                .report(
                    &rules::COUNTER_FAILS_IN_CI,
                    span,
                    format!("{problem} on {}, which CI runs", joined(&processors, ", ")),
                )
                .set_help(help);
            for (processor, row) in processors
                .into_iter()
                .filter_map(|processor| Some((processor, self.row_of(processor)?)))
            {
                found.add_related(row.span(), format!("this row runs {processor}"));
            }
        }
    }

    /// Says once, at the matrix, for which of its GPUs counters could not be checked.
    pub(crate) fn report_missing_data(&self, options: &Options, out: &mut Diagnostics) {
        let lacking: Vec<Processor> = self
            .processors
            .keys()
            .copied()
            .filter(|&processor| options.counters().table(processor).is_none())
            .collect();
        if let Some(row) = lacking
            .first()
            .and_then(|&first| self.row_of(first))
            .filter(|_| self.has_met_counters.swap(false, Ordering::Relaxed))
        {
            let message = format!(
                "there is no counter data for {}, so counters are not checked for those CI jobs",
                joined(lacking, ", ")
            );
            out.report(&rocprofv3_schema::rules::UNCHECKED_COUNTERS, row.span(), message).set_help(
                "pass your ROCm's definitions with --counter-defs to have the names checked",
            );
        }
    }
}
