//! `plan`, and the planning that `run` starts with.

use cli_common::{Failure, Page, Result, RowFormat, Table, shell};
use diagnostics::words::{counted, grouped};
use profiler_job::{Options, Piece, Plan, PlanOptions, Spec, Start};

use crate::args::Planning;

impl Planning {
    pub(crate) fn spec(&self) -> Result<Spec> {
        let mut options = Options::default();
        options.rocprofv3.version = settings::for_path(&self.file)?
            .rocprofv3_version(self.rocprofv3_version)?
            .unwrap_or_default();
        options.rocprofv3.architectures.clone_from(&self.arch);
        cli_common::accept(profiler_job::parse(&cli_common::read_source(&self.file)?, &options))
    }

    /// `own_name` is how this program is started again, as the meter.
    pub(crate) fn plan<'a>(&self, spec: &'a Spec, own_name: String) -> Result<Plan<'a>> {
        let mut options = PlanOptions::default();
        (options.iterations, options.warmups) = (self.num_iterations, self.num_warmup_iterations);
        (options.names, options.groups) = (self.filter_name.clone(), self.filter_group.clone());
        (options.modes, options.sets) =
            (self.filter_benchmark.clone(), self.filter_rocprofv3.clone());
        options.last_set_only = self.last_set_only;
        options.shuffle =
            self.shuffle.then(|| self.seed.unwrap_or_else(|| fastrand::u32(..).into()));
        options.data_dir = self.data_dir.clone().unwrap_or(options.data_dir);
        options.meter =
            self.timem.clone().map_or(vec![own_name, "meter".to_owned()], |timem| vec![timem]);
        options.rocprofv3.clone_from(&self.rocprofv3);
        let text = |raw: std::ffi::OsString| raw.to_string_lossy().into_owned();
        options.parent_environment =
            std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect();
        Plan::new(spec, options).map_err(|found| Failure::findings(&found))
    }
}

pub(crate) fn print(planning: &Planning, format: RowFormat) -> Result {
    let spec = planning.spec()?;
    let plan = planning.plan(&spec, env!("CARGO_BIN_NAME").to_owned())?;
    if let Some(seed) = plan.options().shuffle.filter(|_| planning.seed.is_none()) {
        cli_common::note(&format!("shuffled with --seed {seed}"));
    }
    cli_common::print_rows(format, plan.starts(), || page(&plan))
}

fn page(plan: &Plan<'_>) -> Page {
    let mut page = Page::new();
    for planned in plan.jobs() {
        let job = planned.job();
        let starts = plan.kinds_of_start(planned);
        let mut table = Table::new(["", "phase", "mode", "set", "starts"]).right_aligned(&[0, 4]);
        for (number, (start, count)) in (1..).zip(&starts) {
            table.row([
                number.to_string(),
                start.phase().to_string(),
                start.mode_name().to_owned(),
                set_name(start),
                grouped(count),
            ]);
        }
        page.heading(format!(
            "{}: {}",
            job.title(),
            shell::line(&[job.launcher(), job.command()].concat())
        ));
        page.table(table).gap();
        // Left to rocprofv3, the folder would be open to all, with the whole environment in it.
        page.command(&format!("mkdir -p -m 700 -- {}", shell::quoted(&plan.options().data_dir)));
        for (number, (start, _)) in (1..).zip(&starts) {
            page.command(&format!("{}  # {number}", pasteable(start)));
        }
    }
    page.heading(format!(
        "Total: {}, {}",
        counted(plan.jobs().len(), "job"),
        counted(plan.start_count(), "start")
    ));
    page
}

pub(crate) fn set_name(start: &Start<'_>) -> String {
    let set = start.variant().and_then(|variant| variant.set);
    set.map(|set| set.label().map_or_else(|| shell::line(set.arguments()), str::to_owned))
        .unwrap_or_default()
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
