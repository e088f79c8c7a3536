//! A finding as programs read it. These structs are the format, whatever a `Diagnostic` holds.

use serde::{Serialize, Serializer};

use crate::{Diagnostic, Diagnostics, Fix, Position, Related, Safety, Severity, Source, Span};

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
        Self {
            severity: finding.severity(),
            code: finding.rule().id(),
            message: finding.message(),
            help: finding.help(),
            place: JsonPlace::of(finding.span()),
            related: finding.related().iter().map(JsonRelated::of).collect(),
            fix: finding.fix().map(|fix| JsonFix::of(fix, finding.span().source())),
        }
    }
}

impl<'a> JsonFix<'a> {
    fn of(fix: &'a Fix, source: &Source) -> Self {
        let mut edits = Vec::new();
        for edit in fix.edits() {
            let place = JsonPlace::of(&source.span(edit.range()));
            edits.push(JsonEdit { text: edit.text(), place });
        }
        Self { safety: fix.safety(), message: fix.title(), edits }
    }
}

impl<'a> JsonRelated<'a> {
    fn of(related: &'a Related) -> Self {
        Self { message: related.label(), place: JsonPlace::of(related.span()) }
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::rules::BAD_ENCODING;
    use crate::{Diagnostic, Source};

    #[test]
    fn a_finding_has_its_place_its_related_places_and_its_fix() {
        let source = Source::new("f", "é: 'gren'\n");
        let mut finding = Diagnostic::new(&BAD_ENCODING, source.span(4..10), "m");
        finding.suggest("gren", ["green"]).add_related(source.span(0..2), "key");
        let expected = json!({
            "severity": "error", "code": "bad-encoding", "message": "m",
            "help": "did you mean `green`?",
            "path": "f", "line": 1, "column": 4, "end_line": 1, "end_column": 10,
            "related": [
                {"message": "key", "path": "f", "line": 1, "column": 1, "end_line": 1, "end_column": 2},
            ],
            "fix": {"safety": "unsafe", "message": "write `green`", "edits": [
                {"text": "green", "path": "f", "line": 1, "column": 5, "end_line": 1, "end_column": 9},
            ]},
        });
        assert_eq!(serde_json::to_value(&finding).unwrap(), expected);
    }
}
