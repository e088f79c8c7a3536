//! The text format: one job for each line that holds `pmc:`.

use diagnostics::{Checked, Diagnostics, Edit, Source, Span};
use yamldoc::Value;

use crate::job::{Entry, Place};
use crate::{Job, Version, rules};

/// What rocprof, the first version, read from such a file too.
const OLD_WORDS: [(&str, &str); 3] = [
    ("range", "`kernel_iteration_range`"),
    ("gpu", "`:device=N` after a counter"),
    ("kernel", "`kernel_include_regex`"),
];

pub(super) fn jobs(source: &Source, replacements: &[Edit], version: Version) -> Checked<Vec<Job>> {
    let mut out = Diagnostics::new();
    source.check(&mut out);
    if source.has_bom() && source.text().starts_with("pmc:") {
        out.report(
            &rules::IGNORED_LINE,
            source.start(),
            "the file's byte order mark reaches rocprofv3 as part of the first counter",
        )
        .set_help("save the file as UTF-8 without BOM");
    }
    let mut jobs = Vec::new();
    for number in 1..=source.text().lines().count() {
        let span = source.span(source.line_range(number));
        for line in filled(&span, replacements).lines() {
            let content = line.split('#').next().unwrap_or_default();
            // The launcher of 2025 looks for `pmc:` before it cuts the comment off.
            match (if version == Version::Y2025 { line } else { content }).contains("pmc:") {
                true => jobs.push(job(content, &span, version, &mut out)),
                false => warn_if_ignored(content, &span, &mut out),
            }
        }
    }
    if !out.is_empty() || source.text().contains('|') {
        yamldoc::explain_damage(source, &mut out);
    }
    Checked::new(source.is_text().then_some(jobs), out)
}

fn filled(line: &Span, replacements: &[Edit]) -> String {
    let (start, range) = (line.range().start, line.range());
    let within =
        replacements[replacements.partition_point(|edit| edit.range().start < start)..].iter();
    let shifted = within.take_while(|edit| edit.range().end <= range.end).map(|edit| {
        Edit::replace(edit.range().start - start..edit.range().end - start, edit.text())
    });
    Edit::apply(line.text(), &shifted.collect::<Vec<_>>())
        .unwrap_or_else(|_| line.text().to_owned())
}

fn job(content: &str, line: &Span, version: Version, out: &mut Diagnostics) -> Job {
    let cleaned = content.replace("pmc:", "").replace('\t', " ");
    let raw: Vec<&str> = cleaned.trim().split(' ').collect();
    let words = || raw.iter().copied().filter(|word| !word.is_empty());
    if words().next().is_none() {
        let help = if content.contains("pmc:") {
            "list counters, or remove the line"
        } else {
            "this version reads `pmc:` in comments too; reword it"
        };
        out.report(
            &rules::IDLE_JOB,
            line,
            "this `pmc:` line is a job without counters, which runs the application for nothing",
        )
        .set_help(help);
    }
    // A word that a placeholder brought in is not in the text; the whole line stands for it.
    let mut searched = 0;
    let place = |word: &str| match line.text()[searched..].find(word) {
        Some(at) => {
            searched += at + word.len();
            let end = line.range().start + searched;
            Place::at(line.source().span(end - word.len()..end))
        }
        None => Place::at(line.clone()),
    };
    let place = Place { span: line.clone(), items: words().map(place).collect() };
    let mut job = Job::new(version);
    job.entries
        .insert("pmc".to_owned(), Entry { value: Value::list(words()), key: line.clone(), place });
    (job.span, job.raw_pmc) = (line.clone(), Some(Value::list(raw.iter().copied())));
    job
}

fn warn_if_ignored(content: &str, line: &Span, out: &mut Diagnostics) {
    let (word, value) = content
        .split_once(':')
        .map_or((content.trim(), None), |(word, value)| (word.trim(), Some(value.trim())));
    let help = match OLD_WORDS.iter().find(|(old, _)| *old == word) {
        _ if content.trim().is_empty() => return,
        Some(_) if value == Some("") => return,
        Some((_, successor)) => format!(
            "only the first rocprof read `{word}:`; use {successor}, in a YAML or JSON input"
        ),
        None if word.eq_ignore_ascii_case("pmc") => {
            "write `pmc:` in lower case, with no blank before the colon".to_owned()
        }
        None => "start it with `pmc:`, or with `#` if it is a comment".to_owned(),
    };
    let message = format!(
        "rocprofv3 ignores the line `{}`",
        diagnostics::words::shortened(content.trim(), 40)
    );
    out.report(&rules::IGNORED_LINE, line, message).set_help(help);
}
