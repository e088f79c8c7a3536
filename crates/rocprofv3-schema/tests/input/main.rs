//! Reading, checking and writing rocprofv3 inputs, through the public API.

mod command_lines;
mod convert;
mod counters;
mod filters;
mod findings;
mod first_rocprof;
mod flags;
mod launch;
mod passes;
mod templates;
mod topics;
mod versions;
mod views;

use rocprofv3_schema::{Checked, Diagnostics, Input, Options, Source, Version};

const OLD: Version = Version::Y2025;
const NEW: Version = Version::Y2026;

fn options(version: Version) -> Options {
    let mut options = Options::default();
    options.version = version;
    options
}

fn parse(version: Version, name: &str, text: &str) -> Checked<Input> {
    rocprofv3_schema::parse(&Source::new(name, text), &options(version))
}

/// Reads jobs in YAML's flow style, as `{a: 1}, {b: 2}`, whatever is wrong with them.
fn jobs(version: Version, jobs: &str) -> Input {
    let (input, _) = parse(version, "in.yaml", &format!("jobs: [{jobs}]")).into_parts();
    input.expect("a list of jobs")
}

/// Each finding as `error bad-setting`, joined by commas.
fn summary(found: &Diagnostics) -> String {
    let mut lines = Vec::new();
    for finding in found {
        lines.push(format!("{} {}", finding.severity(), finding.rule().id()));
    }
    lines.join(", ")
}
