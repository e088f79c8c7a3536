//! The text format: one job for each line that holds `pmc:`.

use gfxspec_diagnostics::{Checked, Diagnostics, Edit, Source, Span};
use gfxspec_words::shortened;
use yamldoc::Value;

use super::Purpose;
use super::first_rocprof::{self, Line};
use crate::job::{Entry, Place};
use crate::{Job, Version, rules};

struct Reader {
    version: Version,
    purpose: Purpose,
    jobs: Vec<Job>,
    /// From the last `kernel:` line, where the first rocprof's lines count.
    kernel_regex: String,
    out: Diagnostics,
}

pub(super) fn jobs(
    source: &Source,
    replacements: &[Edit],
    version: Version,
    purpose: Purpose,
) -> Checked<Vec<Job>> {
    let mut out = Diagnostics::new();
    source.check(&mut out);
    // The mark stays behind in a conversion.
    if source.has_bom() && source.text().starts_with("pmc:") && purpose != Purpose::Converting {
        let message = "the file's byte order mark reaches rocprofv3 as part of the first counter";
        out.report(&rules::IGNORED_LINE, source.start(), message)
            .set_help("save the file as UTF-8 without BOM");
    }
    let mut reader =
        Reader { version, purpose, jobs: Vec::new(), kernel_regex: String::new(), out };
    for number in 1..=source.text().lines().count() {
        let span = source.span(source.line_range(number));
        // A placeholder's value may have several lines.
        for line in filled(&span, replacements).lines() {
            reader.line(line, &span);
        }
    }
    let Reader { mut jobs, kernel_regex, mut out, .. } = reader;
    if !kernel_regex.is_empty() {
        // Wherever the line stands, it holds for every job.
        for job in &mut jobs {
            *job = job.clone().with("kernel_include_regex", kernel_regex.as_str());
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

impl Reader {
    fn line(&mut self, line: &str, span: &Span) {
        let content = line.split('#').next().unwrap_or_default();
        if self.purpose == Purpose::Converting
            && !content.contains("pmc:")
            && let Some(old) = Line::of(content)
        {
            if old.word == "pmc" {
                let respelt = format!("pmc: {}", old.items().join(" "));
                self.jobs.push(job(&respelt, span, self.version, &mut self.out));
                return;
            }
            if old.word == "kernel" {
                self.kernel_regex = old.kernel_regex();
                return;
            }
        }
        let searched = if self.version.upstream().cuts_comments_first { content } else { line };
        if searched.contains("pmc:") {
            self.jobs.push(job(content, span, self.version, &mut self.out));
        } else {
            warn_if_ignored(content, span, &mut self.out);
        }
    }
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
    let mut fix = None;
    let help = match Line::of(content) {
        // Without a value such a line did nothing in the first rocprof either.
        Some(old) if old.is_filter() && old.value.is_empty() => return,
        Some(old) if old.is_filter() => {
            format!("only the first rocprof read `{}:`; {}", old.word, old.successor())
        }
        Some(old) if old.word.eq_ignore_ascii_case("pmc") => {
            fix = first_rocprof::closing_up(line);
            "write `pmc:` in lower case, with no blank before the colon".to_owned()
        }
        _ => "start it with `pmc:`, or with `#` if it is a comment".to_owned(),
    };
    let message = format!("rocprofv3 ignores the line `{}`", shortened(content, 40));
    out.report(&rules::IGNORED_LINE, line, message).set_help(help).set_fix(fix);
}
