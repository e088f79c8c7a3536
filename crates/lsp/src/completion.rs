//! Completion, from the schema at the cursor.

use std::collections::HashSet;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, Documentation, Range, TextDocumentPositionParams, TextEdit,
};
use gfxspec_diagnostics::Source;
use yamldoc::{Schema, Value};

use crate::cursor::Cursor;
use crate::tokens::Kind;
use crate::workspace::Workspace;
use crate::{anchors, convert, schemas};

/// What quotes an inserted word needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    /// None: the cursor is between quotes.
    Present,
    Json,
    Yaml,
}

struct Offer<'a> {
    label: String,
    inserted: String,
    /// For a key, the shape of its value.
    schema: Option<&'a Schema>,
}

pub(crate) fn completions(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Option<Vec<CompletionItem>> {
    let file = workspace.get(&at.text_document.uri)?;
    let guide = workspace.guide(file)?;
    let source = &file.source;
    let cursor = typing_at(source.text(), convert::offset(source, at.position))?;
    let offers = match cursor.kind {
        Some(Kind::Anchor) => Vec::new(),
        Some(Kind::Alias) => aliases(source, guide.prelude.as_ref(), &cursor),
        _ => keys_and_values(&guide.schema, &cursor, Quoting::at(source.text(), &cursor)),
    };

    let range = convert::range(&source.span(cursor.word));
    let mut labels = HashSet::new();
    let mut items = Vec::new();
    for offer in offers {
        if labels.insert(offer.label.clone()) {
            items.push(offer.into_item(range, items.len()));
        }
    }
    Some(items)
}

fn typing_at(text: &str, offset: usize) -> Option<Cursor<'_>> {
    let mut cursor = Cursor::at(text, offset)?;
    // What is being typed has run together with the next word, which must stay.
    let rest_of_word = text.get(offset..cursor.word.end).unwrap_or_default();
    if let Some(blank) = rest_of_word.find(' ') {
        cursor.word.end = offset + blank;
        cursor.kind = Some(Kind::Scalar);
    }
    Some(cursor)
}

fn aliases(source: &Source, prelude: Option<&Source>, cursor: &Cursor<'_>) -> Vec<Offer<'static>> {
    let mut offers = Vec::new();
    for anchor in anchors::visible(source, prelude, cursor.word.start) {
        let alias = anchor.text().replacen('&', "*", 1);
        offers.push(Offer { label: alias.clone(), inserted: alias, schema: None });
    }
    offers
}

fn keys_and_values<'a>(root: &'a Schema, cursor: &Cursor<'_>, quoting: Quoting) -> Vec<Offer<'a>> {
    let here = schemas::at(root, &cursor.path);
    let has_colon = cursor.kind == Some(Kind::Key);
    let is_quoted = quoting == Quoting::Present;
    let mut offers = Vec::new();
    if cursor.may_be_key {
        let colon = if has_colon || is_quoted { "" } else { ": " };
        for (name, schema) in here.iter().flat_map(|schema| schema.keys()) {
            if !cursor.siblings.contains(&name) {
                let inserted = quoting.write(&name.into()) + colon;
                offers.push(Offer { label: name.to_owned(), inserted, schema: Some(schema) });
            }
        }
    }
    if has_colon {
        return offers;
    }

    let mut values: Vec<Value> = here.iter().flat_map(|schema| schema.suggestions()).collect();
    // After the key of a list, a value needs its brackets.
    if values.is_empty() && !cursor.may_be_key && !is_quoted {
        for first_item in here.iter().flat_map(|schema| schema.at(0)) {
            for value in first_item.suggestions() {
                values.push(Value::List(vec![value]));
            }
        }
    }
    for value in &values {
        offers.push(Offer { label: unquoted(value), inserted: quoting.write(value), schema: None });
    }
    offers
}

impl Quoting {
    fn at(text: &str, cursor: &Cursor<'_>) -> Self {
        if text[..cursor.word.start].ends_with(['"', '\'']) {
            Self::Present
        } else if text.trim_start().starts_with('{') {
            Self::Json
        } else {
            Self::Yaml
        }
    }

    fn write(self, value: &Value) -> String {
        match self {
            Self::Present => unquoted(value),
            Self::Json => serde_json::to_string(value).unwrap_or_default(),
            Self::Yaml => value.to_string(),
        }
    }
}

fn unquoted(value: &Value) -> String {
    match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.to_string(),
    }
}

impl Offer<'_> {
    fn into_item(self, range: Range, position: usize) -> CompletionItem {
        let mut item = CompletionItem {
            label: self.label,
            kind: Some(CompletionItemKind::Value),
            // An editor sorts by this text, and the schema's order is the helpful one.
            sort_text: Some(format!("{position:05}")),
            text_edit: Some(TextEdit { range, new_text: self.inserted }.into()),
            ..Default::default()
        };
        if let Some(schema) = self.schema {
            let facts = convert::markdown(schemas::facts(schema));
            item.kind = Some(CompletionItemKind::Property);
            item.detail = Some(schema.type_name());
            item.documentation = Some(Documentation::MarkupContent(facts));
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compares what can be inserted at the `$`.
    #[track_caller]
    fn check(marked: &str, expected: &[&str]) {
        let schema = Schema::map([
            ("unit", Schema::one_of(["sec", "msec"])),
            ("formats", Schema::list(Schema::one_of(["csv"]))),
        ]);
        let text = marked.replace('$', "");
        let cursor = typing_at(&text, marked.find('$').unwrap()).unwrap();
        let offers = keys_and_values(&schema, &cursor, Quoting::at(&text, &cursor));
        let inserted: Vec<String> = offers.into_iter().map(|offer| offer.inserted).collect();
        assert_eq!(inserted, expected);
    }

    #[test]
    fn a_key_that_is_set_already_is_not_offered() {
        check("$", &["unit: ", "formats: "]);
        check("unit: sec\n$", &["formats: "]);
    }

    #[test]
    fn a_key_gets_no_second_colon() {
        check("un$: sec", &["unit", "formats"]);
    }

    #[test]
    fn json_gets_quotes_unless_they_are_there() {
        check("{\"unit\": $}", &["\"sec\"", "\"msec\""]);
        check("{\"unit\": \"$\"}", &["sec", "msec"]);
    }

    #[test]
    fn an_item_gets_brackets_unless_they_are_there() {
        check("formats: $", &["[csv]"]);
        check("formats: [$]", &["csv"]);
    }
}
