//! Finding anchors, in the file and in its prelude.

use gen_lsp_types::{Location, TextDocumentPositionParams};
use gfxspec_diagnostics::{Source, Span};

use crate::convert;
use crate::cursor::Cursor;
use crate::tokens::{Kind, Tokens};
use crate::workspace::Workspace;

pub(crate) fn definition(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Option<Location> {
    let file = workspace.get(&at.text_document.uri)?;
    let offset = convert::offset(&file.source, at.position);
    let cursor = Cursor::at(file.source.text(), offset)?;
    let prelude = workspace.guide(file).and_then(|guide| guide.prelude);
    let anchor = target(&file.source, prelude.as_ref(), &cursor)?;
    workspace.location(&anchor)
}

/// The anchor that the alias under the cursor names. Of several, the last one counts.
pub(crate) fn target(
    source: &Source,
    prelude: Option<&Source>,
    cursor: &Cursor<'_>,
) -> Option<Span> {
    if cursor.kind != Some(Kind::Alias) {
        return None;
    }
    let name = source.text()[cursor.word.clone()].strip_prefix('*')?;
    let anchors = visible(source, prelude, cursor.word.start);
    anchors.into_iter().rfind(|anchor| anchor.text().strip_prefix('&') == Some(name))
}

/// Each `&name` before an offset, those of the prelude first.
pub(crate) fn visible(source: &Source, prelude: Option<&Source>, offset: usize) -> Vec<Span> {
    let mut anchors = match prelude {
        Some(prelude) => anchors_before(prelude, prelude.text().len()),
        None => Vec::new(),
    };
    anchors.extend(anchors_before(source, offset));
    anchors
}

fn anchors_before(source: &Source, offset: usize) -> Vec<Span> {
    let mut anchors = Vec::new();
    for token in Tokens::of(&source.text()[..offset]) {
        if token.kind == Kind::Anchor {
            anchors.push(source.span(token.range));
        }
    }
    anchors
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Compares the place of the anchor that the alias at the `$` names.
    #[track_caller]
    fn check(marked: &str, expected: Option<&str>) {
        let prelude = Source::new("prelude", "p: &shared 1\nq: &own 2\n");
        let source = Source::new("file", marked.replace('$', ""));
        let cursor = Cursor::at(source.text(), marked.find('$').unwrap()).unwrap();
        let found = target(&source, Some(&prelude), &cursor);
        assert_eq!(found.map(|anchor| anchor.to_string()).as_deref(), expected);
    }

    #[test]
    fn an_alias_names_the_last_anchor_before_it() {
        check("a: *sha$red", Some("prelude:1:4"));
        check("a: &own 1\nb: *o$wn\nc: &own 3", Some("file:1:4"));
    }

    #[test]
    fn a_later_anchor_and_a_quoted_star_name_nothing() {
        check("a: *la$ter\nb: &later 1", None);
        check("a: '*o$wn'", None);
    }
}
