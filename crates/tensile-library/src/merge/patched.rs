//! A text with small changes, of which any part can be taken.

use std::collections::BTreeMap;
use std::ops::Range;

pub(super) struct Patched<'a> {
    pub(super) original: &'a str,
    /// By where each starts: where it ends, and what stands there in its place.
    patches: BTreeMap<usize, (usize, String)>,
}

impl<'a> Patched<'a> {
    pub(super) fn new(original: &'a str) -> Self {
        Self { original, patches: BTreeMap::new() }
    }

    /// Of patches that overlap, the first in the text counts.
    pub(super) fn replace(&mut self, range: &Range<usize>, text: impl ToString) {
        self.patches.entry(range.start).or_insert((range.end, text.to_string()));
    }

    pub(super) fn slice(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        let mut done = range.start;
        for (&start, (end, replacement)) in self.patches.range(range.clone()) {
            if start >= done && *end <= range.end {
                text += &self.original[done..start];
                text += replacement;
                done = *end;
            }
        }
        text + &self.original[done..range.end]
    }

    pub(super) fn line_start(&self, offset: usize) -> usize {
        self.original[..offset].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// Past the line's end.
    pub(super) fn line_end(&self, offset: usize) -> usize {
        self.original[offset..].find('\n').map_or(self.original.len(), |rest| offset + rest + 1)
    }
}
