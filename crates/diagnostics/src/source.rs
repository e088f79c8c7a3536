//! A named text, and reading one from a file.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::decode::{Flaw, decode};
use crate::lines::Lines;
use crate::{Diagnostics, Position, Span, rules};

const BOM: &str = "\u{feff}";
const STDIN: &str = "<stdin>";
const COMMAND_LINE: &str = "<command line>";

/// The size of the largest document that is read, and of the largest that is read as a large one.
const USUAL_MIB: usize = 64;
const LARGE_MIB: usize = 256;

/// The text of one file, with its path. Cloning shares the text.
///
/// A byte order mark is not part of the text, so offsets count from the first real character.
/// Where every line ends in a bare carriage return, the text has line feeds, as it has for Python.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    path: PathBuf,
    text: String,
    has_bom: bool,
    has_bare_returns: bool,
    flaw: Option<Flaw>,
    lines: Lines,
}

/// A file or folder that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {cause}", path.display())]
pub struct ReadError {
    path: PathBuf,
    cause: io::Error,
}

impl ReadError {
    /// Says that reading `path` failed with `cause`.
    pub fn new(path: impl Into<PathBuf>, cause: io::Error) -> Self {
        Self { path: path.into(), cause }
    }

    /// What could not be read.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the operating system said.
    pub fn cause(&self) -> &io::Error {
        &self.cause
    }
}

impl Source {
    /// Wraps text that is already in memory. `path` only names it in messages.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self::up_to(USUAL_MIB, path.into(), text.into())
    }

    fn up_to(mib: usize, path: PathBuf, text: String) -> Self {
        if text.len() > mib << 20 {
            return Self::build(path, String::new(), Some(Flaw::TooLarge { mib }));
        }
        Self::build(path, text, None)
    }

    /// Reads a file. A wrong encoding or size is no failure here: [`Source::check`] reports it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read_up_to(USUAL_MIB, path.as_ref())
    }

    /// The same with a limit of 256 MiB in the place of 64, for a reader that builds no whole tree.
    pub fn read_large(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read_up_to(LARGE_MIB, path.as_ref())
    }

    fn read_up_to(mib: usize, path: &Path) -> Result<Self, ReadError> {
        let file = File::open(path).map_err(|cause| ReadError::new(path, cause))?;
        // A buffer that grows by doubling would take up to twice the file.
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let buffer = Vec::with_capacity(size.min((mib << 20) as u64) as usize + 1);
        Self::fill(mib, path.to_owned(), file, buffer)
    }

    /// Reads standard input to its end.
    pub fn read_stdin() -> Result<Self, ReadError> {
        Self::from_reader(STDIN, io::stdin().lock())
    }

    /// Reads a stream as [`Source::read`] reads a file.
    pub fn from_reader(path: impl Into<PathBuf>, reader: impl Read) -> Result<Self, ReadError> {
        Self::fill(USUAL_MIB, path.into(), reader, Vec::new())
    }

    /// Reads a stream as [`Source::read_large`] reads a file.
    pub fn from_large_reader(
        path: impl Into<PathBuf>,
        reader: impl Read,
    ) -> Result<Self, ReadError> {
        Self::fill(LARGE_MIB, path.into(), reader, Vec::new())
    }

    fn fill(
        mib: usize,
        path: PathBuf,
        reader: impl Read,
        mut bytes: Vec<u8>,
    ) -> Result<Self, ReadError> {
        let limit = mib << 20;
        // One byte past the limit is enough to know, even of an endless stream.
        if let Err(cause) = reader.take(limit as u64 + 1).read_to_end(&mut bytes) {
            return Err(ReadError::new(path, cause));
        }
        if bytes.len() > limit {
            return Ok(Self::build(path, String::new(), Some(Flaw::TooLarge { mib })));
        }
        let (text, flaw) = decode(bytes);
        Ok(Self::build(path, text, flaw))
    }

    fn build(path: PathBuf, mut text: String, mut flaw: Option<Flaw>) -> Self {
        let has_bom = text.starts_with(BOM);
        if has_bom {
            text.drain(..BOM.len());
            if let Some(Flaw::StrayByte { offset, .. }) = &mut flaw {
                *offset -= BOM.len();
            }
        }
        let has_bare_returns = !text.contains('\n') && text.contains('\r');
        if has_bare_returns {
            text = text.replace('\r', "\n");
        }
        Self(Arc::new(Contents {
            path,
            text,
            has_bom,
            has_bare_returns,
            flaw,
            lines: Lines::default(),
        }))
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether the text came from standard input, and so has no name to go by.
    pub fn is_stdin(&self) -> bool {
        self.path() == Path::new(STDIN)
    }

    /// The text of a command line, for findings to point into.
    pub fn of_command_line(text: impl Into<String>) -> Self {
        Self::new(COMMAND_LINE, text)
    }

    /// Whether it is [such a text](Source::of_command_line).
    pub fn is_command_line(&self) -> bool {
        self.path() == Path::new(COMMAND_LINE)
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Whether the file began with a UTF-8 byte order mark.
    pub fn has_bom(&self) -> bool {
        self.0.has_bom
    }

    /// Whether there is text to work on: not so for a binary or oversized file.
    pub fn is_text(&self) -> bool {
        !matches!(self.0.flaw, Some(Flaw::TooLarge { .. } | Flaw::Binary))
    }

    /// Whether [`Source::encode`] of the text gives back the file, which it does for UTF-8 alone.
    pub fn is_lossless(&self) -> bool {
        self.0.flaw.is_none()
    }

    /// The same file with another text, which may be as long as a [large](Source::read_large) one.
    pub fn with_text(&self, text: &str) -> Self {
        Self::up_to(LARGE_MIB, self.path().to_owned(), self.as_saved(text))
    }

    /// The line end that the file uses, judged by its first line.
    pub fn newline(&self) -> &'static str {
        match self.text().split_once('\n') {
            Some((first, _)) if first.ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    /// What to write to disk for a new version of this text: in the form that the file had.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.as_saved(text).into_bytes()
    }

    /// The same as text.
    pub fn as_saved(&self, text: &str) -> String {
        let marked = if self.has_bom() { format!("{BOM}{text}") } else { text.to_owned() };
        if self.0.has_bare_returns { marked.replace('\n', "\r") } else { marked }
    }

    /// A part of the text. The range is clamped to the text, and to whole characters.
    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.text().floor_char_boundary(range.start);
        let end = self.text().ceil_char_boundary(range.end.max(start));
        Span::new(self.clone(), start..end)
    }

    /// The empty span at the very start, for a finding about the file as a whole.
    pub fn start(&self) -> Span {
        self.span(0..0)
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text().floor_char_boundary(offset);
        let line = self.line_of(offset);
        let before = self.0.lines.characters_in(self.text(), self.start_of_line(line)..offset);
        Position { line, column: before + 1 }
    }

    /// How many UTF-16 units stand before a byte offset on its line, as editors count columns.
    pub fn utf16_units_before(&self, offset: usize) -> usize {
        let Position { line, column } = self.position(offset);
        let wide = self.0.lines.wide_characters_in(self.text(), self.start_of_line(line)..offset);
        column - 1 + wide
    }

    /// The bytes of a line, counted from 1, without its line end. Empty past the last line.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.start_of_line(line);
        let next = self.start_of_line(line.saturating_add(1));
        let content = self.text()[start..next].trim_end_matches(['\n', '\r']);
        start..start + content.len()
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.0.lines.line_of(self.text(), offset)
    }

    fn start_of_line(&self, line: usize) -> usize {
        self.0.lines.start_of(self.text(), line)
    }

    /// Reports a wrong encoding or an excessive size.
    pub fn check(&self, out: &mut Diagnostics) {
        let Some(flaw) = self.0.flaw else { return };
        let bad_encoding = &rules::BAD_ENCODING;
        match flaw {
            Flaw::TooLarge { mib } => out
                .report(
                    &rules::LIMIT_EXCEEDED,
                    self.start(),
                    format!("the file is over the limit of {mib} MiB"),
                )
                .set_help("split it into smaller files"),
            Flaw::Binary => out
                .report(bad_encoding, self.start(), "this is a binary file: it holds NUL bytes")
                .set_help("if it is UTF-16 text, save it as UTF-8"),
            Flaw::Utf16 => out
                .report(bad_encoding, self.start(), "the file is saved as UTF-16, not as UTF-8")
                .set_help("save it as UTF-8; in PowerShell, use `Set-Content -Encoding utf8`"),
            Flaw::StrayByte { byte, offset } => {
                let message = format!("byte 0x{byte:02X} is not UTF-8; the file may be Latin-1");
                out.report(bad_encoding, self.span(offset..offset + 1), message)
                    .set_help("save the file as UTF-8, or retype this character")
            }
        };
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.path() == other.path() && self.text() == other.text())
    }
}

impl Eq for Source {}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.path()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> (Source, Vec<String>) {
        let source = Source::from_reader("f", bytes).unwrap();
        let mut found = Diagnostics::new();
        source.check(&mut found);
        (source, found.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn columns_count_characters_after_the_bom() {
        let (source, found) = read("\u{feff}é: x\r\nµµ: y\r\n".as_bytes());
        assert!(found.is_empty());
        assert_eq!(
            source.position(source.text().find('y').unwrap()),
            Position { line: 2, column: 5 }
        );
        assert_eq!(&source.text()[source.line_range(1)], "é: x");
        assert_eq!(source.newline(), "\r\n");
        assert_eq!(source.encode("a"), "\u{feff}a".as_bytes());
    }

    #[test]
    fn bare_carriage_returns_are_line_ends_and_are_saved_as_they_were() {
        let source = Source::new("f", "a\rb\r");
        assert_eq!(source.text(), "a\nb\n");
        assert_eq!(source.with_text("c\n").encode("d\n"), b"d\r");
    }

    #[test]
    fn an_editor_counts_two_units_for_a_character_beyond_16_bits() {
        let source = Source::new("f", "🚀\né🚀x");
        assert_eq!(source.utf16_units_before(source.text().len() - 1), 3);
    }

    #[test]
    fn only_a_wide_character_before_an_offset_counts_twice() {
        let source = Source::new("f", "ab🚀c");
        assert_eq!(source.utf16_units_before(2), 2);
        assert_eq!(source.utf16_units_before(6), 4);
    }

    #[test]
    fn a_line_past_the_last_is_empty() {
        assert_eq!(Source::new("f", "a\nb").line_range(7), 3..3);
    }

    #[test]
    fn spans_are_clamped_to_whole_characters() {
        let source = Source::new("f", "é!");
        assert_eq!(source.span(1..99).text(), "é!");
        assert_eq!(source.span(50..99).text(), "");
    }

    #[test]
    fn wrong_encodings_are_named_and_still_read() {
        let (source, found) = read(b"\xff\xfea\0:\0");
        assert_eq!(source.text(), "a:");
        assert!(found[0].contains("UTF-16"));

        let (source, found) = read(b"\xef\xbb\xbfa: 1\n# \xb5s\n");
        assert!(source.is_text());
        assert!(found[0].starts_with("f:2:3: error[bad-encoding]: byte 0xB5"));
    }

    #[test]
    fn binary_and_endless_input_is_refused() {
        let (source, found) = read(b"\x7fELF\0\0");
        assert!(!source.is_text() && found[0].contains("binary"));
        assert!(!Source::from_reader("f", io::repeat(b'a')).unwrap().is_text());
    }
}
