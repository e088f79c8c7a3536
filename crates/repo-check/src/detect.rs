//! Telling a file's kind, and saying why a file has none.

use std::path::Path;

use gfxspec_diagnostics::{Diagnostics, Severity, Source, Span, suggest};
use gfxspec_words::one_of;
use yamldoc::rules::LOOKALIKE_CHARACTER;
use yamldoc::{Dialect, Loader, Outline};

use crate::family::{self, Candidate, Origin, PassedOver};
use crate::{Kind, rules};

pub(crate) fn kind_of(source: &Source, origin: Origin) -> Option<Kind> {
    let text = source.text();
    let file = Candidate { path: source.path(), text, outline: Outline::of(text), origin };
    let kind = Kind::of(&file)?;
    // Prose may have lines that look like keys.
    if origin == Origin::Found && is_plain_text(file.path) && !kind.family().reads_plain_text() {
        return None;
    }
    Some(kind)
}

/// What the file is, if a family knows it for something other than a config. Its start will do.
pub(crate) fn passed_over(source: &Source) -> Option<PassedOver> {
    let outline = Outline::of(source.text());
    family::all().find_map(|family| family.passes_over(&outline))
}

/// Damage, or a slip in one key, can hide a file's kind. It must not hide the file from a walk.
pub(crate) fn is_hidden_config(source: &Source) -> bool {
    is_mangled_config(source) || misspelt_key(source).is_some()
}

/// The findings of a file that is of no kind.
///
/// A syntax error is likelier to be the cause than anything else, so it is shown too.
pub(crate) fn explain_unknown_kind(source: &Source) -> Diagnostics {
    let mut out = Diagnostics::new();
    if let Some(other) = passed_over(source) {
        out.report(&rules::UNKNOWN_KIND, source.start(), other.message).set_help(other.help);
        return out;
    }
    if yamldoc::is_damaged(source) {
        yamldoc::explain_damage(source, &mut out);
        // Where the file can still be read the damage is a warning, but here it hides everything.
        out.retain(|finding| {
            finding.set_severity(Severity::Error);
            true
        });
        return out;
    }

    out.extend(syntax_findings(source));
    out.retain(|finding| finding.is_error() || finding.rule() == &LOOKALIKE_CHARACTER);
    if let Some((word, meant)) = misspelt_key(source) {
        let message =
            format!("`{}` is not `{meant}`, so nothing under this key is read", word.text());
        out.report(&rules::UNKNOWN_KIND, &word, message).respell(word.text(), meant);
    } else if source.is_text() {
        let message = "the kind of this file cannot be told from its top-level keys";
        out.report(&rules::UNKNOWN_KIND, source.start(), message)
            .set_help(format!("if it is one of them, pass `--kind` with {}", one_of(Kind::ALL)));
    }
    out
}

fn is_plain_text(path: &Path) -> bool {
    matches!(family::extension(path).as_str(), "txt" | "text")
}

fn is_mangled_config(source: &Source) -> bool {
    if is_plain_text(source.path()) {
        return false;
    }
    let mut words = family::all().flat_map(|family| family.telling_words());
    let has_telling_word = words.any(|word| source.text().contains(word));
    if !has_telling_word || is_flat_yaml(source) {
        return false;
    }
    yamldoc::is_damaged(source) || has_lookalikes(source)
}

/// Other tools keep settings such as `hip_trace: false` in a mapping that is flat by design.
fn is_flat_yaml(source: &Source) -> bool {
    if !yamldoc::is_only_unindented(source) || syntax_findings(source).has_errors() {
        return false;
    }
    // A config that lost its indentation still has the key under which the rest stood.
    let outline = Outline::of(source.text());
    let mut keys = outline.sections().iter().map(|section| section.key());
    !keys.any(|key| matches!(key, "jobs" | "GlobalParameters") || key.starts_with("matrix"))
}

fn has_lookalikes(source: &Source) -> bool {
    !source.text().is_ascii()
        && syntax_findings(source).iter().any(|finding| finding.rule() == &LOOKALIKE_CHARACTER)
}

fn syntax_findings(source: &Source) -> Diagnostics {
    let (_, found) = Loader::new(source, Dialect::Libyaml).parse().into_parts();
    found
}

/// A top-level key that would tell the file's kind but for a slip, and what it was meant to be.
fn misspelt_key(source: &Source) -> Option<(Span, &'static str)> {
    let text = source.text();
    let outline = Outline::of(text);
    // These keys hold a list, but for the `jobs` of a workflow.
    let is_like_workflow = text.contains("runs-on:");
    for section in outline.sections() {
        if !section.is_list() && !is_like_workflow {
            continue;
        }
        // A matrix's key goes on after the word, as in `matrix-ci`.
        let word = section.key().split(['-', '_']).next().unwrap_or_default();
        let Some(meant) = suggest::surest(word, ["jobs", "matrix"]) else { continue };
        if meant == word {
            continue;
        }
        let start = outline.offset_of(*section);
        let mended = [&text[..start], meant, &text[start + word.len()..]].concat();
        // Trying more than one would cost a pass over the file for each.
        kind_of(&source.with_text(&mended), Origin::Found)?;
        return Some((source.span(start..start + word.len()), meant));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compares the kind of a file when it is named, and when a walk comes upon it.
    #[track_caller]
    fn check(name: &str, text: &str, named: Option<Kind>, found: Option<Kind>) {
        let source = Source::new(name, text);
        assert_eq!(kind_of(&source, Origin::Named), named);
        assert_eq!(kind_of(&source, Origin::Found), found);
    }

    #[test]
    fn each_family_is_told_by_its_top_level_keys() {
        for (text, kind) in [
            ("BenchmarkProblems: []\n", Kind::Tensile),
            ("memory:\n  Unit_A: *level_2\n", Kind::Catalog),
            ("jobs:\n  - kernel_trace: true\n", Kind::RocprofInput),
            ("matrix-ci:\n  - {gpu: mi325}\n", Kind::GpuMatrix),
            ("jobs:\n  test:\n    runs-on: gpu\n", Kind::GpuMatrix),
        ] {
            check("a.yaml", text, Some(kind), Some(kind));
        }
    }

    #[test]
    fn jobs_with_a_command_are_a_benchmarks() {
        let text = "jobs:\n  - name: a\n    command: [./a]\n    rocprofv3: [--hip-trace]\n";
        check("a.yaml", text, Some(Kind::Profjob), Some(Kind::Profjob));
    }

    #[test]
    fn a_walk_asks_for_more_evidence_than_a_name() {
        check("a.yaml", "jobs:\n  - stage: build\n", Some(Kind::RocprofInput), None);
        check("a.yaml", "matrix:\n  - python: 3\n", Some(Kind::GpuMatrix), None);
    }

    #[test]
    fn a_walk_takes_a_text_file_only_for_counters() {
        check("a.txt", "pmc: SQ_WAVES\n", Some(Kind::RocprofInput), Some(Kind::RocprofInput));
        check("notes.txt", "BenchmarkProblems: []\n", Some(Kind::Tensile), None);
    }

    #[test]
    fn a_walk_passes_over_an_input_of_the_first_rocprof() {
        for line in ["gpu:", "range : 0:4", "kernel: gemm"] {
            check("a.txt", &format!("pmc: SQ_WAVES\n{line}\n"), Some(Kind::RocprofInput), None);
        }
        let commented = "pmc: SQ_WAVES\n# kernel: gemm\n";
        check("a.txt", commented, Some(Kind::RocprofInput), Some(Kind::RocprofInput));
    }

    #[test]
    fn flat_yaml_has_lost_no_indentation_unless_it_has_jobs() {
        let settings = "hip_trace: true\nverbose: 1\n";
        for (start, is_hidden) in [("gpus:\n- 0\n", false), ("gpus:\n", false), ("jobs:\n", true)] {
            let source = Source::new("a.yaml", format!("{start}{settings}"));
            assert_eq!(is_hidden_config(&source), is_hidden, "{start}");
        }
    }

    #[test]
    fn a_damaged_file_is_shown_only_if_it_has_a_word_of_ours() {
        let conflict = "<<<<<<< ours\nWORD: 1\n=======\nWORD: 2\n>>>>>>> theirs\n";
        assert!(is_hidden_config(&Source::new("a.yaml", conflict.replace("WORD", "hip_trace"))));
        assert!(!is_hidden_config(&Source::new("a.yaml", conflict.replace("WORD", "colour"))));
        assert!(!is_hidden_config(&Source::new("a.txt", conflict.replace("WORD", "hip_trace"))));
    }
}
