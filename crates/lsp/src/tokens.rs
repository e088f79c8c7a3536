//! A rough scan of YAML that never fails, since text that is being typed is mostly broken.

use std::ops::Range;

const FLOW_MARKS: &str = ",[]{}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Dash,
    /// A scalar that a `:` follows. The colon is no part of the token.
    Key,
    Scalar,
    Anchor,
    Alias,
    OpenList,
    OpenMap,
    Close,
    Comma,
    /// A comment, or the lines of a block scalar.
    Prose,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) range: Range<usize>,
    /// In bytes, which is exact wherever it matters: after indentation and dashes.
    pub(crate) column: usize,
    pub(crate) is_in_flow: bool,
}

pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    line_start: usize,
    flow_depth: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        Self { text, at: 0, line_start: 0, flow_depth: 0 }
    }

    /// The kind and length of the token that starts `rest`.
    fn measure(&self, rest: &str) -> (Kind, usize) {
        match rest.as_bytes()[0] {
            b'#' => (Kind::Prose, rest.find(['\r', '\n']).unwrap_or(rest.len())),
            b'-' if stands_alone("---", rest) => (Kind::Prose, 3),
            b'-' if stands_alone("-", rest) => (Kind::Dash, 1),
            b'[' => (Kind::OpenList, 1),
            b'{' => (Kind::OpenMap, 1),
            b']' | b'}' => (Kind::Close, 1),
            b',' => (Kind::Comma, 1),
            b'&' => (Kind::Anchor, name_length(rest)),
            b'*' => (Kind::Alias, name_length(rest)),
            b'|' | b'>' if self.flow_depth == 0 => (Kind::Prose, self.block_scalar_length(rest)),
            b'"' => (Kind::Scalar, quoted_length(rest, '"')),
            b'\'' => (Kind::Scalar, quoted_length(rest, '\'')),
            _ => (Kind::Scalar, self.plain_scalar_length(rest)),
        }
    }

    fn plain_scalar_length(&self, rest: &str) -> usize {
        // The first character always belongs to it, so that the scan moves on.
        for (at, c) in rest.char_indices().skip(1) {
            let next = rest[at + c.len_utf8()..].chars().next();
            let ends_here = match c {
                '\r' | '\n' => true,
                ':' => next.is_none_or(|next| next.is_whitespace() || self.is_punctuation(next)),
                ' ' => next == Some('#'),
                _ => self.is_punctuation(c),
            };
            if ends_here {
                return rest[..at].trim_end().len();
            }
        }
        rest.trim_end().len()
    }

    /// Outside brackets, a comma or a bracket may be part of a word.
    fn is_punctuation(&self, c: char) -> bool {
        self.flow_depth > 0 && FLOW_MARKS.contains(c)
    }

    fn block_scalar_length(&self, rest: &str) -> usize {
        let line_before = &self.text[self.line_start..self.at];
        let key_column = line_before.len() - line_before.trim_start_matches([' ', '-']).len();
        let mut length = 0;
        for (index, line) in rest.split_inclusive('\n').enumerate() {
            let column = line.len() - line.trim_start().len();
            let is_inside = index == 0 || line.trim().is_empty() || column > key_column;
            if !is_inside {
                break;
            }
            length += line.len();
        }
        rest[..length].trim_end().len()
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = self.text[self.at..].trim_start();
        if rest.is_empty() {
            return None;
        }
        let start = self.text.len() - rest.len();
        if let Some(newline) = self.text[self.at..start].rfind('\n') {
            self.line_start = self.at + newline + 1;
        }
        self.at = start;
        let (mut kind, length) = self.measure(rest);
        self.at += length;
        if kind == Kind::Scalar
            && let Some(after_colon) = rest[length..].trim_start_matches(' ').strip_prefix(':')
        {
            kind = Kind::Key;
            self.at = self.text.len() - after_colon.len();
        }
        // A bracket that was left open must not swallow the rest of the file.
        if kind == Kind::Dash {
            self.flow_depth = 0;
        }
        let is_in_flow = self.flow_depth > 0;
        match kind {
            Kind::OpenList | Kind::OpenMap => self.flow_depth += 1,
            Kind::Close => self.flow_depth = self.flow_depth.saturating_sub(1),
            _ => {}
        }
        Some(Token {
            kind,
            range: start..start + length,
            column: start - self.line_start,
            is_in_flow,
        })
    }
}

/// Whether `rest` starts with the mark, and a blank or the end follows it.
fn stands_alone(mark: &str, rest: &str) -> bool {
    let Some(after) = rest.strip_prefix(mark) else { return false };
    after.is_empty() || after.starts_with(char::is_whitespace)
}

fn name_length(rest: &str) -> usize {
    rest.find(|c: char| c.is_whitespace() || FLOW_MARKS.contains(c)).unwrap_or(rest.len())
}

/// A quote that is left open ends with its line.
fn quoted_length(rest: &str, quote: char) -> usize {
    for (at, c) in rest.char_indices().skip(1) {
        if c == quote {
            return at + 1;
        }
        if c == '\r' || c == '\n' {
            return at;
        }
    }
    rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &[&str]) {
        let tokens: Vec<&str> = Tokens::of(text).map(|token| &text[token.range]).collect();
        assert_eq!(tokens, expected);
    }

    #[test]
    fn a_comma_ends_a_word_only_in_brackets() {
        check("a: b, c # d", &["a", "b, c", "# d"]);
        check("[b, c:d]", &["[", "b", ",", "c:d", "]"]);
    }

    #[test]
    fn an_open_quote_ends_with_its_line() {
        check("a: 'b\nc: \"d\"", &["a", "'b", "c", "\"d\""]);
    }

    #[test]
    fn a_block_scalar_is_one_token() {
        check("- a: |\n    b: 1\n\n  c: -1", &["-", "a", "|\n    b: 1", "c", "-1"]);
    }
}
