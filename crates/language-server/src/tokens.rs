//! A rough scan of YAML that never fails, since text that is being typed is mostly broken.

use std::ops::Range;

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
        let line_length = || rest.find(['\r', '\n']).unwrap_or(rest.len());
        let is_flow_mark = |c: char| ",[]{}".contains(c);
        let name_length =
            || rest.find(|c: char| c.is_whitespace() || is_flow_mark(c)).unwrap_or(rest.len());
        let stands_alone = |mark: &str| {
            rest.strip_prefix(mark)
                .is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
        };
        match rest.as_bytes()[0] {
            b'#' => (Kind::Prose, line_length()),
            b'-' if stands_alone("---") => (Kind::Prose, 3),
            b'-' if stands_alone("-") => (Kind::Dash, 1),
            b'[' => (Kind::OpenList, 1),
            b'{' => (Kind::OpenMap, 1),
            b']' | b'}' => (Kind::Close, 1),
            b',' => (Kind::Comma, 1),
            b'&' => (Kind::Anchor, name_length()),
            b'*' => (Kind::Alias, name_length()),
            b'|' | b'>' if self.flow_depth == 0 => (Kind::Prose, self.block_scalar_length(rest)),
            quote @ (b'"' | b'\'') => {
                let end =
                    rest[1..].find([char::from(quote), '\r', '\n']).map_or(rest.len(), |at| at + 1);
                (Kind::Scalar, end + usize::from(rest.as_bytes().get(end) == Some(&quote)))
            }
            _ => {
                let ends_here = |&(at, c): &(usize, char)| {
                    let next = rest[at + c.len_utf8()..].chars().next();
                    let ends_word =
                        |c: char| c.is_whitespace() || (self.flow_depth > 0 && is_flow_mark(c));
                    matches!(c, '\r' | '\n')
                        || (c == ':' && next.is_none_or(ends_word))
                        || (c == ' ' && next == Some('#'))
                        || (self.flow_depth > 0 && is_flow_mark(c))
                };
                let end =
                    rest.char_indices().skip(1).find(ends_here).map_or(rest.len(), |(at, _)| at);
                (Kind::Scalar, rest[..end].trim_end().len())
            }
        }
    }

    fn block_scalar_length(&self, rest: &str) -> usize {
        let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
        let own = indentation(&self.text[self.line_start..self.at]);
        let is_inside = |(index, line): &(usize, &str)| {
            *index == 0 || line.trim().is_empty() || line.len() - line.trim_start().len() > own
        };
        let length: usize = rest
            .split_inclusive('\n')
            .enumerate()
            .take_while(is_inside)
            .map(|(_, line)| line.len())
            .sum();
        rest[..length].trim_end().len()
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let rest = Some(self.text[self.at..].trim_start()).filter(|rest| !rest.is_empty())?;
        let start = self.text.len() - rest.len();
        if let Some(newline) = self.text[self.at..start].rfind('\n') {
            self.line_start = self.at + newline + 1;
        }
        self.at = start;
        let (mut kind, length) = self.measure(rest);
        self.at += length;
        if let Some(after) = rest[length..]
            .trim_start_matches(' ')
            .strip_prefix(':')
            .filter(|_| kind == Kind::Scalar)
        {
            (kind, self.at) = (Kind::Key, self.text.len() - after.len());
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
