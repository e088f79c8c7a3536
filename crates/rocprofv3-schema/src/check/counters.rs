//! Whether the counters exist, and fit.

use diagnostics::words::{counted, joined};
use diagnostics::{Diagnostics, Severity, Span};
use hwcounters::{Definitions, Table};
use hwtarget::Processor;
use indexmap::IndexMap;

use crate::counters::DEVICE;
use crate::{CounterFault, CounterGroup, CounterWord, Job, Options, rules};

/// Looking for near names is costly, and past this many they would not be read anyway.
const MOST_SUGGESTIONS: usize = 50;

pub(super) fn check<'a>(
    jobs: impl Iterator<Item = &'a Job>,
    options: &Options,
    out: &mut Diagnostics,
) {
    let processors = options.processors();
    let (mut first_group, mut suggestions) = (None, MOST_SUGGESTIONS);
    for job in jobs {
        let groups = job.counter_groups();
        // Text in a list's place has had its warning; its characters need none each.
        let is_misread = ["pmc", "pmc_groups"]
            .into_iter()
            .filter_map(|key| Some((key, job.get(key)?)))
            .any(|(key, value)| {
                value.as_str().is_some()
                    || (key == "pmc_groups"
                        && value
                            .as_list()
                            .is_some_and(|items| items.iter().any(|item| item.as_str().is_some())))
            });
        if groups.is_empty() || is_misread {
            continue;
        }
        first_group.get_or_insert_with(|| groups[0].span().clone());
        let words = || groups.iter().flat_map(|group| group.words());
        for word in
            words().filter(|word| word.to_string().contains(DEVICE) && word.device().is_none())
        {
            out.report(
                &rules::BAD_SETTING,
                word.span(),
                format!("`{word}` has no number after `{DEVICE}`"),
            )
            .set_help("give the GPU's index, as in `:device=0`");
        }

        let definitions = job.definitions(&options.counters);
        let mut missing = if processors.is_empty() {
            for group in &groups {
                warn_if_it_fits_nowhere(group, &definitions, out);
            }
            missing_everywhere(words(), &definitions)
        } else {
            check_on(job, &processors, options, out)
        };
        // Names from a file of extra counters that was not read cannot be told from slips.
        missing.retain(|_| job.extra_counters.is_some() || !job.is_true("extra_counters"));
        for (word, lacking) in missing {
            report_unknown(&word, &lacking, &definitions, suggestions > 0, out);
            suggestions = suggestions.saturating_sub(1);
        }
    }
    if let Some(at) = first_group {
        warn_of_missing_data(&at, &processors, &options.counters, out);
    }
}

fn missing_everywhere<'a>(
    words: impl Iterator<Item = &'a CounterWord>,
    definitions: &Definitions,
) -> Vec<(CounterWord, Vec<Processor>)> {
    let tables: Vec<Table<'_>> = definitions.tables().collect();
    words
        .filter(|word| !tables.iter().any(|table| table.contains(word.name())))
        .map(|word| (word.clone(), Vec::new()))
        .collect()
}

/// With no GPU named, a group is taken to be meant for those that have the most of its counters.
/// It is only a warning, since on any other GPU the rest are dropped, and it may then fit.
fn warn_if_it_fits_nowhere(group: &CounterGroup, definitions: &Definitions, out: &mut Diagnostics) {
    let known =
        |table: &Table<'_>| group.words().iter().filter(|word| table.contains(word.name())).count();
    let mut tables: Vec<Table<'_>> = definitions.tables().collect();
    let most = tables.iter().map(known).max().unwrap_or(0);
    tables.retain(|table| known(table) == most);

    // The newest GPU comes last, and serves as the example.
    let mut example = None;
    for table in tables {
        let Some(fault) = group.overflows(table).into_iter().next() else { return };
        example = Some((table.processor(), fault));
    }
    if let Some((processor, CounterFault::Overfull { block, used, slots, .. })) = example {
        let message = format!(
            "these counters fit on no GPU that has them: on {processor} they need {} of block {block}, but there are {slots}",
            counted(used, "slot")
        );
        out.report(&rules::OVERFULL_BLOCK, group.span(), message)
            .set_severity(Severity::Warning)
            .set_help(
                "rocprofv3 aborts the application; `rocprof-input passes --input` divides the job",
            );
    }
}

/// Reports overfull blocks, and returns the unknown words with the processors that lack them.
fn check_on(
    job: &Job,
    processors: &[Processor],
    options: &Options,
    out: &mut Diagnostics,
) -> Vec<(CounterWord, Vec<Processor>)> {
    let mut missing = IndexMap::new();
    let mut overfull = IndexMap::new();
    for &processor in processors {
        for fault in job.counter_faults(&options.counters, processor).unwrap_or_default() {
            match fault {
                CounterFault::Unknown { word } => missing
                    .entry((word.span().range(), word.to_string()))
                    .or_insert((word, Vec::new()))
                    .1
                    .push(processor),
                CounterFault::Overfull { group, block, used, slots, counters } => {
                    overfull
                        .entry((group.range(), block, used, slots))
                        .or_insert((group, counters, Vec::new()))
                        .2
                        .push(processor);
                }
            }
        }
    }
    for ((_, block, used, slots), (group, counters, on)) in overfull {
        let message = format!(
            "these counters need {} of block {block}, but there are {slots} on {}",
            counted(used, "slot"),
            joined(on, ", ")
        );
        out.report(&rules::OVERFULL_BLOCK, group, message).set_help(format!(
            "{} take them; `rocprof-input passes --input` divides the job",
            counters.join(", ")
        ));
    }
    missing.into_values().collect()
}

fn report_unknown(
    word: &CounterWord,
    lacking: &[Processor],
    definitions: &Definitions,
    may_suggest: bool,
    out: &mut Diagnostics,
) {
    let name = word.name();
    let message = match lacking {
        [] => format!("no known GPU has the counter `{name}`, so it is dropped"),
        _ => format!(
            "the counter `{name}` does not exist on {}, so it is dropped",
            joined(lacking, ", ")
        ),
    };
    let found = out.report(&rules::UNKNOWN_COUNTER, word.span(), message);
    if name.contains(char::is_whitespace) {
        found.set_help("it holds a non-breaking space, which separates nothing; type a blank");
    } else if let Some((stem, _)) = name.split_once('[') {
        found.set_help(format!(
            "rocprofv3 has no instance indices; `{stem}` collects every instance"
        ));
    } else if may_suggest {
        let tables = definitions
            .tables()
            .filter(|table| lacking.first().is_none_or(|first| *first == table.processor()));
        found.suggest(name, tables.flat_map(Table::names).collect::<indexmap::IndexSet<_>>());
    }
    found.or_help(
        "if your ROCm is newer than gfxspec's table, pass its definitions with --counter-defs",
    );
}

fn warn_of_missing_data(
    at: &Span,
    processors: &[Processor],
    definitions: &Definitions,
    out: &mut Diagnostics,
) {
    let with = |knows_slots: Option<bool>| {
        joined(
            processors.iter().filter(|&&processor| {
                definitions.table(processor).map(Table::knows_slots) == knows_slots
            }),
            ", ",
        )
    };
    let (without_data, without_slots) = (with(None), with(Some(false)));
    if !without_data.is_empty() {
        out.report(
            &rules::UNCHECKED_COUNTERS,
            at,
            format!(
                "there is no counter data for {without_data}, so counters are not checked for it"
            ),
        )
        .set_help("pass your ROCm's definitions with --counter-defs to have the names checked");
    }
    if !without_slots.is_empty() {
        out.report(&rules::UNCHECKED_COUNTERS, at, format!("the slots of {without_slots} are not known, so only the counters' names are checked"))
            .set_help("try the pass once on that GPU");
    }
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
