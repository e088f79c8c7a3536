//! Findings for code hosts: GitHub's workflow commands, and SARIF 2.1.0.

use std::collections::BTreeMap;

use diagnostics::words::printable;
use diagnostics::{Diagnostic, Diagnostics, Position, Rule, Span};
use serde_json::{Value, json};

/// A line that makes GitHub Actions annotate the finding's place.
pub(crate) fn github(finding: &Diagnostic) -> String {
    let data = |text: &str| {
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let (start, end) = ends(finding.span());
    // GitHub takes columns only within one line.
    let extent = match start.line == end.line {
        true => format!("col={},endColumn={}", start.column, end.column),
        false => format!("endLine={}", end.line),
    };
    let (file, title) = (property(&path(finding.span())), property(finding.rule().id()));
    format!(
        "::{} file={file},line={},{extent},title={title}::{}",
        finding.severity(),
        start.line,
        data(&full_message(finding))
    )
}

/// A log of one run, which describes the rules that were broken.
pub(crate) fn sarif(found: &Diagnostics) -> Value {
    let rules: BTreeMap<&str, &Rule> =
        found.iter().map(|finding| (finding.rule().id(), finding.rule())).collect();
    let rule = |rule: &Rule| {
        json!({
            "id": rule.id(),
            "shortDescription": {"text": rule.summary()},
            "help": {"text": format!("{}\n\n{}", rule.summary(), rule.explanation()).trim_end()},
            "defaultConfiguration": {"level": rule.severity()},
        })
    };
    let result = |finding: &Diagnostic| {
        let related = finding.related().iter().enumerate().map(|(id, other)| {
            json!({"id": id, "physicalLocation": location(other.span()), "message": {"text": other.label()}})
        });
        json!({
            "ruleId": finding.rule().id(),
            "level": finding.severity(),
            "message": {"text": full_message(finding)},
            "locations": [{"physicalLocation": location(finding.span())}],
            "relatedLocations": related.collect::<Vec<_>>(),
        })
    };
    let driver = json!({"name": "gfxspec", "version": env!("CARGO_PKG_VERSION"), "rules": rules.into_values().map(rule).collect::<Vec<_>>()});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": found.iter().map(result).collect::<Vec<_>>()}],
    })
}

fn location(span: &Span) -> Value {
    let (start, end) = ends(span);
    let region = json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column});
    json!({"artifactLocation": {"uri": uri(&path(span))}, "region": region})
}

fn uri(path: &str) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    path.bytes().map(escaped).collect()
}

/// As a repository spells it, on any system.
fn path(span: &Span) -> String {
    let path = span.source().path();
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn ends(span: &Span) -> (Position, Position) {
    (span.position(), span.source().position(span.range().end))
}

fn full_message(finding: &Diagnostic) -> String {
    let help = finding.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    format!("{}{help}", finding.message())
}
