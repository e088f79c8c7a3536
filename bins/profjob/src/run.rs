//! `run`: carrying out a plan, with word of how it goes.

use gfxspec_cli::{Failure, Progress, Result, shell};
use gfxspec_words::{counted, joined};
use profiler_bench::{Database, Event, Outcome, Resumption, RunOptions, Runner, StartFailure};

use crate::args::Run;
use crate::plan::set_name;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub(crate) fn run(arguments: &Run) -> Result {
    let spec = arguments.planning.spec()?;
    let plan = arguments.planning.plan(&spec, std::env::current_exe()?.display().to_string())?;
    if plan.jobs().is_empty() {
        return gfxspec_cli::print("No job passes the filters, so nothing was run.\n");
    }
    let mut options = RunOptions::default();
    options.timeout = arguments.timeout;
    options.keep_going = arguments.keep_going;
    options.keep_data = arguments.keep_data;
    options.resume = arguments.resume;
    profiler_bench::interrupt_on_signals(&options.interrupt)?;
    let data_dir = plan.options().data_dir.clone();

    let runner = Runner::new(plan, options)?;
    let progress = Progress::of_steps();
    let mut database = Database::open(&arguments.sqlite3_database)?;
    let outcome = runner.run(&mut database, |event| show(event, &progress))?;
    drop(progress);
    if arguments.keep_data {
        gfxspec_cli::note(&format!("the files of the meter and the profiler are in {data_dir}"));
    }
    conclude(outcome, arguments)
}

fn show(event: Event<'_>, progress: &Progress) {
    match event {
        Event::Starting { start, done, total, .. } => {
            let job = start.job().job().title();
            let step =
                format!("{job}: {} {} {}", start.phase(), start.mode_name(), set_name(&start));
            progress.step(step.trim_end(), done, total);
        }
        Event::Failed(failure) => progress.suspend(|| gfxspec_cli::error(&describe(failure))),
        Event::Resumed(resumption) => tell_of(resumption),
        Event::LeftProcesses(start) => {
            let job = start.job().job().title();
            let message = format!(
                "job `{job}` leaves processes running when it exits; they are ended after each start, and are not measured"
            );
            progress.suspend(|| gfxspec_cli::warn(&message));
        }
        _ => {}
    }
}

fn tell_of(resumption: Resumption) {
    let message = match resumption {
        Resumption::TakenOver { from, same_jobs: 0, .. } => {
            format!(
                "every job has changed since the unfinished run {from}, so a new run starts over"
            )
        }
        Resumption::TakenOver { from, same_jobs, other_jobs, .. } => format!(
            "the plan has changed since the unfinished run {from}; a new run takes over the samples of {}, and starts over with {}",
            counted(same_jobs, "unchanged job"),
            counted(other_jobs, "other")
        ),
        Resumption::Finished => "the run of this plan is finished already".to_owned(),
        Resumption::Nothing => {
            "there is no unfinished run of this plan, so a new one starts".to_owned()
        }
        _ => return,
    };
    gfxspec_cli::note(&message);
}

fn describe(failure: &StartFailure) -> String {
    let StartFailure { job, argv, reason, output, .. } = failure;
    let output = if output.is_empty() {
        "  it printed nothing".to_owned()
    } else {
        joined(output.lines().map(|line| format!("  | {line}")), "\n")
    };
    format!("a start of job `{job}` gave no sample: {reason}\n  $ {}\n{output}", shell::line(argv))
}

fn conclude(outcome: Outcome, arguments: &Run) -> Result {
    let mut text = format!(
        "Stored {} in {} as run {}",
        counted(outcome.stored, "sample"),
        arguments.sqlite3_database.display(),
        outcome.run
    );
    if outcome.already_stored > 0 {
        text += &format!(", beside the {} that the run already had", outcome.already_stored);
    }
    if let Some(seed) = outcome.seed {
        text += &format!(", shuffled with --seed {seed}");
    }
    if outcome.was_interrupted {
        text += ". Interrupted; --resume takes the rest";
    } else if outcome.failed > 0 {
        let starts = counted(outcome.failed, "start");
        text += &format!(". {starts} failed; --resume takes what is missing");
    }
    // A closed pipe must not turn a failed run into a success.
    let printed = gfxspec_cli::print(text + ".\n");
    if outcome.was_interrupted {
        return Err(Failure::with_status(INTERRUPTED));
    }
    if outcome.failed > 0 {
        return Err(Failure::reported());
    }
    printed
}
