//! The frame of every binary: arguments in, exit status out.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, ColorChoice, Command, Parser, value_parser};
use clap_complete::Shell;
use gfxspec_diagnostics::{Diagnostics, Keyword};

use crate::{invocation, man_pages, query, style, subcommand};

/// The result of a command.
pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command did not succeed. Any error converts into one, with exit status 2.
#[derive(Debug)]
pub struct Failure {
    status: u8,
    /// `None` if the user has been told already.
    error: Option<anyhow::Error>,
}

impl Failure {
    /// The input has errors, and they have been printed. Exit status 1.
    pub fn reported() -> Self {
        Self { status: 1, error: None }
    }

    /// The input has these errors, which are printed now. Exit status 1.
    pub fn findings(found: &Diagnostics) -> Self {
        query::print_fatal(found);
        Self::reported()
    }

    /// The input has the error `message`. Exit status 1.
    pub fn input(message: impl Display) -> Self {
        Self { status: 1, error: Some(anyhow::anyhow!("{message}")) }
    }

    /// The command was used wrongly. Exit status 2.
    pub fn usage(message: impl Display) -> Self {
        anyhow::anyhow!("{message}").into()
    }

    /// The command ends with another status, and has said why.
    pub fn with_status(status: u8) -> Self {
        Self { status, error: None }
    }

    /// Prints the error now, for a command that goes on. What is left is only its exit status.
    pub fn report(self) -> Self {
        if let Some(error) = &self.error {
            crate::error(&format!("{error:#}"));
        }
        Self::with_status(self.status)
    }

    fn is_closed_pipe(&self) -> bool {
        let Some(error) = &self.error else { return false };
        let io_error = error.downcast_ref::<io::Error>();
        io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { status: 2, error: Some(error.into()) }
    }
}

/// Parses the `words` of a command line, of which the first is the program, and runs `command`.
///
/// It adds `--quiet`, `--color`, `--completions` and `--man-pages` to the binary's own flags.
pub fn run<A: Parser>(
    words: impl IntoIterator<Item = impl Into<OsString>>,
    command: impl FnOnce(A) -> Result,
) -> ExitCode {
    let words = words.into_iter().map(Into::into).collect();
    let Err(failure) = parse_and_run(words, command) else { return ExitCode::SUCCESS };
    // `head` has all that it wanted.
    if failure.is_closed_pipe() {
        return ExitCode::SUCCESS;
    }
    if failure.status == 1 {
        query::print_withheld();
    }
    ExitCode::from(failure.report().status)
}

fn parse_and_run<A: Parser>(words: Vec<OsString>, command: impl FnOnce(A) -> Result) -> Result {
    let mut definition = with_shared_flags(A::command());
    let matches = subcommand::parse(&mut definition, words).unwrap_or_else(|error| error.exit());
    if let Some(&shell) = matches.get_one::<Shell>("completions") {
        return print_completions(shell, &mut definition);
    }
    if let Some(folder) = matches.get_one::<PathBuf>("man-pages") {
        return man_pages::write(folder, with_shared_flags(A::command()));
    }
    style::choose(colour_choice(&matches));
    invocation::remember(&definition, &matches);
    match A::from_arg_matches(&matches) {
        Ok(arguments) => command(arguments),
        Err(error) => error.format(&mut definition).exit(),
    }
}

/// Parses a flag's value as a library's [`Keyword`], whose words then show in help and completions.
pub fn keyword<K: Keyword + Send + Sync>() -> impl TypedValueParser<Value = K> {
    Words(PossibleValuesParser::new(K::words())).try_map(|word| word.parse::<K>())
}

/// As clap's own parser of a few words, but it takes no release for a slip: `7.2` is not `7.12`.
#[derive(Clone)]
struct Words(PossibleValuesParser);

impl TypedValueParser for Words {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        word: &std::ffi::OsStr,
    ) -> std::result::Result<String, clap::Error> {
        let mut result = self.0.parse_ref(command, flag, word);
        if let Err(error) = &mut result
            && word.to_string_lossy().contains('.')
        {
            error.remove(clap::error::ContextKind::SuggestedValue);
        }
        result
    }

    fn possible_values(
        &self,
    ) -> Option<Box<dyn Iterator<Item = clap::builder::PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

/// Parses a flag's number of percent, which may end in `%`.
///
/// ```
/// assert_eq!(gfxspec_cli::percentage("2.5%"), Ok(2.5));
/// assert!(gfxspec_cli::percentage("nan").is_err());
/// ```
pub fn percentage(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).trim().parse::<f64>().ok();
    number.filter(|number| number.is_finite()).ok_or("give a percentage, such as 3 or 2.5%")
}

/// Parses a flag's `NAME=VALUE`, split at the first `=`.
pub fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it has no `=`")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn with_shared_flags(definition: Command) -> Command {
    let quiet = Arg::new("quiet")
        .short('q')
        .long("quiet")
        .action(ArgAction::SetTrue)
        .global(true)
        .display_order(899)
        .help("Print only errors on standard error: no warnings, notes or progress");
    let colour = Arg::new("color")
        .long("color")
        .value_name("WHEN")
        .value_parser(value_parser!(ColorChoice))
        .global(true)
        .display_order(900)
        .help("When to use colour [default: on a terminal, unless NO_COLOR is set]");
    let completions = Arg::new("completions")
        .long("completions")
        .value_name("SHELL")
        .value_parser(value_parser!(Shell))
        .exclusive(true)
        .display_order(901)
        .help("Print a completion script for a shell");
    let man_pages = Arg::new("man-pages")
        .long("man-pages")
        .value_name("DIR")
        .value_parser(value_parser!(PathBuf))
        .exclusive(true)
        .display_order(902)
        .help("Write a man page for each command into a folder");
    // A missing subcommand is caught when the matches are read, after `--completions` had its turn.
    definition
        .args([quiet, colour, completions, man_pages])
        .subcommand_required(false)
        .max_term_width(100)
}

fn colour_choice(matches: &ArgMatches) -> ColorChoice {
    matches.get_one("color").copied().unwrap_or_default()
}

fn print_completions(shell: Shell, definition: &mut Command) -> Result {
    let name = definition.get_name().to_owned();
    // The generator would panic on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, definition, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}
