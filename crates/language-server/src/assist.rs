//! Completion and hover, from the schema at the cursor.

use std::collections::HashSet;

use diagnostics::Span;
use diagnostics::words::{joined, shortened};
use gen_lsp_types::{
    CompletionItem, CompletionItemKind, Contents, Documentation, Hover, MarkupContent, MarkupKind,
    TextDocumentPositionParams, TextEdit,
};
use yamldoc::{Schema, Value};

use crate::cursor::{Cursor, Step};
use crate::tokens::Kind;
use crate::workspace::Workspace;
use crate::{anchors, convert};

/// Some parameters have hundreds of values.
const LONGEST_SUMMARY: usize = 400;
const MOST_ANCHOR_LINES: usize = 12;

/// What quotes an inserted word needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Present,
    Json,
    Yaml,
}

/// What to offer: its label, the text to insert, and the schema that explains it, if it is a key.
type Offer<'a> = (String, String, Option<&'a Schema>);

pub(crate) fn completions(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Option<Vec<CompletionItem>> {
    let file = workspace.get(&at.text_document.uri)?;
    let (source, (schema, prelude)) = (&file.source, workspace.guide(file)?);
    let offset = convert::offset(source, at.position);
    let mut cursor = Cursor::at(source.text(), offset)?;
    // What is being typed has run together with the next word, which must stay.
    if let Some(blank) = source.text().get(offset..cursor.word.end).and_then(|rest| rest.find(' '))
    {
        (cursor.word.end, cursor.kind) = (offset + blank, Some(Kind::Scalar));
    }
    let quoting = match source.text()[..cursor.word.start].ends_with(['"', '\'']) {
        true => Quoting::Present,
        false if source.text().trim_start().starts_with('{') => Quoting::Json,
        false => Quoting::Yaml,
    };
    let offers = match cursor.kind {
        Some(Kind::Anchor) => Vec::new(),
        Some(Kind::Alias) => {
            let aliases = anchors::visible(source, prelude.as_ref(), cursor.word.start)
                .into_iter()
                .map(|anchor| anchor.text().replacen('&', "*", 1));
            aliases.map(|alias| (alias.clone(), alias, None)).collect()
        }
        _ => offers(&schema, &cursor, quoting),
    };

    let range = convert::range(&source.span(cursor.word));
    let mut labels = HashSet::new();
    let item = |(index, (label, new_text, schema)): (usize, Offer<'_>)| CompletionItem {
        kind: Some(if schema.is_some() {
            CompletionItemKind::Property
        } else {
            CompletionItemKind::Value
        }),
        detail: schema.map(Schema::type_name),
        documentation: schema.map(|schema| Documentation::MarkupContent(markdown(facts(schema)))),
        sort_text: Some(format!("{index:05}")),
        text_edit: Some(TextEdit { range, new_text }.into()),
        label,
        ..Default::default()
    };
    Some(
        offers
            .into_iter()
            .filter(|(label, ..)| labels.insert(label.clone()))
            .enumerate()
            .map(item)
            .collect(),
    )
}

fn offers<'a>(root: &'a Schema, cursor: &Cursor<'_>, quoting: Quoting) -> Vec<Offer<'a>> {
    let is_quoted = quoting == Quoting::Present;
    let written = |value: &Value| match quoting {
        Quoting::Present => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        Quoting::Json => serde_json::to_string(value).unwrap_or_default(),
        Quoting::Yaml => value.to_string(),
    };
    let here = follow(root, &cursor.path);
    let is_key = cursor.kind == Some(Kind::Key);
    let keys = here
        .iter()
        .flat_map(|schema| schema.keys())
        .filter(|(name, _)| cursor.may_be_key && !cursor.siblings.contains(name));
    let colon = if is_key || is_quoted { "" } else { ": " };
    let mut offers: Vec<Offer<'_>> = keys
        .map(|(name, schema)| (name.to_owned(), written(&name.into()) + colon, Some(schema)))
        .collect();
    if is_key {
        return offers;
    }
    let mut values: Vec<Value> = here.iter().flat_map(|schema| schema.suggestions()).collect();
    // After the key of a list, a value needs its brackets.
    if values.is_empty() && !cursor.may_be_key && !is_quoted {
        let items = here.iter().flat_map(|schema| schema.at(0)).flat_map(Schema::suggestions);
        values.extend(items.map(|item| Value::List(vec![item])));
    }
    offers.extend(values.iter().map(|value| {
        let label = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        (label, written(value), None)
    }));
    offers
}

pub(crate) fn hover(workspace: &Workspace<'_>, at: &TextDocumentPositionParams) -> Option<Hover> {
    let file = workspace.get(&at.text_document.uri)?;
    let (source, (schema, prelude)) = (&file.source, workspace.guide(file)?);
    let cursor = Cursor::at(source.text(), convert::offset(source, at.position))?;
    let text = match cursor.kind? {
        Kind::Alias => quotation(&anchors::target(source, prelude.as_ref(), &cursor)?),
        kind => {
            let mut path = cursor.path;
            path.extend(
                (kind == Kind::Key).then(|| Step::Key(&source.text()[cursor.word.clone()])),
            );
            while path.pop_if(|step| matches!(step, Step::Index(_))).is_some() {}
            let &Step::Key(name) = path.last()? else { return None };
            let schema = Schema::either(follow(&schema, &path).into_iter().cloned());
            Some(format!(
                "`{}`: {}\n\n{}",
                name.replace('`', "'"),
                schema.type_name(),
                facts(&schema)
            ))
            .filter(|_| !schema.type_name().is_empty())?
        }
    };
    let range = Some(convert::range(&source.span(cursor.word)));
    Some(Hover { contents: Contents::MarkupContent(markdown(text.trim_end().to_owned())), range })
}

fn follow<'a>(root: &'a Schema, path: &[Step<'_>]) -> Vec<&'a Schema> {
    path.iter().fold(vec![root], |schemas, step| {
        let below = |schema: &'a Schema| match *step {
            Step::Key(key) => schema.under(key),
            Step::Index(index) => schema.at(index),
        };
        schemas.into_iter().flat_map(below).collect()
    })
}

fn facts(schema: &Schema) -> String {
    let valid = Some(schema.summary()).filter(|summary| !summary.is_empty());
    let facts = [
        schema.description().map(str::to_owned),
        schema.default_value().map(|default| format!("Default: `{default}`")),
        valid.map(|summary| format!("Values: `{}`", shortened(&summary, LONGEST_SUMMARY))),
    ];
    joined(facts.iter().flatten(), "\n\n")
}

/// An anchor's line and those indented below it, as a block of code.
fn quotation(anchor: &Span) -> String {
    let source = anchor.source();
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let mut lines = source.text()[source.line_range(anchor.line()).start..].lines();
    let first = lines.next().unwrap_or_default();
    let below =
        lines.take_while(|line| indentation(line) > indentation(first)).take(MOST_ANCHOR_LINES);
    // Indented, since the user's text could end a fence.
    joined(
        std::iter::once(first)
            .chain(below)
            .map(|line| format!("    {}", line.get(indentation(first)..).unwrap_or(line))),
        "\n",
    )
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
