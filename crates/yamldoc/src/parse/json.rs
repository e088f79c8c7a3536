//! Strict JSON, as Python reads it, into the same tree.
//!
//! serde_json keeps no places, and a YAML parser both takes too much and refuses some JSON.

use super::Stop;
use super::builder::{Builder, Kind, Properties};
use crate::document::Style;
use crate::{rules, scalar};

pub(super) fn parse(builder: &mut Builder<'_>) -> Result<(), Stop> {
    let mut parser = Parser { text: builder.joined.text(), at: 0, builder };
    parser.value()?;
    match parser.peek() {
        None => Ok(()),
        Some(_) => Err(parser.expected("the end of the file")),
    }
}

struct Parser<'a, 'b> {
    text: &'a str,
    at: usize,
    builder: &'b mut Builder<'a>,
}

impl Parser<'_, '_> {
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\r', '\n']);
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    fn value(&mut self) -> Result<(), Stop> {
        match self.peek() {
            Some('[') => self.collection(Kind::List, ']', Self::value),
            Some('{') => self.collection(Kind::Map, '}', Self::member),
            Some('"') => self.string(),
            _ => self.word(),
        }
    }

    /// The builder's limit on depth also bounds this recursion.
    fn collection(
        &mut self,
        kind: Kind,
        closer: char,
        element: fn(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.builder.open(kind, self.at..self.at + 1, Properties::default(), Style::Flow)?;
        self.at += 1;
        if !self.eat(closer) {
            element(self)?;
            while self.eat(',') {
                element(self)?;
            }
            if !self.eat(closer) {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        self.builder.close(self.at)
    }

    fn member(&mut self) -> Result<(), Stop> {
        if self.peek() != Some('"') {
            return Err(self.expected("a key in double quotes"));
        }
        self.string()?;
        if !self.eat(':') {
            return Err(self.expected("`:`"));
        }
        self.value()
    }

    fn string(&mut self) -> Result<(), Stop> {
        let start = self.at;
        self.at += 1;
        // Escapes give UTF-16 code units, of which two may make one character.
        let mut units = Vec::new();
        loop {
            let rest = &self.text[self.at..];
            match rest.chars().next() {
                Some('"') => break,
                Some('\\') => {
                    let (unit, length) = escape(rest)
                        .ok_or_else(|| self.expected("a valid escape, such as `\\\\`"))?;
                    units.push(unit);
                    self.at += length;
                }
                Some(c) if c >= ' ' => {
                    units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
                    self.at += c.len_utf8();
                }
                _ => return Err(self.expected("the closing `\"`")),
            }
        }
        self.at += 1;
        let value = String::from_utf16_lossy(&units);
        self.builder.scalar(start..self.at, Properties::default(), value, Style::Quoted)
    }

    fn word(&mut self) -> Result<(), Stop> {
        let rest = &self.text[self.at..];
        let is_word_char = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
        let word = &rest[..rest.len() - rest.trim_start_matches(is_word_char).len()];
        if scalar::json(word).is_none() {
            return Err(self.expected("a value"));
        }
        let range = self.at..self.at + word.len();
        self.at = range.end;
        self.builder.scalar(range, Properties::default(), word.to_owned(), Style::Plain)
    }

    fn expected(&mut self, what: &str) -> Stop {
        let at = self.builder.joined.word_at(self.at);
        let found = match at.text() {
            "" if self.at == self.text.len() => "the end of the file".to_owned(),
            "" => "the end of the line".to_owned(),
            word => format!("`{}`", diagnostics::words::shortened(word, 60)),
        };
        self.builder.out
            .report(&rules::SYNTAX_ERROR, at, format!("expected {what}, found {found}"))
            .set_help("JSON has no comments, single quotes or trailing commas, and spells `true`, `false` and `null` so");
        Stop
    }
}

/// The code unit of the escape that starts `text`, and the escape's length.
fn escape(text: &str) -> Option<(u16, usize)> {
    let byte = match *text.as_bytes().get(1)? {
        b'u' => {
            let digits =
                text.get(2..6).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
            return Some((u16::from_str_radix(digits, 16).ok()?, 6));
        }
        same @ (b'"' | b'\\' | b'/') => same,
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        _ => return None,
    };
    Some((byte.into(), 2))
}
