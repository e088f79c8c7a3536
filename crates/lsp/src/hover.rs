//! Hover: what the schema says of a key, or what an alias stands for.

use gen_lsp_types::{Contents, Hover, TextDocumentPositionParams};
use gfxspec_diagnostics::Span;
use yamldoc::Schema;

use crate::cursor::{Cursor, Step};
use crate::tokens::Kind;
use crate::workspace::Workspace;
use crate::{anchors, convert, schemas};

const MOST_ANCHOR_LINES: usize = 12;

pub(crate) fn hover(workspace: &Workspace<'_>, at: &TextDocumentPositionParams) -> Option<Hover> {
    let file = workspace.get(&at.text_document.uri)?;
    let guide = workspace.guide(file)?;
    let source = &file.source;
    let cursor = Cursor::at(source.text(), convert::offset(source, at.position))?;
    let text = if cursor.kind? == Kind::Alias {
        let anchor = anchors::target(source, guide.prelude.as_ref(), &cursor)?;
        quotation(&anchor)
    } else {
        describe_key(&guide.schema, source.text(), &cursor)?
    };
    Some(Hover {
        contents: Contents::MarkupContent(convert::markdown(text.trim_end().to_owned())),
        range: Some(convert::range(&source.span(cursor.word))),
    })
}

/// The key under the cursor, or the one whose value is.
fn describe_key(root: &Schema, text: &str, cursor: &Cursor<'_>) -> Option<String> {
    let mut path = cursor.path.clone();
    if cursor.kind == Some(Kind::Key) {
        path.push(Step::Key(&text[cursor.word.clone()]));
    }
    while let Some(Step::Index(_)) = path.last() {
        path.pop();
    }
    let Step::Key(name) = path.last()? else { return None };
    let schema = Schema::either(schemas::at(root, &path).into_iter().cloned());
    let type_name = schema.type_name();
    if type_name.is_empty() {
        return None;
    }
    Some(format!("`{}`: {type_name}\n\n{}", name.replace('`', "'"), schemas::facts(&schema)))
}

/// An anchor's line and those indented below it, as a block of code.
fn quotation(anchor: &Span) -> String {
    let source = anchor.source();
    let start = source.line_range(anchor.line()).start;
    let rest = &source.text()[start..];
    let own_indentation = indentation(rest);
    let mut block = String::new();
    for (index, line) in rest.lines().take(1 + MOST_ANCHOR_LINES).enumerate() {
        if index > 0 && indentation(line) <= own_indentation {
            break;
        }
        // Indented, since the user's text could end a fence.
        block += &format!("    {}\n", line.get(own_indentation..).unwrap_or(line));
    }
    block
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[cfg(test)]
mod tests {
    use gfxspec_diagnostics::Source;

    use super::*;

    fn described(marked: &str) -> Option<String> {
        let formats = Schema::list(Schema::text()).described("What is written.");
        let text = marked.replace('$', "");
        let cursor = Cursor::at(&text, marked.find('$').unwrap()).unwrap();
        describe_key(&Schema::map([("formats", formats)]), &text, &cursor)
    }

    #[test]
    fn an_item_is_described_by_its_key() {
        assert!(described("for$mats: [csv]").unwrap().contains("What is written."));
        assert_eq!(described("formats: [c$sv]"), described("for$mats: [csv]"));
        assert_eq!(described("ot$her: 1"), None);
    }

    #[test]
    fn an_anchor_is_quoted_with_the_lines_below_it() {
        let source = Source::new("f", "a:\n  b: &x\n    c: 1\n  d: 2\n");
        assert_eq!(quotation(&source.span(8..10)), "    b: &x\n      c: 1\n");
    }
}
