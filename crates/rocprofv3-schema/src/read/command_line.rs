//! A whole command line: the program, its flags, an input file that they name, and the application.

use std::collections::HashSet;
use std::path::Path;

use gfxspec_diagnostics::{Checked, Diagnostic, Diagnostics, Source, Span, Spanned};
use gfxspec_words::shell;

use super::{Purpose, ReadFile, flags, passes, read_extra_counters, unchecked};
use crate::{Format, Input, Job, Key, KeyType, Options, Version, check, rules};

type Word = Spanned<String>;

/// With one of these, rocprofv3 starts no application.
const WITHOUT_APPLICATION: [&str; 4] = ["pid", "list_avail", "version", "doctor"];

pub(crate) fn command_line(
    words: &[String],
    options: &Options,
    read_file: ReadFile<'_>,
) -> Checked<Input> {
    let (source, words) = with_spans(words);
    let mut out = Diagnostics::new();
    let Some(after_program) = after_program(&source, &words, &mut out) else {
        return Checked::new(None, out);
    };
    let (own, has_application) = own_words(after_program, options.version, &mut out);
    let (mut flags, found) = flags::unchecked(own, options.version);
    out.extend(found);
    if out.has_errors() {
        return Checked::new(None, out);
    }
    flags.span = own.first().map_or(source.start(), |first| first.span().clone());
    warn_of_lost_values(own, &flags, &mut out);
    if !has_application && flags.first_true(&WITHOUT_APPLICATION).is_none() {
        let end = source.text().len();
        out.report(&rules::MISSING_SETTING, source.span(end..end), "no application follows")
            .set_severity(crate::Severity::Warning)
            .set_help("end the line with `-- ./app`");
    }

    let mut input = with_file(&flags, options, read_file, &mut out);
    if let Some(input) = &mut input {
        read_extra_counters(input, options, read_file, &mut out);
        check::input(input, &source, options, &mut out);
    }
    Checked::new(input, in_terms_of_flags(&out, options.version))
}

/// The line as a shell would be given it, so that findings can point into it.
fn with_spans(words: &[String]) -> (Source, Vec<Word>) {
    let source = Source::of_command_line(shell::line(words));
    let mut spanned = Vec::new();
    let mut start = 0;
    for word in words {
        let end = start + shell::quoted(word).len();
        spanned.push(Spanned::new(word.clone(), source.span(start..end)));
        start = end + " ".len();
    }
    (source, spanned)
}

/// What stands before the program, such as `mpirun -n 2` or a variable, is passed over.
fn after_program<'w>(
    source: &Source,
    words: &'w [Word],
    out: &mut Diagnostics,
) -> Option<&'w [Word]> {
    let is_named = |word: &Word, names: &[&str]| {
        Path::new(word.as_str())
            .file_name()
            .is_some_and(|own| names.iter().any(|name| own == *name))
    };
    if words.first().is_some_and(|first| first.starts_with('-')) {
        return Some(words);
    }
    if let Some(program) =
        words.iter().position(|word| is_named(word, &["rocprofv3", "rocprofv3.py"]))
    {
        return Some(&words[program + 1..]);
    }
    let help = if words.iter().any(|word| is_named(word, &["rocprof", "rocprofv2"])) {
        "the older profilers have other flags; `convert` takes the first rocprof's input files"
    } else if words.iter().any(|word| word.contains("rocprofv3 ")) {
        "give its words without quotes around them all"
    } else {
        "start it with `rocprofv3`"
    };
    let first = words.first().map_or(source.start(), |first| first.span().clone());
    out.report(&rules::BAD_FLAG, first, "this is no command line of rocprofv3").set_help(help);
    None
}

/// The words that rocprofv3 reads itself, and whether an application follows them.
fn own_words<'w>(words: &'w [Word], version: Version, out: &mut Diagnostics) -> (&'w [Word], bool) {
    if let Some(dashes) = words.iter().position(|word| word.as_str() == "--") {
        return (&words[..dashes], dashes + 1 < words.len());
    }
    for (position, word) in words.iter().enumerate() {
        let is_program = ["./", "../", "/", "python"].iter().any(|start| word.starts_with(start));
        let flag = words[..position].last().and_then(|last| Key::of_flag(last, version));
        let is_value = flag.is_some_and(|key| key.value_type() != KeyType::Switch);
        if is_program && !is_value {
            let message = format!("without `--` before it, `{word}` is taken for a flag's value");
            out.report(&rules::BAD_FLAG, word, message).set_help(format!("write `-- {word}`"));
            return (&words[..position], true);
        }
    }
    (words, false)
}

/// argparse keeps the last use of a flag, and says nothing.
fn warn_of_lost_values(words: &[Word], flags: &Job, out: &mut Diagnostics) {
    for word in words {
        let name = word.split('=').next().unwrap_or_default();
        let Some(key) = Key::of_flag(name, flags.version()) else { continue };
        let adds_a_pass = key.name() == "pmc" && flags.upstream().takes_pmc_lists;
        let last = flags.key_span(key.name());
        if key.value_type() == KeyType::Switch || adds_a_pass || last == *word.span() {
            continue;
        }
        let message = format!("`{name}` is given again, and only its last use counts");
        let help = match key.name() {
            "pmc" => "this version has no pass for each; put the passes in an input file",
            _ => "give it once",
        };
        out.report(&rules::INEFFECTIVE_SETTING, word, message).set_help(help);
    }
}

fn with_file(
    flags: &Job,
    options: &Options,
    read_file: ReadFile<'_>,
    out: &mut Diagnostics,
) -> Option<Input> {
    let version = options.version;
    let mut file = Input { jobs: vec![Job::new(version)], version, format: Format::Yaml };
    file.jobs[0].span = flags.span.clone();
    if let Some(path) = flags.text("input") {
        match read_file(Path::new(path)) {
            Ok(source) => file = unchecked(&source, options, Purpose::Launching, out).0?,
            Err(error) => {
                out.report(&rules::BAD_SETTING, flags.value_span("input"), error.to_string())
                    .set_help("the path is taken from the working folder");
                return None;
            }
        }
    }
    file.jobs = passes::of(flags, &file.jobs, out);
    Some(file)
}

/// The checks speak of a file's keys. Here each finding is told once, with flags in their place.
fn in_terms_of_flags(found: &Diagnostics, version: Version) -> Diagnostics {
    let mut told: HashSet<(Span, &str)> = HashSet::new();
    let mut result = Diagnostics::new();
    for finding in found.iter() {
        if !told.insert((finding.span().clone(), finding.message())) {
            continue;
        }
        if !finding.span().source().is_command_line() {
            result.extend([finding.clone()]);
            continue;
        }
        let message = with_flags(finding.message(), version);
        let mut reworded = Diagnostic::new(finding.rule(), finding.span(), message);
        reworded.set_severity(finding.severity());
        if let Some(help) = finding.help() {
            // There is no file to divide.
            let help = help.replace("passes --input` divides the job", "passes` divides them");
            reworded.set_help(with_flags(&help, version));
        }
        for related in finding.related() {
            reworded.add_related(related.span(), with_flags(related.label(), version));
        }
        result.extend([reworded]);
    }
    result.sort();
    result
}

/// Turns `kernel_trace: true` in backquotes into `--kernel-trace`, and so for every key.
fn with_flags(text: &str, version: Version) -> String {
    let mut parts = Vec::new();
    for (position, part) in text.split('`').enumerate() {
        let is_quoted = position % 2 == 1;
        let (name, value) = part.split_once(": ").unwrap_or((part, "true"));
        let flag = Key::find(name, version).and_then(Key::long_flag);
        parts.push(match flag {
            Some(flag) if is_quoted && value == "true" => flag.to_owned(),
            Some(flag) if is_quoted => format!("{flag} {value}"),
            _ => part.to_owned(),
        });
    }
    parts.join("`")
}
