//! Between paths and byte offsets, and the protocol's URIs and UTF-16 columns.
//!
//! The protocol also ends a line at a lone CR, which the line-index crate does not.

use std::path::{Path, PathBuf};

use gen_lsp_types::{MarkupContent, MarkupKind, Position, Range, Uri};
use gfxspec_diagnostics::{Source, Span};
use url::Url;

/// A text that is in no file yet is named as YAML, since some families go by the extension.
pub(crate) fn path(uri: &Uri) -> PathBuf {
    if let Ok(url) = Url::parse(&uri.0)
        && url.scheme() == "file"
        && let Ok(path) = url.to_file_path()
    {
        return path;
    }
    let has_extension = Path::new(&uri.0).extension().is_some();
    if has_extension { uri.0.clone().into() } else { format!("{}.yaml", uri.0).into() }
}

pub(crate) fn uri(path: &Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}

pub(crate) fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

pub(crate) fn range(span: &Span) -> Range {
    let start = position(span.source(), span.range().start);
    let end = position(span.source(), span.range().end);
    Range { start, end }
}

fn position(source: &Source, offset: usize) -> Position {
    let line = source.span(offset..offset).line();
    let units = source.utf16_units_before(offset);
    Position { line: line as u32 - 1, character: (units + hidden_units(source, line)) as u32 }
}

/// A position past the end of its line is that end, as the protocol asks.
pub(crate) fn offset(source: &Source, position: Position) -> usize {
    let line = position.line as usize + 1;
    let range = source.line_range(line);
    let wanted_units = (position.character as usize).saturating_sub(hidden_units(source, line));
    let mut units = 0;
    for (at, c) in source.text()[range.clone()].char_indices() {
        units += c.len_utf16();
        if units > wanted_units {
            return range.start + at;
        }
    }
    range.end
}

pub(crate) fn bytes(source: &Source, range: Range) -> std::ops::Range<usize> {
    offset(source, range.start)..offset(source, range.end)
}

/// A byte order mark that the editor sent is a column to it, but no part of the source's text.
fn hidden_units(source: &Source, line: usize) -> usize {
    usize::from(line == 1 && source.has_bom())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units() {
        let source = Source::new("f", "\u{feff}é😀x\r\n😀y");
        for (letter, line, character) in [('x', 0, 4), ('y', 1, 2)] {
            let at = source.text().find(letter).unwrap();
            assert_eq!(position(&source, at), Position { line, character });
            assert_eq!(offset(&source, Position { line, character }), at);
        }
        assert_eq!(offset(&source, Position { line: 9, character: 9 }), source.text().len());
    }

    #[cfg(unix)]
    #[test]
    fn odd_paths_survive_the_round_trip() {
        let odd = Path::new("/a b/größe#1%.yaml");
        assert_eq!(uri(odd).unwrap().0, "file:///a%20b/gr%C3%B6%C3%9Fe%231%25.yaml");
        assert_eq!(path(&uri(odd).unwrap()), odd);
    }

    #[cfg(unix)]
    #[test]
    fn every_spelling_of_a_file_uri_gives_its_path() {
        for text in ["file:///a/b.yaml", "file:/a/b.yaml", "FILE://localhost/a/%62.yaml"] {
            assert_eq!(path(&Uri(text.to_owned())), Path::new("/a/b.yaml"));
        }
        assert_eq!(path(&Uri("untitled:1".to_owned())), Path::new("untitled:1.yaml"));
    }
}
