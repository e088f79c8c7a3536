//! Finding anchors, in the file and in its prelude.

use diagnostics::{Source, Span};
use gen_lsp_types::{Location, TextDocumentPositionParams};

use crate::convert;
use crate::cursor::Cursor;
use crate::tokens::{Kind, Tokens};
use crate::workspace::Workspace;

pub(crate) fn definition(
    workspace: &Workspace<'_>,
    at: &TextDocumentPositionParams,
) -> Option<Location> {
    let file = workspace.get(&at.text_document.uri)?;
    let cursor = Cursor::at(file.source.text(), convert::offset(&file.source, at.position))?;
    let prelude = workspace.guide(file).and_then(|(_, prelude)| prelude);
    workspace.location(&target(&file.source, prelude.as_ref(), &cursor)?)
}

/// The anchor that the alias under the cursor names.
pub(crate) fn target(
    source: &Source,
    prelude: Option<&Source>,
    cursor: &Cursor<'_>,
) -> Option<Span> {
    let name = source.text()[cursor.word.clone()]
        .strip_prefix('*')
        .filter(|_| cursor.kind == Some(Kind::Alias))?;
    visible(source, prelude, cursor.word.start)
        .into_iter()
        .rfind(|anchor| &anchor.text()[1..] == name)
}

/// Each `&name` before an offset, those of the prelude first.
pub(crate) fn visible(source: &Source, prelude: Option<&Source>, offset: usize) -> Vec<Span> {
    let parts = prelude
        .map(|prelude| (prelude, prelude.text().len()))
        .into_iter()
        .chain([(source, offset)]);
    parts
        .flat_map(|(source, end)| {
            let anchors =
                Tokens::of(&source.text()[..end]).filter(|token| token.kind == Kind::Anchor);
            anchors.map(|token| source.span(token.range))
        })
        .collect()
}
