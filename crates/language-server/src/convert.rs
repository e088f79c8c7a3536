//! Between paths and byte offsets, and the protocol's URIs and UTF-16 columns.

use std::path::{Path, PathBuf};

use diagnostics::{Source, Span};
use gen_lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// A text that is in no file yet is named as YAML, since some families go by the extension.
pub(crate) fn path(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.0.strip_prefix("file://") else {
        let has_extension = Path::new(&uri.0).extension().is_some();
        return format!("{}{}", uri.0, if has_extension { "" } else { ".yaml" }).into();
    };
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    match decoded.strip_prefix("localhost").unwrap_or(&decoded) {
        drive if cfg!(windows) && drive.as_bytes().get(2) == Some(&b':') => drive[1..].into(),
        local if local.starts_with('/') => local.into(),
        share => format!("//{share}").into(),
    }
}

pub(crate) fn uri(path: &Path) -> Option<Uri> {
    let text =
        path.to_str().filter(|_| path.is_absolute())?.replace(std::path::MAIN_SEPARATOR, "/");
    let root = if text.starts_with('/') { "" } else { "/" };
    Some(Uri(format!("file://{root}{}", utf8_percent_encode(&text, ESCAPED))))
}

pub(crate) fn range(span: &Span) -> Range {
    let [start, end] =
        [span.range().start, span.range().end].map(|offset| position(span.source(), offset));
    Range { start, end }
}

fn position(source: &Source, offset: usize) -> Position {
    let line = source.span(offset..offset).line();
    let units = source.text()[source.line_range(line).start..offset].encode_utf16().count();
    Position { line: line as u32 - 1, character: (units + hidden_units(source, line)) as u32 }
}

/// A position past the end of its line is that end, as the protocol asks.
pub(crate) fn offset(source: &Source, position: Position) -> usize {
    let line = position.line as usize + 1;
    let range = source.line_range(line);
    let mut left = (position.character as usize).saturating_sub(hidden_units(source, line));
    let is_before = |c: &char| left.checked_sub(c.len_utf16()).map(|rest| left = rest).is_some();
    range.start
        + source.text()[range].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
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
}
