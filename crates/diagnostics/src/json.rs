//! A finding as programs read it. These structs are the format, whatever a `Diagnostic` holds.

use serde::{Serialize, Serializer};

use crate::{Diagnostic, Diagnostics, Edit, Position, Safety, Severity, Span};

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JsonFinding::of(self).serialize(serializer)
    }
}

impl Serialize for Diagnostics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    severity: Severity,
    code: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    #[serde(flatten)]
    place: JsonPlace,
    related: Vec<JsonRelated<'a>>,
    fix: Option<JsonFix<'a>>,
}

#[derive(Serialize)]
struct JsonFix<'a> {
    safety: Safety,
    message: &'a str,
    edits: Vec<JsonEdit<'a>>,
}

#[derive(Serialize)]
struct JsonEdit<'a> {
    text: &'a str,
    #[serde(flatten)]
    place: JsonPlace,
}

#[derive(Serialize)]
struct JsonRelated<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: JsonPlace,
}

#[derive(Serialize)]
struct JsonPlace {
    path: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl<'a> JsonFinding<'a> {
    fn of(finding: &'a Diagnostic) -> Self {
        let related = finding.related().iter();
        let edit = |edit: &'a Edit| JsonEdit {
            text: edit.text(),
            place: JsonPlace::of(&finding.span().source().span(edit.range())),
        };
        Self {
            fix: finding.fix().map(|fix| JsonFix {
                safety: fix.safety(),
                message: fix.title(),
                edits: fix.edits().iter().map(edit).collect(),
            }),
            severity: finding.severity(),
            code: finding.rule().id(),
            message: finding.message(),
            help: finding.help(),
            place: JsonPlace::of(finding.span()),
            related: related
                .map(|other| JsonRelated {
                    message: other.label(),
                    place: JsonPlace::of(other.span()),
                })
                .collect(),
        }
    }
}

impl JsonPlace {
    fn of(span: &Span) -> Self {
        let Position { line, column } = span.position();
        let end = span.source().position(span.range().end);
        let path = span.source().path().display().to_string();
        Self { path, line, column, end_line: end.line, end_column: end.column }
    }
}
