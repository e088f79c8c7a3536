//! From a file to its jobs. What the jobs mean is checked afterwards, in `check`.

mod flags;
mod template;
mod text;

use std::path::Path;

use diagnostics::{Checked, Diagnostics, ReadError, Severity, Source};
use yamldoc::{Dialect, Loader, Node};

use crate::job::{Entry, Place};
use crate::{Format, Input, Job, Options, Version, check, rules};
pub(crate) use flags::flags;

type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Source, ReadError>;

pub(crate) fn input(
    source: &Source,
    options: &Options,
    read_file: Option<ReadFile<'_>>,
) -> Checked<Input> {
    let mut out = Diagnostics::new();
    let format = format_of(source, options.version, &mut out);
    let replacements = template::replacements(source, &options.defines, &mut out);
    let (jobs, found) = match format {
        Format::Text => text::jobs(source, &replacements, options.version),
        _ => Loader::new(
            source,
            if format == Format::Json { Dialect::Json } else { Dialect::PyYaml },
        )
        .replacements(&replacements)
        .check_portability(options.check_portability)
        .read(|root, out| jobs(root, options.version, out)),
    }
    .into_parts();
    let jobs = jobs.filter(|_| !found.has_errors());
    out.extend(found);

    let input = jobs.map(|jobs| {
        let mut input = Input { jobs, version: options.version, format };
        if let Some(read_file) = read_file {
            read_extra_counters(&mut input, read_file, &mut out);
        }
        check::input(&input, source, options, &mut out);
        input
    });
    Checked::new(input, out)
}

/// The extension decides. With one that the launcher refuses, the file is read as it looks.
fn format_of(source: &Source, version: Version, out: &mut Diagnostics) -> Format {
    let name = source.path().file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".in").unwrap_or(&name);
    match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("yaml" | "yml") => return Format::Yaml,
        Some("json") => return Format::Json,
        Some("txt") => return Format::Text,
        Some("text") if version > Version::Y2025 => return Format::Text,
        _ => {}
    }
    let (format, extension) = match yamldoc::Outline::of(source.text()) {
        outline if outline.content().starts_with('{') => (Format::Json, "json"),
        outline if outline.section("jobs").is_none() && crate::is_pmc_text(source.text()) => {
            (Format::Text, "txt")
        }
        _ => (Format::Yaml, "yaml"),
    };
    if !source.is_stdin() {
        out.report(
            &rules::BAD_EXTENSION,
            source.start(),
            format!("rocprofv3 {version} refuses the extension of `{name}`"),
        )
        .set_help(format!("end the name in `.{extension}`, in lower case"));
    }
    format
}

fn jobs(root: Node<'_>, version: Version, out: &mut Diagnostics) -> Option<Vec<Job>> {
    let top = root.expect_map("a rocprofv3 input", out)?;
    for entry in
        top.iter().filter(|entry| entry.name() != "jobs" && !entry.value().defines_anchor())
    {
        let found = entry.report_unknown(["jobs"], "at the top level", out);
        found.or_help(if crate::Key::find(entry.name(), version).is_some() {
            "indent it into a job"
        } else {
            "remove it"
        });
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

fn read_extra_counters(input: &mut Input, read_file: ReadFile<'_>, out: &mut Diagnostics) {
    for index in Vec::from_iter(input.runs().iter().map(|run| run.index() - 1)) {
        let job = &mut input.jobs[index];
        let Some(entry) = job.entry("extra_counters").filter(|entry| entry.value.is_truthy())
        else {
            continue;
        };
        match read_file(Path::new(&entry.value.python_str())) {
            Ok(source) => {
                // The launcher passes any text on; what the library then makes of it was not run.
                let mut found = hwcounters::Definitions::built_in().add(&source);
                found.retain(|finding| {
                    finding.is_error() && !finding.set_severity(Severity::Warning).is_error()
                });
                out.extend(found);
                job.extra_counters = Some(source);
            }
            Err(error) => {
                out.report(
                    &rules::BAD_SETTING,
                    &entry.place.span,
                    format!("`extra_counters`: {error}"),
                )
                .set_help("the path is taken from the working folder, not from this file's");
            }
        }
    }
}
