//! The lines of a log of any size, with any bytes in it.
//!
//! A carriage return ends a line too, as a progress bar has no other end, but only line feeds are
//! counted. NUL bytes are dropped: processes that share a file leave runs of them.
//!
//! ```
//! let mut lines = Vec::new();
//! let log = b"50%\r100%\ndone \xff";
//! gfxspec_lines::for_each_line(&log[..], |number, line| lines.push(format!("{number}: {line}")))?;
//! assert_eq!(lines, ["1: 50%", "1: 100%", "2: done \u{fffd}"]);
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A line of at most so many bytes is always given whole.
pub const LONGEST_LINE: usize = 64 << 10;

/// A line, or a part of a very long one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// That of its line, from 1.
    pub number: usize,
    /// Without the line end.
    pub text: &'a str,
    /// Whether the line starts with it.
    pub starts_line: bool,
    /// Whether the line ends with it.
    pub ends_line: bool,
}

/// Gives each line to `take`, with its number. Of a very long line it gives the end.
pub fn for_each_line(log: impl Read, mut take: impl FnMut(usize, &str)) -> io::Result<()> {
    for_each_piece(log, |piece| {
        if piece.ends_line {
            take(piece.number, piece.text);
        }
    })
}

/// Gives all of each line to `take`. The pieces of a very long one overlap, so that no phrase is
/// cut in all of them.
pub fn for_each_piece(log: impl Read, mut take: impl FnMut(Piece<'_>)) -> io::Result<()> {
    // PowerShell's `>` writes UTF-16.
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(log);
    let mut reader = BufReader::with_capacity(LONGEST_LINE, decoded);
    let mut line = Line { bytes: Vec::new(), number: 1, is_whole: true };
    let mut previous = 0;
    loop {
        let buffer = reader.fill_buf()?;
        if buffer.is_empty() {
            line.give(true, &mut take);
            return Ok(());
        }
        let mut done = 0;
        for position in memchr::memchr3_iter(b'\n', b'\r', 0, buffer) {
            line.bytes.extend_from_slice(&buffer[done..position]);
            done = position + 1;
            let byte = buffer[position];
            let before = if position == 0 { previous } else { buffer[position - 1] };
            if byte == b'\r' || (byte == b'\n' && before != b'\r') {
                line.give(true, &mut take);
            }
            line.number += usize::from(byte == b'\n');
        }
        line.bytes.extend_from_slice(&buffer[done..]);
        previous = buffer[buffer.len() - 1];
        let length = buffer.len();
        reader.consume(length);
        if line.bytes.len() > LONGEST_LINE {
            line.give(false, &mut take);
        }
    }
}

/// A log as valid UTF-8, with a stand-in for each byte that is none.
pub fn decoded(log: impl Read) -> impl BufRead {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    BufReader::with_capacity(LONGEST_LINE, builder.build(log))
}

/// What is held of the line that is being read.
struct Line {
    bytes: Vec<u8>,
    number: usize,
    is_whole: bool,
}

impl Line {
    fn give(&mut self, ends_line: bool, take: &mut impl FnMut(Piece<'_>)) {
        let piece = Piece { number: self.number, text: "", starts_line: self.is_whole, ends_line };
        // Checking valid text is several times quicker than mending it.
        match str::from_utf8(&self.bytes) {
            Ok(text) => take(Piece { text, ..piece }),
            Err(_) => take(Piece { text: &String::from_utf8_lossy(&self.bytes), ..piece }),
        }
        let kept = if ends_line { 0 } else { LONGEST_LINE };
        self.bytes.drain(..self.bytes.len() - kept);
        self.is_whole = ends_line;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that are not empty, each cut to its last 8 bytes.
    fn lines(log: impl Read) -> Vec<String> {
        let mut lines = Vec::new();
        let take = |number, line: &str| {
            assert!(line.len() <= 2 * LONGEST_LINE);
            if !line.is_empty() {
                lines.push(format!("{number}: {}", &line[line.len().saturating_sub(8)..]));
            }
        };
        for_each_line(log, take).unwrap();
        lines
    }

    #[test]
    fn any_line_end_and_any_byte_will_do() {
        let log = b"a\r\n50%\rb\n\0\0c\n\xffd";
        assert_eq!(lines(&log[..]), ["1: a", "2: 50%", "2: b", "3: c", "4: \u{fffd}d"]);
        assert_eq!(lines(&b"\xff\xfea\0\n\0\xe9\0"[..]), ["1: a", "2: é"]);
    }

    #[test]
    fn an_endless_line_takes_no_more_memory_and_keeps_its_end() {
        let log = io::repeat(b'.').take(3_000_000).chain(&b"call\n"[..]);
        assert_eq!(lines(log), ["1: ....call"]);
    }

    #[test]
    fn a_phrase_anywhere_in_a_long_line_is_whole_in_some_piece() {
        for before in [0, LONGEST_LINE - 3, 2 * LONGEST_LINE - 3, 300_000] {
            let log = format!("{}phrase{}", ".".repeat(before), ".".repeat(300_000));
            let mut starts = 0;
            let mut is_found = false;
            let take = |piece: Piece<'_>| {
                starts += usize::from(piece.starts_line);
                is_found |= piece.text.contains("phrase");
            };
            for_each_piece(log.as_bytes(), take).unwrap();
            assert_eq!((starts, is_found), (1, true));
        }
    }
}
