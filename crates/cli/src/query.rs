//! Findings beside the answer of a command that is no check.
//!
//! Such a command is run again and again on one file, so its warnings must not bury the answer.
//! The file's ignore comments and the levels of its settings hold here as they do in a check.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gfxspec_diagnostics::{Checked, Diagnostic, Diagnostics, Severity, Source};
use gfxspec_settings::{Ignores, Level};
use gfxspec_words::counted;

use crate::findings::{long_form, note, warn};
use crate::{Failure, Result, invocation, shell, style};

const MOST_WARNINGS_SHOWN: usize = 5;

/// Errors that [`print_findings`] did not show as errors. Its caller may stop for them all the
/// same, and the user must then learn why.
static WITHHELD: Mutex<Vec<Diagnostic>> = Mutex::new(Vec::new());

/// Prints a document's findings on standard error, and gives its model unless one is an error.
///
/// An error that the user has silenced or made a warning stops nothing, if there is a model.
pub fn accept<T>(checked: Checked<T>) -> Result<T> {
    let (model, found) = checked.into_parts();
    let Some(model) = model else { return Err(Failure::findings(&found)) };
    let shown = Choices::default().apply_to_all(&found);
    print(&shown);
    if shown.iter().any(Diagnostic::is_error) {
        return Err(Failure::reported());
    }
    Ok(model)
}

/// For a file that only serves the command: prints its errors and fails, and passes over warnings.
pub fn refuse_errors(mut found: Diagnostics) -> Result {
    found.retain(|finding| finding.is_error());
    if found.is_empty() { Ok(()) } else { Err(Failure::findings(&found)) }
}

/// Prints findings on standard error, beside a command's result: errors in full, and the first
/// warnings as one line each.
pub fn print_findings(found: &Diagnostics) {
    let mut choices = Choices::default();
    let mut shown = Vec::new();
    for finding in found {
        let chosen = choices.apply(finding);
        if finding.is_error() && !chosen.as_ref().is_some_and(Diagnostic::is_error) {
            withheld().push(finding.clone());
        }
        shown.extend(chosen);
    }
    print(&shown);
}

/// Prints the findings that end a command. No comment or level hides an error among them.
pub(crate) fn print_fatal(found: &Diagnostics) {
    let mut choices = Choices::default();
    let mut shown = Vec::new();
    for finding in found {
        if finding.is_error() {
            shown.push(finding.clone());
        } else {
            shown.extend(choices.apply(finding));
        }
    }
    print(&shown);
}

/// For a command that fails on its input: prints the errors that were silenced on the way.
pub(crate) fn print_withheld() {
    let errors = std::mem::take(&mut *withheld());
    print(&errors);
}

fn withheld() -> MutexGuard<'static, Vec<Diagnostic>> {
    WITHHELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the user has said of findings, in comments and in settings.
#[derive(Default)]
struct Choices {
    ignores: Ignores,
    /// By the file that has the finding, since looking for settings asks the disk.
    settings_files: HashMap<PathBuf, Option<PathBuf>>,
    /// By the settings file.
    levels: HashMap<PathBuf, BTreeMap<String, Level>>,
}

impl Choices {
    fn apply_to_all(&mut self, found: &Diagnostics) -> Vec<Diagnostic> {
        found.iter().filter_map(|finding| self.apply(finding)).collect()
    }

    /// The finding with the severity that the user gave it, or `None` if it is silenced.
    fn apply(&mut self, finding: &Diagnostic) -> Option<Diagnostic> {
        if self.ignores.silence(finding) {
            return None;
        }
        let severity = match self.level_of(finding) {
            Some(Level::Off) => return None,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Error) => Severity::Error,
            _ => finding.severity(),
        };
        let mut chosen = finding.clone();
        chosen.set_severity(severity);
        Some(chosen)
    }

    fn level_of(&mut self, finding: &Diagnostic) -> Option<Level> {
        let path = finding.span().source().path();
        let located = self.settings_files.entry(path.to_owned());
        let file = located.or_insert_with(|| gfxspec_settings::locate(path)).as_ref()?;
        let levels = self.levels.entry(file.clone()).or_insert_with(|| read_levels(file));
        levels.get(finding.rule().id()).copied()
    }
}

/// The answer does not depend on the levels, so broken settings are no reason to withhold it.
fn read_levels(file: &Path) -> BTreeMap<String, Level> {
    match gfxspec_settings::load(file).and_then(|settings| settings.rule_levels()) {
        Ok(levels) => levels,
        Err(error) => {
            warn(&format!("the rules keep their own levels: {error}"));
            BTreeMap::new()
        }
    }
}

fn print(shown: &[Diagnostic]) {
    let mut text = String::new();
    let mut warnings = Vec::new();
    for finding in shown {
        if finding.is_error() {
            text += &long_form(finding, style::on_stderr());
        } else if invocation::is_quiet() {
            continue;
        } else if finding.span().source().is_command_line() {
            // It has no file that could be checked to see where these point.
            text += &long_form(finding, style::on_stderr());
        } else {
            warnings.push(finding);
            if warnings.len() <= MOST_WARNINGS_SHOWN {
                text += &format!("{finding}\n");
            }
        }
    }
    // A closed standard error must not keep the result from standard output.
    _ = io::stderr().write_all(text.as_bytes());

    if warnings.len() > MOST_WARNINGS_SHOWN {
        let more = counted(warnings.len() - MOST_WARNINGS_SHOWN, "more warning");
        note(&format!("{more}; `{}` lists all {}", listing_command(&warnings), warnings.len()));
    }
}

/// The check that reads the same files in the same way.
fn listing_command(warnings: &[&Diagnostic]) -> String {
    let mut words = vec!["gfxspec".to_owned(), "check".to_owned()];
    let sources: Vec<&Source> = warnings.iter().map(|warning| warning.span().source()).collect();
    if sources.iter().all(|source| source.is_stdin()) {
        words.push("-".to_owned());
    } else if let Some(path) = common_path(&sources) {
        words.push(path.to_string_lossy().into_owned());
    }
    words.extend_from_slice(invocation::reading_flags());
    shell::line(&words)
}

/// The one file, or the folder that holds them all. `None` for a text that is not on disk.
fn common_path<'a>(sources: &[&'a Source]) -> Option<&'a Path> {
    let first = sources.first()?.path();
    if !first.is_file() {
        return None;
    }
    let mut above = first.ancestors();
    let common = above.find(|path| sources.iter().all(|source| source.path().starts_with(path)))?;
    if common.as_os_str().is_empty() { Some(Path::new(".")) } else { Some(common) }
}

#[cfg(test)]
mod tests {
    use gfxspec_diagnostics::rules::BAD_ENCODING;

    use super::*;

    const IGNORED: &str = "a: 1  # gfxspec: ignore[bad-encoding]\n";

    /// A file in a folder with these settings has one finding. Whether a query goes on is compared.
    #[track_caller]
    fn check(settings: &str, text: &str, severity: Severity, expected: Option<Severity>) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(gfxspec_settings::FILE_NAME), settings).unwrap();
        let source = Source::new(folder.path().join("a.yaml"), text);
        let mut found = Diagnostics::new();
        found.report(&BAD_ENCODING, source.start(), "a test's finding").set_severity(severity);

        let chosen = Choices::default().apply(&found[0]);
        assert_eq!(chosen.map(|finding| finding.severity()), expected);
        let accepted = accept(Checked::new(Some(()), found));
        assert_eq!(accepted.is_err(), expected == Some(Severity::Error));
    }

    #[test]
    fn an_error_stops_a_query_and_a_warning_does_not() {
        check("", "a: 1\n", Severity::Error, Some(Severity::Error));
        check("", "a: 1\n", Severity::Warning, Some(Severity::Warning));
    }

    #[test]
    fn a_comment_silences_a_finding() {
        check("", IGNORED, Severity::Warning, None);
        check("", IGNORED, Severity::Error, None);
    }

    #[test]
    fn a_level_takes_the_place_of_the_rules_own() {
        check("rules: {bad-encoding: off}", "a: 1\n", Severity::Warning, None);
        check("rules: {bad-encoding: error}", "a: 1\n", Severity::Warning, Some(Severity::Error));
        check("rules: {bad-encoding: warning}", "a: 1\n", Severity::Error, Some(Severity::Warning));
    }

    #[test]
    fn broken_settings_leave_the_levels_alone() {
        check("rules: [", "a: 1\n", Severity::Warning, Some(Severity::Warning));
    }

    #[test]
    fn silencing_an_error_makes_no_model() {
        let mut found = Diagnostics::new();
        found.report(&BAD_ENCODING, Source::new("a.yaml", IGNORED).start(), "a test's finding");
        assert!(accept(Checked::<()>::new(None, found)).is_err());
    }

    #[test]
    fn warnings_of_several_files_are_listed_by_their_folder() {
        let manifest = Source::new("Cargo.toml", "");
        let root = Source::new("src/lib.rs", "");
        let module = Source::new("src/write/mod.rs", "");
        assert_eq!(common_path(&[&root, &root]), Some(Path::new("src/lib.rs")));
        assert_eq!(common_path(&[&module, &root]), Some(Path::new("src")));
        assert_eq!(common_path(&[&root, &manifest]), Some(Path::new(".")));
        assert_eq!(common_path(&[&Source::new("<result>", "")]), None);
    }
}
