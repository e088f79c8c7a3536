//! What the library makes of small configs, through its public interface alone.

mod candidates;
mod changes;
mod detection;
mod findings;
mod legacy;
mod migration;
mod problem_types;
mod sizes;
mod spaces;
mod tables;
mod top_level;
mod versions;

use tensile_config::{Checked, Config, Diagnostics, Dialect, Edition, Group, Options, Source};

/// What a test asks a config to be read as.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Version {
    Detected,
    Legacy,
    Classic,
    Lite2024,
    Lite2026,
}

impl Version {
    const ALL: [Self; 4] = [Self::Legacy, Self::Classic, Self::Lite2024, Self::Lite2026];

    fn options(self) -> Options {
        let mut options = Options::default();
        match self {
            Self::Detected => {}
            Self::Legacy => options.dialect = Some(Dialect::Legacy),
            Self::Classic => options.dialect = Some(Dialect::Classic),
            Self::Lite2024 => options.edition = Some(Edition::Y2024),
            Self::Lite2026 => options.edition = Some(Edition::Y2026),
        }
        options
    }
}

/// Asserts all that a config draws, in any order, as in `["error[bad-size]"]`.
#[track_caller]
fn check(version: Version, text: &str, expected: &[&str]) {
    check_with(&version.options(), text, expected);
}

#[track_caller]
fn check_with(options: &Options, text: &str, expected: &[&str]) {
    let (_, found) = parse(options, text).into_parts();
    let mut drawn = Vec::new();
    for finding in found.iter() {
        let severity = if finding.is_error() { "error" } else { "warning" };
        drawn.push(format!("{severity}[{}]", finding.rule().id()));
    }
    drawn.sort();
    let mut expected = expected.to_vec();
    expected.sort_unstable();
    assert_eq!(drawn, expected, "with {options:?}:\n{text}\n{}", test_support::rendered(&found));
}

fn parse(options: &Options, text: &str) -> Checked<Config> {
    tensile_config::parse(&Source::new("config.yaml", text), options)
}

fn diagnostics_of(version: Version, text: &str) -> Diagnostics {
    parse(&version.options(), text).diagnostics().clone()
}

/// Reads a config that has no errors.
#[track_caller]
fn read(version: Version, text: &str) -> Config {
    parse(&version.options(), text).into_result().expect("a config without errors")
}

#[track_caller]
fn first_group(version: Version, text: &str) -> Group {
    read(version, text).groups()[0].clone()
}

/// A config of one problem with one group, from the entries of each.
fn config(problem_type: &str, group: &str) -> String {
    format!("BenchmarkProblems:\n  - - {{{problem_type}}}\n    - {{{group}}}\n")
}

/// A config from the entries of its problem type.
fn typed(problem_type: &str) -> String {
    config(problem_type, "ForkParameters: [DepthU: [16]]")
}

/// A config from the items of `ForkParameters`.
fn forking(items: &str) -> String {
    config("DataType: s", &format!("ForkParameters: [{items}]"))
}

/// A config from the entries of `GlobalParameters`, and the rest of it.
fn with_globals(globals: &str, rest: &str) -> String {
    format!("GlobalParameters: {{{globals}}}\n{rest}")
}
