//! `merge`. Nothing is written unless every file can be merged.

mod report;
mod writing;

use std::path::{Path, PathBuf};

use gfxspec_cli::{Failure, Progress, Result};
use gfxspec_words::counted;
use tensile_library::files::{self, Fault, File};
use tensile_library::merge::{self, MergeError, Merging, Report};
use tensile_library::{Logic, Options, Row, Source};
use tensile_tune::stock::{Gate, Tally};

use crate::args::Merge;
use crate::input::Faults;
use crate::{results, stock};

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
    /// Of the new rows, against the baseline.
    gains: Tally,
    /// Whether it would be a new file, and none of its rows gains enough.
    is_left_out: bool,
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
    let gate = gate(arguments)?;

    let mut outcomes = Vec::new();
    let mut faults = Faults::default();
    let progress = Progress::new("Merging");
    let done_jobs = files::in_parallel(&jobs, |job| job.carry_out(merging, gate.as_ref()));
    for (done, outcome) in done_jobs.enumerate() {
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
    if gate.is_some() {
        warn_of_gains(&outcomes, arguments.min_gain);
    }
    outcomes.retain(|outcome| !outcome.is_left_out);
    if arguments.diff {
        return writing::print_diffs(&outcomes, &arguments.base);
    }
    let written = writing::write(&outcomes, arguments)?;
    report::print(&outcomes, written, arguments)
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

fn gate(arguments: &Merge) -> Result<Option<Gate>> {
    if arguments.baseline.is_empty() {
        return Ok(None);
    }
    let stock = stock::read(&arguments.baseline)?;
    let (results, faults) = results::read(&arguments.results)?;
    // The rows of a file that cannot be read would have no gain, and so be merged.
    faults.conclude()?;
    let gains = stock.gains(&results);
    stock::warn_if_nothing_compares(&gains);
    Ok(Some(Gate::new(gains, arguments.min_gain)))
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
    let pairs = files::pair(inputs)?;
    if !arguments.force
        && let Some((new, own)) = files::at_another_depth(&pairs)
    {
        return Err(Failure::input(format!(
            "{} would be added beside {}, not merged into it; name the folders that hold the two files, or pass --force",
            arguments.base.join(new).display(),
            arguments.base.join(own).display()
        )));
    }
    let mut jobs = Vec::new();
    for (path, files) in pairs {
        // What only the base has is where it belongs already, and may be gigabytes.
        if !changes_base(arguments) || files[1..].iter().any(Option::is_some) {
            jobs.push(Job { path, files });
        }
    }
    Ok(jobs)
}

impl Job {
    /// `None` if no file here is logic.
    fn carry_out(
        &self,
        merging: Merging,
        gate: Option<&Gate>,
    ) -> std::result::Result<Option<Outcome<'_>>, Refusal> {
        let is_alone = self.files.iter().flatten().count() == 1;
        let is_copied_whole = is_alone && (gate.is_none() || self.files[0].is_some());
        let options = if is_copied_whole { Options::SUMMARY } else { Options::QUERY };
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
        // Where BASE lacks the file, the first that has it is new too.
        let first_new = usize::from(has_logic[0]);
        let gains = gate.map(|gate| gate.tally(&inputs[first_new..])).unwrap_or_default();
        let mut outcome = Outcome {
            job: self,
            base: base.source().clone(),
            result: base.source().clone(),
            report: None,
            has_logic,
            gains,
            is_left_out: first_new == 0
                && gains.too_little > 0
                && gains.enough + gains.unknown == 0,
        };
        if outcome.is_left_out || (new.is_empty() && gains.too_little == 0) {
            return Ok(Some(outcome));
        }
        let takes = |from: usize, row: &Row| {
            let logic: &Logic = &inputs[from];
            from < first_new || gate.is_none_or(|gate| gate.passes(logic, row))
        };
        let merged = merge::merge_some(base, new, merging, &takes).map_err(Refusal::Merge)?;
        outcome.result = merged.logic.source().clone();
        if !new.is_empty() {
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

fn warn_of_gains(outcomes: &[Outcome<'_>], least: f64) {
    let too_little: usize = outcomes.iter().map(|outcome| outcome.gains.too_little).sum();
    if too_little > 0 {
        let rows = counted(too_little, "row");
        gfxspec_cli::warn(&format!(
            "left out {rows} with less than {least}% over the stock library"
        ));
    }
    for outcome in outcomes.iter().filter(|outcome| outcome.is_left_out) {
        let path = outcome.job.path.display();
        gfxspec_cli::warn(&format!("{path} has no row left, and is not copied"));
    }
    let unknown: usize = outcomes.iter().map(|outcome| outcome.gains.unknown).sum();
    if unknown > 0 {
        let rows = counted(unknown, "row");
        gfxspec_cli::warn(&format!(
            "took {rows} whose gain is not known; `tensile-logic results --baseline` shows which"
        ));
    }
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
