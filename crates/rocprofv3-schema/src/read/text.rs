//! The text format: one job for each line that holds `pmc:`.

use gfxspec_diagnostics::{Checked, Diagnostics, Edit, Source, Span};
use gfxspec_words::shortened;
use yamldoc::Value;

use crate::job::{Entry, Place};
use crate::{Job, Version, rules};

pub(super) fn jobs(source: &Source, replacements: &[Edit], version: Version) -> Checked<Vec<Job>> {
    let mut out = Diagnostics::new();
    source.check(&mut out);
    if source.has_bom() && source.text().starts_with("pmc:") {
        let message = "the file's byte order mark reaches rocprofv3 as part of the first counter";
        out.report(&rules::IGNORED_LINE, source.start(), message)
            .set_help("save the file as UTF-8 without BOM");
    }
    let mut jobs = Vec::new();
    for number in 1..=source.text().lines().count() {
        let span = source.span(source.line_range(number));
        // A placeholder's value may have several lines.
        for line in filled(&span, replacements).lines() {
            let content = line.split('#').next().unwrap_or_default();
            let searched = if version.upstream().cuts_comments_first { content } else { line };
            if searched.contains("pmc:") {
                jobs.push(job(content, &span, version, &mut out));
            } else {
                warn_if_ignored(content, &span, &mut out);
            }
        }
    }
    // Damage, such as a merge conflict's marks, shows here only as ignored lines or a `|`.
    if !out.is_empty() || source.text().contains('|') {
        yamldoc::explain_damage(source, &mut out);
    }
    if !source.is_text() {
        return Checked::new(None, out);
    }
    Checked::new(Some(jobs), out)
}

/// The text of a line, with its placeholders filled in. `replacements` are sorted.
fn filled(line: &Span, replacements: &[Edit]) -> String {
    let start = line.range().start;
    let first = replacements.partition_point(|edit| edit.range().start < start);
    let mut within = Vec::new();
    for edit in &replacements[first..] {
        let range = edit.range();
        if range.end > line.range().end {
            break;
        }
        within.push(Edit::replace(range.start - start..range.end - start, edit.text()));
    }
    Edit::apply(line.text(), &within).unwrap_or_else(|_| line.text().to_owned())
}

fn job(content: &str, line: &Span, version: Version, out: &mut Diagnostics) -> Job {
    // The launcher splits at each single blank, so runs of blanks leave empty words.
    let cleaned = content.replace("pmc:", "").replace('\t', " ");
    let raw: Vec<&str> = cleaned.trim().split(' ').collect();
    let words: Vec<&str> = raw.iter().copied().filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        let message =
            "this `pmc:` line is a job without counters, which runs the application for nothing";
        let help = if content.contains("pmc:") {
            "list counters, or remove the line"
        } else {
            "this version reads `pmc:` in comments too; reword it"
        };
        out.report(&rules::IDLE_JOB, line, message).set_help(help);
    }

    let place = Place { span: line.clone(), items: places_of(&words, line) };
    let entry = Entry { value: Value::list(words), key: line.clone(), place };
    let mut job = Job::new(version);
    job.entries.insert("pmc".to_owned(), entry);
    job.span = line.clone();
    job.raw_pmc = Some(Value::list(raw));
    job
}

fn places_of(words: &[&str], line: &Span) -> Vec<Place> {
    let mut places = Vec::new();
    let mut searched = 0;
    for word in words {
        let Some(offset) = line.text()[searched..].find(word) else {
            // A placeholder brought the word in, so the whole line stands for it.
            places.push(Place::at(line.clone()));
            continue;
        };
        let start = line.range().start + searched + offset;
        places.push(Place::at(line.source().span(start..start + word.len())));
        searched += offset + word.len();
    }
    places
}

fn warn_if_ignored(content: &str, line: &Span, out: &mut Diagnostics) {
    let content = content.trim();
    if content.is_empty() {
        return;
    }
    let word = content.split(':').next().unwrap_or_default().trim();
    let help = if let Some(successor) = successor_of(word) {
        // Without a value such a line did nothing in the first rocprof either.
        if content.split_once(':').is_some_and(|(_, value)| value.is_empty()) {
            return;
        }
        format!("only the first rocprof read `{word}:`; use {successor}, in a YAML or JSON input")
    } else if word.eq_ignore_ascii_case("pmc") {
        "write `pmc:` in lower case, with no blank before the colon".to_owned()
    } else {
        "start it with `pmc:`, or with `#` if it is a comment".to_owned()
    };
    let message = format!("rocprofv3 ignores the line `{}`", shortened(content, 40));
    out.report(&rules::IGNORED_LINE, line, message).set_help(help);
}

/// What took the place of a word that rocprof, the first version, read from such a file too.
fn successor_of(word: &str) -> Option<&'static str> {
    match word {
        "range" => Some("`kernel_iteration_range`"),
        "gpu" => Some("`:device=N` after a counter"),
        "kernel" => Some("`kernel_include_regex`"),
        _ => None,
    }
}
