//! What the command line says about messages, for whichever code comes to print one.

use std::sync::OnceLock;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

/// The flags that change which findings a file has, and that `gfxspec check` takes too.
const READING_FLAGS: [&str; 6] =
    ["arch", "dialect", "edition", "rocprofv3-version", "define", "counter-defs"];

static INVOCATION: OnceLock<Invocation> = OnceLock::new();

struct Invocation {
    is_quiet: bool,
    reading_flags: Vec<String>,
}

pub(crate) fn remember(definition: &Command, matches: &ArgMatches) {
    INVOCATION.get_or_init(|| Invocation {
        is_quiet: matches.get_flag("quiet"),
        reading_flags: given_reading_flags(definition, matches),
    });
}

/// Whether standard error is for errors alone.
pub(crate) fn is_quiet() -> bool {
    INVOCATION.get().is_some_and(|invocation| invocation.is_quiet)
}

/// The words to give another command, such as `gfxspec check`, so that it reads a file as this command does.
pub fn reading_flags() -> &'static [String] {
    match INVOCATION.get() {
        Some(invocation) => &invocation.reading_flags,
        None => &[],
    }
}

fn given_reading_flags(definition: &Command, matches: &ArgMatches) -> Vec<String> {
    if let Some((name, inner_matches)) = matches.subcommand()
        && let Some(subcommand) = definition.find_subcommand(name)
    {
        return given_reading_flags(subcommand, inner_matches);
    }
    let mut words = Vec::new();
    for argument in definition.get_arguments() {
        let Some(flag) = argument.get_long() else { continue };
        let id = argument.get_id().as_str();
        if !READING_FLAGS.contains(&flag)
            || matches.value_source(id) != Some(ValueSource::CommandLine)
        {
            continue;
        }
        for value in matches.get_raw(id).unwrap_or_default() {
            words.push(format!("--{flag}"));
            words.push(value.to_string_lossy().into_owned());
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use clap::{Arg, ArgAction};

    use super::*;

    #[test]
    fn only_the_reading_flags_that_were_typed_are_passed_on() {
        let mut definition = Command::new("tool").subcommand(Command::new("show").args([
            Arg::new("gpus").long("arch").action(ArgAction::Append),
            Arg::new("dialect").long("dialect").default_value("lite"),
            Arg::new("format").long("format"),
        ]));
        let typed = "tool show --arch gfx942 --format json --arch=gfx90a".split(' ');
        let matches = definition.try_get_matches_from_mut(typed).unwrap();
        let words = given_reading_flags(&definition, &matches);
        assert_eq!(words, ["--arch", "gfx942", "--arch", "gfx90a"]);
    }
}
