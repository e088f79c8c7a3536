//! Whether the counters exist, and fit.

use gfxspec_diagnostics::{Diagnostics, Severity, Span};
use gfxspec_words::{counted, joined};
use hwcounters::{CounterTable, Definitions};
use hwtarget::Processor;
use indexmap::IndexMap;

use super::counter_names::{self, Unknown};
use super::values::is_flat_list;
use crate::job::counters::DEVICE;
use crate::{CounterFault, CounterGroup, Job, Options, rules};

/// Looking for near names is costly, and past this many they would not be read anyway.
const MOST_SUGGESTIONS: usize = 50;

struct CounterCheck<'a> {
    /// The GPUs that were asked for, if any.
    processors: Vec<Processor>,
    /// The counters that every job knows.
    shared: Definitions,
    suggestions_left: usize,
    out: &'a mut Diagnostics,
}

/// A block that overflows in the same way on some processors.
struct Overfull {
    group: Span,
    counters: Vec<String>,
    processors: Vec<Processor>,
}

pub(super) fn check(jobs: &[&Job], options: &Options, out: &mut Diagnostics) {
    let mut check = CounterCheck {
        processors: options.processors(),
        shared: options.counters(),
        suggestions_left: MOST_SUGGESTIONS,
        out,
    };
    let mut is_first = true;
    for job in jobs {
        let groups = job.counter_groups();
        // Text in a list's place has had its warning; its characters need none each.
        if groups.is_empty() || has_text_for_a_list(job) {
            continue;
        }
        check.job(job, &groups);
        if is_first {
            check.report_missing_data(jobs, groups[0].span());
            is_first = false;
        }
    }
}

fn has_text_for_a_list(job: &Job) -> bool {
    job.text("pmc").is_some()
        || job.text("pmc_groups").is_some()
        || job.get("pmc_groups").is_some_and(is_flat_list)
}

impl CounterCheck<'_> {
    fn job(&mut self, job: &Job, groups: &[CounterGroup]) {
        for word in groups.iter().flat_map(CounterGroup::words) {
            if word.text().contains(DEVICE) && word.device().is_none() {
                let message = format!("`{word}` has no number after `{DEVICE}`");
                self.out
                    .report(&rules::BAD_SETTING, word.span(), message)
                    .set_help("give the GPU's index, as in `:device=0`");
            }
        }

        for group in groups {
            counter_names::report_obsolete(group, self.out);
        }

        let definitions = job.definitions(&self.shared);
        let unknown = if self.processors.is_empty() {
            self.on_any_gpu(groups, &definitions)
        } else {
            self.on_each_gpu(job)
        };
        // Names from a file of extra counters that was not read cannot be told from slips.
        if job.is_true("extra_counters") && job.extra_counters.is_none() {
            return;
        }
        for unknown in &unknown {
            unknown.report(&definitions, self.suggestions_left > 0, self.out);
            self.suggestions_left = self.suggestions_left.saturating_sub(1);
        }
    }

    /// Reports the groups that fit nowhere, and returns the words that no GPU has.
    fn on_any_gpu(&mut self, groups: &[CounterGroup], definitions: &Definitions) -> Vec<Unknown> {
        let tables: Vec<CounterTable<'_>> = definitions.tables().collect();
        let mut unknown = Vec::new();
        for group in groups {
            self.report_if_it_fits_nowhere(group, &tables);
            for word in group.words() {
                if !tables.iter().any(|table| table.contains(word.name())) {
                    unknown.push(Unknown { word: word.clone(), lacking: Vec::new() });
                }
            }
        }
        unknown
    }

    /// With no GPU named, a group is taken to be meant for those that have the most of its counters.
    /// It is only a warning, since on any other GPU the rest are dropped, and it may then fit.
    fn report_if_it_fits_nowhere(&mut self, group: &CounterGroup, tables: &[CounterTable<'_>]) {
        let most = tables.iter().map(|&table| known_words(group, table)).max().unwrap_or(0);
        // The newest GPU comes last, and serves as the example.
        let mut example = None;
        for &table in tables {
            if known_words(group, table) < most {
                continue;
            }
            let Some(fault) = group.overflows(table).into_iter().next() else { return };
            example = Some((table.processor(), fault));
        }
        let Some((processor, CounterFault::Overfull { block, used, slots, .. })) = example else {
            return;
        };
        let used = counted(used, "slot");
        let message = format!(
            "these counters fit on no GPU that has them: on {processor} they need {used} of block {block}, but there are {slots}"
        );
        let help =
            "rocprofv3 aborts the application; `rocprof-input passes --input` divides the job";
        self.out
            .report(&rules::OVERFULL_BLOCK, group.span(), message)
            .set_severity(Severity::Warning)
            .set_help(help);
    }

    /// Reports overfull blocks, and returns the unknown words. A fault that several processors
    /// share is one finding.
    fn on_each_gpu(&mut self, job: &Job) -> Vec<Unknown> {
        let mut unknown = IndexMap::new();
        let mut overfull = IndexMap::new();
        for &processor in &self.processors {
            for fault in job.counter_faults(&self.shared, processor).unwrap_or_default() {
                match fault {
                    CounterFault::Unknown { word } => {
                        let key = (word.span().range(), word.to_string());
                        let first = Unknown { word, lacking: Vec::new() };
                        unknown.entry(key).or_insert(first).lacking.push(processor);
                    }
                    CounterFault::Overfull { group, block, used, slots, counters } => {
                        let used = counted(used, "slot");
                        let problem =
                            format!("need {used} of block {block}, but there are {slots}");
                        let key = (group.range(), problem);
                        let first = Overfull { group, counters, processors: Vec::new() };
                        overfull.entry(key).or_insert(first).processors.push(processor);
                    }
                }
            }
        }
        for ((_, problem), fault) in overfull {
            let message = format!("these counters {problem} on {}", joined(fault.processors, ", "));
            let counters = fault.counters.join(", ");
            let help =
                format!("{counters} take them; `rocprof-input passes --input` divides the job");
            self.out.report(&rules::OVERFULL_BLOCK, fault.group, message).set_help(help);
        }
        unknown.into_values().collect()
    }

    fn report_missing_data(&mut self, jobs: &[&Job], at: &Span) {
        let mut without_data = Vec::new();
        let mut without_slots = Vec::new();
        for &processor in &self.processors {
            match self.shared.table(processor) {
                None if jobs
                    .iter()
                    .all(|job| job.defines_its_counters(&self.shared, processor)) => {}
                None => without_data.push(processor),
                Some(table) if !table.knows_slots() => without_slots.push(processor),
                Some(_) => {}
            }
        }
        if !without_data.is_empty() {
            let names = joined(&without_data, ", ");
            let message =
                format!("there is no counter data for {names}, so counters are not checked for it");
            self.out
                .report(&rules::UNCHECKED_COUNTERS, at, message)
                .set_help(hwcounters::help_without_table(&without_data));
        }
        if !without_slots.is_empty() {
            let names = joined(without_slots, ", ");
            let message = format!(
                "the slots of {names} are not known, so only the counters' names are checked"
            );
            self.out
                .report(&rules::UNCHECKED_COUNTERS, at, message)
                .set_help("try the pass once on that GPU");
        }
    }
}

fn known_words(group: &CounterGroup, table: CounterTable<'_>) -> usize {
    group.words().iter().filter(|word| table.contains(word.name())).count()
}

#[cfg(test)]
mod tests {
    use crate::{Options, Source};

    fn findings(counters: &str) -> Vec<String> {
        let source = Source::new("in.txt", format!("pmc: {counters}\n"));
        let (_, found) = crate::parse(&source, &Options::default()).into_parts();
        found.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_pass_that_fits_on_no_gpu_is_reported_without_naming_one() {
        let eight = "SQ_WAVES SQ_CYCLES SQ_BUSY_CYCLES SQ_INSTS SQ_INSTS_VALU SQ_INSTS_SALU SQ_INSTS_SMEM SQ_INSTS_LDS";
        assert_eq!(findings(eight), [""; 0]);
        let found = findings(&format!("{eight} SQ_INSTS_FLAT"));
        assert!(found[0].contains("warning[overfull-block]"), "{found:?}");
        assert!(found[0].contains("9 slots of block SQ, but there are 8"), "{found:?}");
    }

    #[test]
    fn a_non_breaking_space_joins_two_counters_into_an_unknown_one() {
        let found = findings("SQ_WAVES\u{a0}GRBM_COUNT");
        assert!(found[0].contains("[unknown-counter]") && found[0].contains("non-breaking"));
    }
}
