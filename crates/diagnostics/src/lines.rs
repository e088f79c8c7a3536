//! Turning byte offsets into lines and columns. Each table is built when it is first needed.

use std::ops::Range;
use std::sync::OnceLock;

/// Within this many bytes characters are simply counted.
const BLOCK: usize = 1024;

/// What is known of one text, which each method must be given.
#[derive(Default)]
pub(crate) struct Lines {
    starts: OnceLock<Vec<usize>>,
    /// The characters before each block, so that columns in a very long line are quick to find.
    block_totals: OnceLock<Vec<usize>>,
    /// The offsets of the characters that take two units in UTF-16.
    wide_characters: OnceLock<Vec<usize>>,
}

impl Lines {
    /// The line of an offset, from 1.
    pub(crate) fn line_of(&self, text: &str, offset: usize) -> usize {
        self.starts(text).partition_point(|&start| start <= offset)
    }

    /// Where a line starts, counted from 1. Past the last line that is the end of the text.
    pub(crate) fn start_of(&self, text: &str, line: usize) -> usize {
        self.starts(text).get(line.saturating_sub(1)).copied().unwrap_or(text.len())
    }

    pub(crate) fn characters_in(&self, text: &str, range: Range<usize>) -> usize {
        if range.len() < BLOCK {
            return text[range].chars().count();
        }
        self.characters_before(text, range.end) - self.characters_before(text, range.start)
    }

    /// How many of the characters that start in `range` take two units in UTF-16.
    pub(crate) fn wide_characters_in(&self, text: &str, range: Range<usize>) -> usize {
        let wide = self.wide_characters.get_or_init(|| wide_characters(text));
        wide.partition_point(|&at| at < range.end) - wide.partition_point(|&at| at < range.start)
    }

    fn starts(&self, text: &str) -> &[usize] {
        self.starts.get_or_init(|| line_starts(text))
    }

    fn characters_before(&self, text: &str, offset: usize) -> usize {
        let totals = self.block_totals.get_or_init(|| block_totals(text));
        let block = offset / BLOCK;
        totals[block] + characters(&text.as_bytes()[block * BLOCK..offset])
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    let mut starts = vec![0];
    for (newline, _) in text.match_indices('\n') {
        starts.push(newline + 1);
    }
    starts
}

fn block_totals(text: &str) -> Vec<usize> {
    let mut totals = vec![0];
    let mut total = 0;
    for block in text.as_bytes().chunks(BLOCK) {
        total += characters(block);
        totals.push(total);
    }
    totals
}

fn wide_characters(text: &str) -> Vec<usize> {
    let mut offsets = Vec::new();
    for (offset, character) in text.char_indices() {
        if character.len_utf16() == 2 {
            offsets.push(offset);
        }
    }
    offsets
}

/// How many characters start in these bytes of UTF-8, which may begin or end within one.
fn characters(bytes: &[u8]) -> usize {
    const CONTINUATION_BYTES: Range<u8> = 0x80..0xc0;
    bytes.iter().filter(|byte| !CONTINUATION_BYTES.contains(byte)).count()
}
