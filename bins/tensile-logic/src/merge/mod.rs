//! `merge`. Nothing is written unless every file can be merged.

mod report;
mod writing;

use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, Progress, Result};
use gfxspec_words::counted;
use tensile_library::files::{self, Fault, File};
use tensile_library::merge::{self, MergeError, Merging, Report};
use tensile_library::{Options, Source};

use crate::args::Merge;
use crate::input::Faults;

/// The files that the inputs have at one path.
struct Job {
    /// From their folders. For files, the base's own path.
    path: PathBuf,
    /// By input.
    files: Vec<Option<File>>,
}

/// One file of the result.
struct Outcome<'a> {
    job: &'a Job,
    /// The first of its inputs.
    base: Source,
    result: Source,
    /// `None` if only one input has it.
    report: Option<Report>,
    /// By input, whether it has logic at this path.
    has_logic: Vec<bool>,
}

enum Refusal {
    Fault(Fault),
    Merge(MergeError),
}

pub(crate) fn run(arguments: &Merge) -> Result {
    let inputs: Vec<PathBuf> =
        [&arguments.base].into_iter().chain(&arguments.new).cloned().collect();
    let jobs = jobs(&inputs, arguments)?;
    let merging = merging(arguments);

    let mut outcomes = Vec::new();
    let mut faults = Faults::default();
    let progress = Progress::new("Merging");
    for (done, outcome) in files::in_parallel(&jobs, |job| job.carry_out(merging)).enumerate() {
        match outcome {
            Ok(outcome) => outcomes.extend(outcome),
            Err(Refusal::Fault(fault)) => progress.suspend(|| faults.add(fault)),
            Err(Refusal::Merge(error)) => {
                progress.suspend(|| faults.add_failure(Failure::input(error), 1))
            }
        }
        progress.update(done as u64 + 1, jobs.len() as u64);
    }
    drop(progress);
    faults.conclude()?;
    refuse_inputs_without_logic(&inputs, &outcomes, arguments)?;

    for outcome in &outcomes {
        warn(outcome);
    }
    if arguments.diff {
        return writing::print_diffs(&outcomes, &arguments.base);
    }
    let written = writing::write(&outcomes, arguments)?;
    report::print(&outcomes, written, arguments.format)
}

fn merging(arguments: &Merge) -> Merging {
    let mut merging = Merging::default();
    merging.keep_faster = arguments.keep_faster;
    merging.tidy = arguments.tidy;
    merging.no_trim = arguments.no_trim;
    merging.solution_tags = arguments.solution_tags;
    merging.zero_efficiency = arguments.zero_efficiency;
    merging.force = arguments.force;
    merging
}

fn changes_base(arguments: &Merge) -> bool {
    arguments.in_place || arguments.diff
}

fn jobs(inputs: &[PathBuf], arguments: &Merge) -> Result<Vec<Job>> {
    files::ensure_present(inputs)?;
    let folders = inputs.iter().filter(|input| input.is_dir()).count();
    if folders == 0 {
        let files = inputs.iter().map(|input| Some(File::named(input))).collect();
        return Ok(vec![Job { path: arguments.base.clone(), files }]);
    }
    if folders < inputs.len() {
        return Err(Failure::usage("the inputs must be all files or all folders"));
    }
    if arguments.out.as_deref() == Some(Path::new("-")) {
        return Err(Failure::usage(
            "folders cannot be printed; give `--out` a folder, or use `--diff`",
        ));
    }
    let mut jobs = Vec::new();
    for (path, files) in files::pair(inputs)? {
        // What only the base has is where it belongs already, and may be gigabytes.
        if !changes_base(arguments) || files[1..].iter().any(Option::is_some) {
            jobs.push(Job { path, files });
        }
    }
    Ok(jobs)
}

impl Job {
    /// `None` if no file here is logic.
    fn carry_out(&self, merging: Merging) -> std::result::Result<Option<Outcome<'_>>, Refusal> {
        let is_alone = self.files.iter().flatten().count() == 1;
        let options = if is_alone { Options::SUMMARY } else { Options::QUERY };
        let mut inputs = Vec::new();
        let mut has_logic = Vec::new();
        for file in &self.files {
            // A file in the place of another input's logic must be logic too. It may be empty.
            let file = file
                .as_ref()
                .map(|file| if is_alone { file.clone() } else { File::named(file.path()) });
            let logic =
                file.map(|file| file.read(&options)).transpose().map_err(Refusal::Fault)?.flatten();
            has_logic.push(logic.is_some());
            inputs.extend(logic);
        }
        let Some((base, new)) = inputs.split_first() else { return Ok(None) };
        let source = base.source();
        let mut outcome = Outcome {
            job: self,
            base: source.clone(),
            result: source.clone(),
            report: None,
            has_logic,
        };
        if !new.is_empty() {
            let merged = merge::merge(base, new, merging).map_err(Refusal::Merge)?;
            outcome.result = merged.logic.source().clone();
            outcome.report = Some(merged.report);
        }
        Ok(Some(outcome))
    }
}

/// A shard whose run failed leaves an empty folder, and its sizes would be missing without a word.
fn refuse_inputs_without_logic(
    inputs: &[PathBuf],
    outcomes: &[Outcome<'_>],
    arguments: &Merge,
) -> Result {
    let mut faults = Faults::default();
    for (number, input) in inputs.iter().enumerate() {
        let may_lack_it = number == 0 && changes_base(arguments);
        if !may_lack_it && !outcomes.iter().any(|outcome| outcome.has_logic[number]) {
            let message = format!(
                "{} has no library logic; run that part again, or leave it out",
                input.display()
            );
            faults.add_failure(Failure::input(message), 1);
        }
    }
    faults.conclude()
}

fn warn(outcome: &Outcome<'_>) {
    let Some(report) = &outcome.report else { return };
    let path = outcome.job.path.display();
    for mismatch in &report.forced {
        gfxspec_cli::warn(&mismatch.to_string());
    }
    if report.slower > 0 {
        let rows = counted(report.slower, "row");
        gfxspec_cli::warn(&format!(
            "{path}: {rows} replaced by a slower one; --keep-faster keeps those, if the units agree"
        ));
    }
    let trimmed = report.trimmed_from_base + report.trimmed_from_new;
    if trimmed > 0 {
        let rows = counted(trimmed, "row");
        gfxspec_cli::warn(&format!(
            "{path}: dropped {rows} whose size another has, but for its leading dimensions; --no-trim keeps those"
        ));
    }
}
