//! `rocprof-input`: what rocprofv3 will do with an input file, and whether its counters fit.

mod args;
mod counters;
mod passes;
mod show;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use cli_common::{Failure, Page, ReportFormat, Result, shell};
use diagnostics::{Checked, Source};
use rocprofv3_schema::{Input, Options, Run};
use serde::Serialize;

use args::{Cli, Command, CounterDefs, File, Reading};

fn main() -> ExitCode {
    cli_common::run(|cli: Cli| match cli.command {
        Command::Show { file, format } => show::run(&file, format),
        Command::Env { file, format } => environment(&cli_common::accept(file.read()?)?, format),
        Command::Lines { file, format, application } => {
            commands(&cli_common::accept(file.read()?)?, &application, format)
        }
        Command::Convert { file, to } => {
            // Only the list of jobs has to be readable: mending it may be why it is converted.
            let (input, found) = file.read()?.into_parts();
            cli_common::print_findings(&found);
            cli_common::print(input.ok_or_else(Failure::reported)?.write(to.into()))
        }
        Command::Passes(arguments) => passes::run(&arguments),
        Command::Counters(arguments) => counters::run(&arguments),
    })
}

fn environment(input: &Input, format: ReportFormat) -> Result {
    #[derive(Serialize)]
    struct JobEnvironment {
        index: usize,
        env: BTreeMap<&'static str, String>,
    }
    let jobs: Vec<_> = input
        .runs()
        .iter()
        .map(|run| JobEnvironment { index: run.index(), env: run.environment() })
        .collect();
    let script = jobs.iter().map(|job| {
        let lines =
            job.env.iter().map(|(name, value)| format!("{name}={}\n", shell::quoted(value)));
        format!("# job {}\n{}", job.index, lines.collect::<String>())
    });
    let script = diagnostics::words::joined(script, "\n");
    cli_common::print_report(format, &BTreeMap::from([("jobs", &jobs)]), || Page::of_code(&script))
}

fn commands(input: &Input, application: &[String], format: ReportFormat) -> Result {
    #[derive(Serialize)]
    struct JobCommand {
        index: usize,
        argv: Vec<String>,
    }
    let command = |run: &Run<'_>| {
        run.command(application)
            .map(|argv| JobCommand { index: run.index(), argv })
            .map_err(Failure::input)
    };
    let commands = input.runs().iter().map(command).collect::<Result<Vec<_>>>()?;
    let script: String = commands.iter().map(|command| shell::line(&command.argv) + "\n").collect();
    cli_common::print_report(format, &BTreeMap::from([("commands", &commands)]), || {
        Page::of_code(&script)
    })
}

impl File {
    fn read(&self) -> Result<Checked<Input>> {
        read(&self.path, &self.options()?)
    }

    fn options(&self) -> Result<Options> {
        let mut options = self.reading.options(&self.path)?;
        options.architectures.clone_from(&self.arch);
        Ok(options)
    }
}

fn read(path: &Path, options: &Options) -> Result<Checked<Input>> {
    Ok(parse(&cli_common::read_source(path)?, options))
}

fn parse(source: &Source, options: &Options) -> Checked<Input> {
    rocprofv3_schema::parse_with(source, options, |path| Source::read(path))
}

impl Reading {
    /// How to read the input at `path`: by its settings, overridden by the flags.
    fn options(&self, path: &Path) -> Result<Options> {
        let settings = settings::for_path(path)?;
        let mut options = Options::default();
        options.version = settings.rocprofv3_version(self.rocprofv3_version)?.unwrap_or_default();
        options.defines = settings.defines_with(&self.defines);
        options.counters = self.counter_defs.load()?;
        Ok(options)
    }
}

impl CounterDefs {
    fn load(&self) -> Result<hwcounters::Definitions> {
        let mut definitions = hwcounters::Definitions::built_in();
        for path in &self.counter_defs {
            cli_common::refuse_errors(definitions.add(&cli_common::read_source(path)?))?;
        }
        Ok(definitions)
    }
}
