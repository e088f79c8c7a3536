//! The lines of a log of any size, with any bytes in it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A call takes about 500 bytes. Of a longer line the end is kept, since a call ends its line.
pub(super) const LONGEST_LINE: usize = 64 << 10;

/// Gives each line to `take`, with its number.
///
/// A carriage return ends a line too, as a progress bar has no other end, but only line feeds are
/// counted. NUL bytes are dropped: ranks that share a file leave runs of them.
pub(super) fn for_each_line(log: impl Read, mut take: impl FnMut(usize, &str)) -> io::Result<()> {
    // PowerShell's `>` writes UTF-16.
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(log);
    let mut reader = BufReader::with_capacity(LONGEST_LINE, decoded);
    let mut line = Vec::new();
    let mut number = 1;
    let mut previous = 0;
    loop {
        let buffer = reader.fill_buf()?;
        if buffer.is_empty() {
            take(number, &String::from_utf8_lossy(&line));
            return Ok(());
        }
        for &byte in buffer {
            match byte {
                b'\n' if previous == b'\r' => number += 1,
                b'\n' | b'\r' => {
                    take(number, &String::from_utf8_lossy(&line));
                    line.clear();
                    number += usize::from(byte == b'\n');
                }
                0 => {}
                _ => line.push(byte),
            }
            previous = byte;
        }
        let length = buffer.len();
        reader.consume(length);
        line.drain(..line.len().saturating_sub(LONGEST_LINE));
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
}
