//! From a file to its jobs. What the jobs mean is checked afterwards, in `check`.

mod command_line;
pub(crate) mod first_rocprof;
mod flags;
mod passes;
mod template;
mod text;
mod unfilled;

use std::collections::HashSet;
use std::path::Path;

use gfxspec_diagnostics::{Checked, Diagnostics, Edit, ReadError, Severity, Source};
use yamldoc::{Dialect, Loader, Node, Outline};

use crate::job::{Entry, Place};
use crate::{Format, Input, Job, Key, Options, Version, check, rules};
pub(crate) use command_line::command_line;
pub(crate) use flags::flags;
use unfilled::Unfilled;

type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Source, ReadError>;

/// What a file is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To tell what rocprofv3 does with it.
    Launching,
    /// To write it in another format. The lines of the first rocprof then count too.
    Converting,
    /// To check a template that CMake has yet to fill in.
    Template,
}

pub(crate) fn input(
    source: &Source,
    options: &Options,
    purpose: Purpose,
    read_file: Option<ReadFile<'_>>,
) -> Checked<Input> {
    let mut out = Diagnostics::new();
    let (mut input, format, unfilled) = unchecked(source, options, purpose, &mut out);
    if let Some(read) = &mut input {
        if let Some(read_file) = read_file {
            read_extra_counters(read, options, read_file, &mut out);
        }
        check::input(read, source, options, &mut out);
    }
    if let Some(unfilled) = unfilled {
        unfilled.drop_doubtful(source, input.as_ref(), &mut out);
        if let Some(input) = &mut input {
            unfilled.mark(input);
        } else if !out.has_errors() {
            // A placeholder stands where the jobs would, so none are known.
            input = Some(Input { jobs: Vec::new(), version: options.version, format });
        }
    }
    Checked::new(input, out)
}

/// The jobs as they are written, the file's format, and the placeholders that a template leaves.
fn unchecked(
    source: &Source,
    options: &Options,
    purpose: Purpose,
    out: &mut Diagnostics,
) -> (Option<Input>, Format, Option<Unfilled>) {
    let format = format_of(source, options.version, out);
    let mut unfilled = None;
    let replacements = if purpose == Purpose::Template {
        let (left, stand_ins) = Unfilled::of(source, format, options);
        unfilled = Some(left);
        stand_ins
    } else {
        template::replacements(source, &options.defines, out)
    };
    let read = if format == Format::Text {
        text::jobs(source, &replacements, options.version, purpose)
    } else {
        document(source, format, &replacements, options)
    };
    let (mut jobs, found) = read.into_parts();
    if found.has_errors() {
        jobs = None;
    }
    out.extend(found);
    (jobs.map(|jobs| Input { jobs, version: options.version, format }), format, unfilled)
}

/// The jobs of a YAML or JSON file.
fn document(
    source: &Source,
    format: Format,
    replacements: &[Edit],
    options: &Options,
) -> Checked<Vec<Job>> {
    let dialect = if format == Format::Json { Dialect::Json } else { Dialect::PyYaml };
    Loader::new(source, dialect)
        .replacements(replacements)
        .check_portability(options.check_portability)
        .read(|root, out| jobs(root, options.version, out))
}

/// The extension decides. With one that the launcher refuses, the file is read as it looks.
fn format_of(source: &Source, version: Version, out: &mut Diagnostics) -> Format {
    let name = source.path().file_name().unwrap_or_default().to_string_lossy();
    // CMake drops a template's `.in` before the launcher sees the file.
    let name = name.strip_suffix(".in").unwrap_or(&name);
    if let Some((_, extension)) = name.rsplit_once('.') {
        match extension {
            "yaml" | "yml" => return Format::Yaml,
            "json" => return Format::Json,
            _ if version.upstream().text_extensions.contains(&extension) => return Format::Text,
            _ => {}
        }
    }
    let format = format_by_looks(source.text());
    if !source.is_stdin() {
        let message = format!("rocprofv3 {version} refuses the extension of `{name}`");
        out.report(&rules::BAD_EXTENSION, source.start(), message)
            .set_help(format!("end the name in `.{}`, in lower case", format.extension()));
    }
    format
}

fn format_by_looks(text: &str) -> Format {
    let outline = Outline::of(text);
    if outline.content().starts_with('{') {
        Format::Json
    } else if outline.section("jobs").is_none() && crate::detect_text(text) {
        Format::Text
    } else {
        Format::Yaml
    }
}

fn jobs(root: Node<'_>, version: Version, out: &mut Diagnostics) -> Option<Vec<Job>> {
    let top = root.expect_map("a rocprofv3 input", out)?;
    for entry in top.iter() {
        // The launcher ignores other keys, which makes them a place for anchors.
        if entry.name() == "jobs" || entry.value().defines_anchor() {
            continue;
        }
        let is_key_of_a_job = Key::find(entry.name(), version).is_some();
        let help = if is_key_of_a_job { "indent it into a job" } else { "remove it" };
        entry.report_unknown(["jobs"], "at the top level", out).or_help(help);
    }
    let list = top.require("jobs", "the file", root, out)?.expect_list("`jobs`", out)?;
    Some(list.iter().filter_map(|node| job(node, version, out)).collect())
}

fn job(node: Node<'_>, version: Version, out: &mut Diagnostics) -> Option<Job> {
    let mut job = Job::new(version);
    job.span = node.site();
    for entry in node.expect_map("a job", out)?.iter() {
        if entry.key().as_str().is_none() {
            entry.key().report_shape("a job's key", "text", out).set_help("quote it, or remove it");
        }
        let read = Entry {
            value: entry.value().to_value(),
            key: entry.key().span(),
            place: Place::of(entry.value()),
        };
        job.entries.insert(entry.name().to_owned(), read);
    }
    Some(job)
}

fn read_extra_counters(
    input: &mut Input,
    options: &Options,
    read_file: ReadFile<'_>,
    out: &mut Diagnostics,
) {
    // The launcher never opens the file of a job that it drops.
    let running: Vec<usize> = input.runs().iter().map(|run| run.index() - 1).collect();
    let mut checked = HashSet::new();
    for position in running {
        let job = &mut input.jobs[position];
        let Some(path) = job.true_value("extra_counters") else { continue };
        match read_file(Path::new(&path.python_str())) {
            Ok(source) => {
                if checked.insert(source.path().to_owned()) {
                    check_extra_counters(&source, options, out);
                }
                job.extra_counters = Some(source);
            }
            Err(error) => {
                let message = format!("`extra_counters`: {error}");
                out.report(&rules::BAD_SETTING, job.value_span("extra_counters"), message)
                    .set_help("the path is taken from the working folder, not from this file's");
            }
        }
    }
}

fn check_extra_counters(source: &Source, options: &Options, out: &mut Diagnostics) {
    for mut finding in options.counters().add_extra(source) {
        if finding.rule() == &hwcounters::rules::BAD_EXTRA_COUNTERS {
            out.extend([finding]);
        } else if finding.is_error() {
            // The launcher passes any text on; what the library's YAML reader makes of it was not run.
            finding.set_severity(Severity::Warning);
            out.extend([finding]);
        }
    }
}
