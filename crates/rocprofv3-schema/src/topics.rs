//! From a question to a ready input file. `data/topics.json` has the counters of each topic.

use std::sync::LazyLock;

use gfxspec_diagnostics::{Diagnostics, Source};
use gfxspec_words::joined;
use hwcounters::{CounterTable, SplitError};
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use yamldoc::Value;

use crate::{Options, Processor};

gfxspec_diagnostics::keywords! {
    /// What someone wants to know of an application.
    pub enum Topic: "topic" {
        /// How much it reads and writes.
        Memory = "memory",
        /// How often the caches have its data.
        Cache = "cache",
        /// How it uses shared memory.
        Lds = "lds",
        /// How full the GPU is.
        Occupancy = "occupancy",
        /// Which instructions it issues.
        Instructions = "instructions",
        /// How it uses the matrix cores.
        MatrixCores = "matrix-cores",
        /// When each kernel, copy and call runs. It takes no counter.
        Timeline = "timeline",
    }
}

/// Why there is no file.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TopicError {
    /// The GPUs have no counter of a topic in common.
    #[error("{}", lack(*topic, processors))]
    #[non_exhaustive]
    NoCounters {
        /// The topic.
        topic: Topic,
        /// The GPUs.
        processors: Vec<Processor>,
    },
    /// The counters cannot be divided.
    #[error(transparent)]
    Split(#[from] SplitError),
    /// The file would draw these findings, as it does for a filter that rocprofv3 misreads.
    #[error("rocprofv3 would not do what this file says")]
    Refused(#[source] Diagnostics),
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/topics.json")).expect("a built-in table")
});

/// Names, each with what it tells and how to read it.
type Explained = IndexMap<&'static str, &'static str>;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
struct Table {
    topics: IndexMap<&'static str, Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    about: &'static str,
    #[serde(default)]
    sets: Vec<Set>,
    #[serde(default)]
    traces: Explained,
}

/// Counters that are read against each other, so that a GPU gets all of them or none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
struct Set {
    counters: Explained,
    /// It only stands in for these.
    #[serde(default)]
    unless: Vec<&'static str>,
}

impl Topic {
    /// What it tells, in a few words.
    pub fn about(self) -> &'static str {
        self.row().about
    }

    /// Whether it takes counters, and not only traces.
    pub fn takes_counters(self) -> bool {
        !self.row().sets.is_empty()
    }

    fn row(self) -> &'static Row {
        &TABLE.topics[self.name()]
    }

    fn sets_on(self, tables: &[CounterTable<'_>]) -> Vec<&'static Set> {
        let can_count = |name: &str| {
            let fits =
                |table: &CounterTable<'_>| !table.usage([name]).iter().any(|one| one.is_overfull());
            !tables.is_empty() && tables.iter().all(|table| table.contains(name) && fits(table))
        };
        let mut sets = Vec::new();
        for set in &self.row().sets {
            let is_needless = set.unless.iter().any(|name| can_count(name));
            if !is_needless && set.counters.keys().all(|name| can_count(name)) {
                sets.push(set);
            }
        }
        sets
    }
}

fn lack(topic: Topic, processors: &[Processor]) -> String {
    match processors {
        [only] => format!("{only} has no counter for `{topic}`; choose another topic"),
        _ => format!(
            "{} have no counter for `{topic}` in common; make a file for each",
            joined(processors, ", ")
        ),
    }
}

/// The YAML of an input file for `topics`, in the fewest passes on each of `options`' GPUs that
/// has a table. Its comments say how to read each counter. `kernel` limits the counting.
pub fn input_for(
    topics: &[Topic],
    kernel: Option<&str>,
    options: &Options,
) -> Result<String, TopicError> {
    let topics: IndexSet<Topic> = topics.iter().copied().collect();
    let definitions = options.counters();
    let mut tables = Vec::new();
    tables.extend(options.processors().into_iter().filter_map(|one| definitions.table(one)));
    let mut sets = Vec::new();
    let mut traces = Explained::new();
    for &topic in &topics {
        let own = topic.sets_on(&tables);
        if topic.takes_counters() && own.is_empty() {
            return Err(TopicError::NoCounters { topic, processors: options.processors() });
        }
        sets.extend(own);
        traces.extend(&topic.row().traces);
    }

    let passes = passes(&sets, &tables)?;
    let mut text = heading(&topics, options, passes.len() + usize::from(!traces.is_empty()));
    if !traces.is_empty() {
        text += &tracing_job(&traces, !passes.is_empty());
    }
    for pass in &passes {
        text += &counting_job(pass, kernel);
    }

    let (_, mut found) =
        crate::parse(&Source::new("<new>.yaml", text.as_str()), options).into_parts();
    // A member of a family that has no table is the caller's to tell of.
    found.retain(|finding| finding.rule() != &crate::rules::UNCHECKED_COUNTERS);
    if found.is_empty() { Ok(text) } else { Err(TopicError::Refused(found)) }
}

/// The counters of a set share a pass, unless that would take one more.
fn passes(sets: &[&Set], tables: &[CounterTable<'_>]) -> Result<Vec<Explained>, SplitError> {
    let mut all = Explained::new();
    let mut groups = Vec::new();
    for set in sets {
        for (name, tells) in &set.counters {
            all.entry(name).or_insert(tells);
        }
        groups.push(set.counters.keys().copied().collect());
    }
    let names: Vec<&str> = all.keys().copied().collect();
    let mut split = hwcounters::split(tables, &names)?;
    if let Ok(together) = hwcounters::split_together(tables, &names, &groups)
        && together.passes.len() <= split.passes.len()
    {
        split = together;
    }
    let mut passes = Vec::new();
    for pass in split.passes {
        passes.push(pass.into_iter().map(|name| (name, all[name])).collect());
    }
    Ok(passes)
}

fn heading(topics: &IndexSet<Topic>, options: &Options, runs: usize) -> String {
    let mut text = format!("# For {}.\n", joined(options.processors(), ", "));
    for topic in topics {
        text += &format!("#   {topic}: {}\n", topic.about());
    }
    let times = if runs == 1 { "once".to_owned() } else { format!("{runs} times") };
    text + &format!(
        "# `rocprofv3 -i THIS_FILE.yaml -- ./app` starts the application {times}.\njobs:\n"
    )
}

fn tracing_job(traces: &Explained, has_company: bool) -> String {
    let mut text = "  - output_directory: profile\n".to_owned();
    text += "    output_format: [pftrace]  # for the Perfetto viewer\n";
    for (key, tells) in traces {
        text += &format!("    {key}: true  # {tells}\n");
    }
    if has_company {
        text +=
            "    # Counting runs kernels one at a time, so the timeline has a run of its own.\n";
        text += "    pmc: []  # without this key, rocprofv3 drops the job\n";
    }
    text
}

fn counting_job(counters: &Explained, kernel: Option<&str>) -> String {
    let mut text = "  - output_directory: profile\n    output_format: [csv]\n".to_owned();
    if let Some(kernel) = kernel {
        let entry = yamldoc::write::document(&Value::map([("kernel_include_regex", kernel)]));
        for line in entry.lines() {
            text += &format!("    {line}\n");
        }
    }
    text += "    pmc:\n";
    let width = counters.keys().map(|name| name.len()).max().unwrap_or(0);
    for (name, tells) in counters {
        text += &format!("      - {name:width$}  # {tells}\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use hwcounters::Definitions;

    use super::*;

    #[test]
    fn every_set_of_the_table_serves_some_gpu() {
        let definitions = Definitions::built_in();
        for &topic in Topic::ALL {
            for set in &topic.row().sets {
                let mut chosen = definitions.tables().flat_map(|table| topic.sets_on(&[table]));
                assert!(chosen.any(|one| std::ptr::eq(one, set)), "{:?}", set.counters);
            }
        }
    }
}
