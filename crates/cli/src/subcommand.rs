//! Parsing for a binary whose first word is either a subcommand or a path.
//!
//! clap takes any word that is no subcommand for the path, and then blames the word after it.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, Command, Error};
use gfxspec_diagnostics::suggest;
use gfxspec_words::{one_of, printable};

/// Parses `words`, of which the first is the program.
pub(crate) fn parse(
    definition: &mut Command,
    mut words: Vec<OsString>,
) -> Result<ArgMatches, Error> {
    if !definition.is_args_conflicts_with_subcommands_set() {
        return definition.try_get_matches_from_mut(words);
    }
    let position = position_after_shared_flags(&words);
    let first = words.get(position).map(|word| word.to_string_lossy().into_owned());
    let first = first.unwrap_or_default();
    let names: Vec<String> =
        definition.get_subcommands().map(|command| command.get_name().to_owned()).collect();

    let is_subcommand = names.contains(&first);
    if is_subcommand {
        // clap looks for no subcommand after a flag, but the shared flags suit every one.
        words[1..=position].rotate_right(1);
    }
    let is_unknown = !is_subcommand && is_bare_word(&first) && !Path::new(&first).exists();
    if is_unknown && let Some(meant) = suggest::closest(&first, &names) {
        return Err(unknown(definition, &first, &format!("did you mean `{meant}`?")));
    }

    let error = match definition.try_get_matches_from_mut(words) {
        Ok(matches) => return Ok(matches),
        Err(error) => error,
    };
    let Some(blamed) = blamed_word(&error) else { return Err(error) };
    if names.iter().any(|name| name == blamed) {
        let message = format!("the subcommand `{blamed}` must come first");
        return Err(definition.error(ErrorKind::ArgumentConflict, message));
    }
    if is_unknown {
        return Err(unknown(definition, &first, &format!("use {}", one_of(&names))));
    }
    let message = format!("unexpected argument `{}`; only one path is taken", printable(blamed));
    Err(definition.error(ErrorKind::UnknownArgument, message))
}

fn position_after_shared_flags(words: &[OsString]) -> usize {
    let mut position = 1;
    loop {
        match words.get(position).and_then(|word| word.to_str()) {
            Some("--quiet" | "-q") => position += 1,
            Some("--color") => position += 2,
            Some(word) if word.starts_with("--color=") => position += 1,
            _ => return position,
        }
    }
}

/// Whether it is neither a flag nor plainly a path. `help` is a subcommand that clap adds late.
fn is_bare_word(word: &str) -> bool {
    !word.is_empty() && word != "help" && !word.starts_with('-') && !word.contains(['.', '/', '\\'])
}

/// The word of "the subcommand 'WORD' cannot be used with ...".
fn blamed_word(error: &Error) -> Option<&str> {
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::ArgumentConflict, Some(ContextValue::String(word))) => Some(word),
        _ => None,
    }
}

fn unknown(definition: &mut Command, word: &str, remedy: &str) -> Error {
    let message = format!("`{}` is neither a subcommand nor a path; {remedy}", printable(word));
    definition.error(ErrorKind::InvalidSubcommand, message)
}

#[cfg(test)]
mod tests {
    use clap::{Arg, ArgAction};

    use super::*;

    /// Compares the subcommand that was chosen, or the first line of the refusal.
    #[track_caller]
    fn check(typed: &str, expected: &str) {
        let subcommands = ["screen", "prune"].map(|name| Command::new(name).arg(Arg::new("path")));
        let mut definition = Command::new("tool")
            .args_conflicts_with_subcommands(true)
            .arg(Arg::new("path"))
            .arg(Arg::new("quiet").long("quiet").global(true).action(ArgAction::SetTrue))
            .arg(Arg::new("color").long("color").global(true))
            .subcommands(subcommands);
        let outcome = match parse(&mut definition, typed.split(' ').map(OsString::from).collect()) {
            Ok(matches) => matches.subcommand_name().unwrap_or("none").to_owned(),
            Err(error) => error.to_string(),
        };
        assert_eq!(outcome.lines().next(), Some(expected));
    }

    #[test]
    fn a_slip_gets_the_nearest_subcommand() {
        let expected = "error: `scren` is neither a subcommand nor a path; did you mean `screen`?";
        check("tool scren c.yaml", expected);
        check("tool scren", expected);
        check("tool --quiet scren --arch gfx942 c.yaml", expected);
    }

    #[test]
    fn a_word_like_no_subcommand_gets_them_all() {
        check(
            "tool list c.yaml",
            "error: `list` is neither a subcommand nor a path; use `screen` or `prune`",
        );
    }

    #[test]
    fn a_path_is_no_slip() {
        check("tool screen.y", "none");
        check("tool src", "none");
        check("tool", "none");
        check("tool a.yaml b.yaml", "error: unexpected argument `b.yaml`; only one path is taken");
    }

    #[test]
    fn a_subcommand_after_the_path_is_sent_to_the_front() {
        check("tool c.yaml prune", "error: the subcommand `prune` must come first");
    }

    #[test]
    fn shared_flags_may_come_before_the_subcommand() {
        check("tool --quiet --color never prune c.yaml", "prune");
        check("tool --color=never screen", "screen");
    }
}
