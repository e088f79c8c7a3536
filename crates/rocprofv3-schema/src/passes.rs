//! Dividing the jobs of an input until their counters fit.

use gfxspec_diagnostics::{Checked, Diagnostics, Source};
use gfxspec_words::all_of;
use hwcounters::{CounterTable, Definitions, SplitError};
use hwtarget::Processor;
use yamldoc::Value;

use crate::{CounterGroup, CounterWord, Format, Input, Job, Options, rules};

/// Why an input could not be divided.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DivideError {
    /// The counters cannot be split.
    #[error(transparent)]
    Split(#[from] SplitError),
    /// Counters that are to share a pass are not all in one list of the file.
    #[error("no list of the file has all of {}; move them into one first", all_of(.0))]
    NotInOneList(Vec<String>),
    /// The result has these errors, since several jobs fall under more rules than one does.
    #[error("the counters can be divided, but rocprofv3 would refuse the result")]
    Refused(#[source] Diagnostics),
}

/// Reads an input that is to be [divided](Input::divided), so that counters which do not fit are
/// no finding. As for [`load`](crate::load), `extra_counters` are found from the working folder.
pub fn parse_for_dividing(source: &Source, options: &Options) -> Checked<Input> {
    let mut for_any_gpu = options.clone();
    for_any_gpu.architectures.clear();
    let checked = crate::parse_with(source, &for_any_gpu, |path| Source::read(path));
    let (input, mut found) = checked.into_parts();
    found.retain(|finding| finding.rule() != &rules::OVERFULL_BLOCK);
    Checked::new(input, found)
}

impl Input {
    /// The same input, with each job whose `pmc` does not fit on all of the options' GPUs divided
    /// into jobs that do. Their other settings stay. Overfull `pmc_groups` become more groups.
    ///
    /// The result is written as `format` and read back, to be sure that rocprofv3 takes it.
    pub fn divided(&self, format: Format, options: &Options) -> Result<Self, DivideError> {
        self.divided_keeping(&[], format, options)
    }

    /// The same, with the counters of each of `together` left in one pass.
    pub fn divided_keeping(
        &self,
        together: &[Vec<&str>],
        format: Format,
        options: &Options,
    ) -> Result<Self, DivideError> {
        let lists: Vec<CounterGroup> = self.jobs.iter().flat_map(Job::counter_groups).collect();
        for names in together {
            if !lists.iter().any(|list| has_all(list, names)) {
                let names = names.iter().map(|&name| name.to_owned()).collect();
                return Err(DivideError::NotInOneList(names));
            }
        }
        let definitions = options.counters();
        let processors = options.processors();
        let mut jobs = Vec::new();
        for job in &self.jobs {
            jobs.extend(divide_job(job, together, &definitions, &processors)?);
        }
        let divided = Self { jobs, version: self.version, format: self.format };

        let written =
            Source::new(format!("<result>.{}", format.extension()), divided.write(format));
        let checked = crate::parse_with(&written, options, |path| Source::read(path));
        let (_, mut found) = checked.into_parts();
        found.retain(|finding| finding.is_error());
        if !found.is_empty() {
            return Err(DivideError::Refused(found));
        }
        Ok(divided)
    }

    /// Whether the jobs' `extra_counters` files define, for a processor, all that the jobs count.
    /// They can then be divided for it, even if it has no table.
    pub fn defines_its_counters(&self, shared: &Definitions, processor: Processor) -> bool {
        self.runs().iter().all(|run| run.job().defines_its_counters(shared, processor))
    }

    /// How many lists of counters its jobs have in all.
    pub fn counter_group_count(&self) -> usize {
        self.jobs.iter().map(|job| job.counter_groups().len()).sum()
    }
}

/// The job, or as many copies as its counters need.
fn divide_job(
    job: &Job,
    together: &[Vec<&str>],
    shared: &Definitions,
    processors: &[Processor],
) -> Result<Vec<Job>, SplitError> {
    let definitions = job.definitions(shared);
    let groups = job.counter_groups();
    let mut tables = Vec::new();
    for &processor in processors {
        let Some(table) = definitions.table(processor) else { continue };
        // Extra counters alone will do for a processor only if the job asks for nothing else.
        let has_data = shared.table(processor).is_some();
        if has_data || job.defines_its_counters(shared, processor) {
            tables.push(table);
        }
    }
    if groups.iter().all(|group| fits(group, &tables)) {
        return Ok(vec![job.clone()]);
    }

    let mut passes = Vec::new();
    for group in &groups {
        if fits(group, &tables) {
            passes.push(Value::list(group.words().iter().map(CounterWord::text)));
        } else {
            passes.extend(divide_group(group, together, &tables)?);
        }
    }
    // Groups take turns within one run, and so do the groups that they become.
    if !job.is_true("pmc") {
        return Ok(vec![job.clone().with("pmc_groups", Value::List(passes))]);
    }
    if groups.len() > 1 {
        return Ok(vec![job.clone().with("pmc", Value::List(passes))]);
    }
    Ok(passes.into_iter().map(|pass| job.clone().with("pmc", pass)).collect())
}

fn has_all(group: &CounterGroup, names: &[&str]) -> bool {
    names.iter().all(|&name| group.words().iter().any(|word| word.name() == name))
}

fn fits(group: &CounterGroup, tables: &[CounterTable<'_>]) -> bool {
    // Where the slots are unknown nothing can be said to fit, and splitting then says why.
    tables.iter().all(|&table| table.knows_slots() && group.overflows(table).is_empty())
}

/// The group as lists of words that fit on all of `tables`.
fn divide_group(
    group: &CounterGroup,
    together: &[Vec<&str>],
    tables: &[CounterTable<'_>],
) -> Result<Vec<Value>, SplitError> {
    let mut known = Vec::new();
    for word in group.words() {
        if tables.iter().any(|table| table.contains(word.name())) {
            known.push(word.name());
        }
    }
    let mut own = together.to_vec();
    own.retain(|names| has_all(group, names));
    let split = hwcounters::split_together(tables, &known, &own)?;

    let mut passes = vec![Vec::new(); split.passes.len().max(1)];
    for word in group.words() {
        // A word that no table knows takes no slot, and stays in the first pass.
        let pass = split.passes.iter().position(|names| names.contains(&word.name())).unwrap_or(0);
        passes[pass].push(word.text());
    }
    Ok(passes.into_iter().map(Value::list).collect())
}
