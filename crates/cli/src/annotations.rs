//! Findings for code hosts: GitHub's workflow commands, and SARIF 2.1.0.

use std::collections::BTreeMap;

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Position, Rule, Span};
use gfxspec_words::{printable, shortened};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

/// All but the characters that a URI's path may always hold as they are.
const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// GitHub rejects a whole run that has more results.
pub(crate) const MOST_SARIF_RESULTS: usize = 25_000;

/// GitHub's limit on a rule's `fullDescription`, in characters.
const LONGEST_DESCRIPTION: usize = 1024;

/// A line that makes GitHub Actions annotate the finding's place.
pub(crate) fn github(finding: &Diagnostic) -> String {
    let start = finding.span().position();
    let end = end_of(finding.span());
    // GitHub takes columns only within one line.
    let extent = if start.line == end.line {
        format!("col={},endColumn={}", start.column, end.column)
    } else {
        format!("endLine={}", end.line)
    };
    let file = github_property(&path(finding.span()));
    let title = github_property(finding.rule().id());
    let message = github_text(&full_message(finding));
    let severity = finding.severity();
    format!("::{severity} file={file},line={},{extent},title={title}::{message}", start.line)
}

/// A line break would end the command, and let the user's text start another.
fn github_text(text: &str) -> String {
    let escaped = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    printable(&escaped).into_owned()
}

fn github_property(text: &str) -> String {
    github_text(text).replace(':', "%3A").replace(',', "%2C")
}

/// A log of one run, which describes the rules that were broken.
pub(crate) fn sarif(found: &Diagnostics) -> Value {
    let mut broken: BTreeMap<&str, &Rule> = BTreeMap::new();
    let mut results = Vec::new();
    for finding in within_limit(found, MOST_SARIF_RESULTS) {
        broken.insert(finding.rule().id(), finding.rule());
        results.push(sarif_result(finding));
    }
    let rules: Vec<Value> = broken.into_values().map(sarif_rule).collect();
    let driver = json!({"name": "gfxspec", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    })
}

/// At most `limit` findings, in their order. Warnings are left out before any error is.
fn within_limit(found: &Diagnostics, limit: usize) -> Vec<&Diagnostic> {
    let mut room_for_warnings = limit.saturating_sub(found.error_count());
    let mut kept = Vec::new();
    for finding in found {
        if finding.is_error() {
            kept.push(finding);
        } else if room_for_warnings > 0 {
            room_for_warnings -= 1;
            kept.push(finding);
        }
    }
    kept.truncate(limit);
    kept
}

fn sarif_rule(rule: &Rule) -> Value {
    let help = format!("{}\n\n{}", rule.summary(), rule.explanation());
    json!({
        "id": rule.id(),
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": shortened(help.trim_end(), LONGEST_DESCRIPTION)},
        "help": {"text": help.trim_end()},
        "defaultConfiguration": {"level": rule.severity()},
    })
}

fn sarif_result(finding: &Diagnostic) -> Value {
    let mut related = Vec::new();
    for (id, other) in finding.related().iter().enumerate() {
        related.push(json!({
            "id": id,
            "physicalLocation": sarif_location(other.span()),
            "message": {"text": other.label()},
        }));
    }
    json!({
        "ruleId": finding.rule().id(),
        "level": finding.severity(),
        "message": {"text": full_message(finding)},
        "locations": [{"physicalLocation": sarif_location(finding.span())}],
        "relatedLocations": related,
    })
}

fn sarif_location(span: &Span) -> Value {
    let start = span.position();
    let end = end_of(span);
    let uri = utf8_percent_encode(&path(span), ESCAPED_IN_URI).to_string();
    json!({
        "artifactLocation": {"uri": uri},
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    })
}

/// As a repository spells it, on any system.
fn path(span: &Span) -> String {
    let path = span.source().path();
    let without_dot = path.strip_prefix(".").unwrap_or(path);
    without_dot.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn end_of(span: &Span) -> Position {
    span.source().position(span.range().end)
}

fn full_message(finding: &Diagnostic) -> String {
    match finding.help() {
        Some(help) => format!("{}\nhelp: {help}", finding.message()),
        None => finding.message().to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use gfxspec_diagnostics::rules::BAD_ENCODING;
    use gfxspec_diagnostics::{Severity, Source};

    use super::*;

    fn finding(range: std::ops::Range<usize>, message: &str) -> Diagnostic {
        let source = Source::new("./a b,é.yaml", "key: 1\nnext: 2\n");
        Diagnostic::new(&BAD_ENCODING, source.span(range), message)
    }

    #[test]
    fn a_message_cannot_start_a_workflow_command() {
        assert_eq!(
            github(&finding(0..3, "5%\n::error::")),
            "::error file=a b%2Cé.yaml,line=1,col=1,endColumn=4,title=bad-encoding::5%25%0A::error::"
        );
    }

    #[test]
    fn a_place_of_several_lines_has_no_columns() {
        assert!(github(&finding(0..9, "")).contains(",line=1,endLine=2,title="));
    }

    #[test]
    fn past_the_limit_warnings_are_left_out_before_errors() {
        let place = Source::new("a.yaml", "").start();
        let mut found = Diagnostics::new();
        for message in ["first", "second"] {
            found.report(&BAD_ENCODING, &place, message).set_severity(Severity::Warning);
        }
        found.report(&BAD_ENCODING, &place, "error");
        let kept: Vec<&str> = within_limit(&found, 2).iter().map(|one| one.message()).collect();
        assert_eq!(kept, ["first", "error"]);
        assert_eq!(within_limit(&found, 0).len(), 0);
    }

    #[test]
    fn sarif_names_a_file_by_a_relative_uri() {
        let location = sarif_location(finding(7..11, "").span());
        assert_eq!(location["artifactLocation"]["uri"], "a%20b%2C%C3%A9.yaml");
        assert_eq!(location["region"]["startLine"], 2);
        assert_eq!(location["region"]["endColumn"], 5);
    }
}
