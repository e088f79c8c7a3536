//! `plan`: every program start, without starting any.

use gfxspec_cli::{Page, Result, RowFormat, Table, shell};
use gfxspec_words::{counted, grouped};
use profiler_job::{KindOfStart, Piece, Plan, Start};

use crate::args::Planning;

pub(crate) fn run(planning: &Planning, format: RowFormat) -> Result {
    let spec = planning.spec()?;
    let plan = planning.plan(&spec, env!("CARGO_PKG_NAME").to_owned())?;
    if planning.seed.is_none()
        && let Some(seed) = plan.options().shuffle
    {
        gfxspec_cli::note(&format!("shuffled with --seed {seed}"));
    }
    gfxspec_cli::print_rows(format, plan.starts(), || page(&plan))
}

fn page(plan: &Plan<'_>) -> Page {
    let mut page = Page::new();
    for planned in plan.jobs() {
        let job = planned.job();
        let kinds = plan.kinds_of_start(planned);
        let command = shell::line(&[job.launcher(), job.command()].concat());
        page.heading(format!("{}: {command}", job.title()));
        page.table(table(&kinds)).gap();
        // Left to rocprofv3, the folder would be open to all, with the whole environment in it.
        page.command(&format!("mkdir -p -m 700 -- {}", shell::quoted(&plan.options().data_dir)));
        for (index, kind) in kinds.iter().enumerate() {
            page.command(&format!("{}  # {}", pasteable(&kind.first), index + 1));
        }
    }
    let jobs = counted(plan.jobs().len(), "job");
    let starts = counted(plan.start_count(), "start");
    page.heading(format!("Total: {jobs}, {starts}"));
    page
}

fn table(kinds: &[KindOfStart<'_>]) -> Table {
    let mut table = Table::new(["", "phase", "mode", "set", "starts"]).right_aligned(&[0, 4]);
    for (index, kind) in kinds.iter().enumerate() {
        table.row([
            (index + 1).to_string(),
            kind.first.phase().to_string(),
            kind.first.mode_name().to_owned(),
            set_name(&kind.first),
            grouped(kind.count),
        ]);
    }
    table
}

/// The label of a start's set, or else its flags.
pub(crate) fn set_name(start: &Start<'_>) -> String {
    let Some(set) = start.variant().and_then(|variant| variant.set) else { return String::new() };
    match set.label() {
        Some(label) => label.to_owned(),
        None => shell::line(set.arguments()),
    }
}

/// With `env` in front where the job changes the environment, and 0 for the runner's process id.
fn pasteable(start: &Start<'_>) -> String {
    let environment = start.job().environment();
    let mut words = Vec::new();
    for name in environment.unset() {
        words.push(format!("-u {}", shell::quoted(name)));
    }
    for (name, pieces) in environment.variables_as_written() {
        words.push(assignment(name, pieces));
    }
    if !words.is_empty() {
        words.insert(0, "env".to_owned());
    }
    words.push(shell::line(&start.argv("0")));
    words.join(" ")
}

/// An inherited value may be a token, so the shell that the line is pasted into fills it in.
fn assignment(name: &str, pieces: &[Piece]) -> String {
    let mut word = shell::quoted(&format!("{name}=")).into_owned();
    let is_shell_name = !name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    for piece in pieces {
        word += &match piece {
            Piece::Text(text) => shell::quoted(text).into_owned(),
            Piece::Inherited if is_shell_name => format!("\"${name}\""),
            Piece::Inherited => format!("\"$(printenv -- {})\"", shell::quoted(name)),
        };
    }
    word
}
