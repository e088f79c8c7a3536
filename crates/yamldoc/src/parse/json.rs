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
    /// The next character that is not white space.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\r', '\n']);
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    /// Passes over `wanted`, if it comes next.
    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.at += 1;
        }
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
                    let Some(escape) = Escape::starting(rest) else {
                        return Err(self.expected("a valid escape, such as `\\\\`"));
                    };
                    units.push(escape.unit);
                    self.at += escape.length;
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
        let length = rest.find(|c| !is_word_char(c)).unwrap_or(rest.len());
        let word = &rest[..length];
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
            word => format!("`{}`", gfxspec_words::shortened(word, 60)),
        };
        let message = format!("expected {what}, found {found}");
        let help = "JSON has no comments, single quotes or trailing commas, \
                    and spells `true`, `false` and `null` so";
        self.builder.out.report(&rules::SYNTAX_ERROR, at, message).set_help(help);
        Stop
    }
}

fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || "+-.".contains(character)
}

/// A backslash, and what follows it.
struct Escape {
    /// The UTF-16 code unit that it stands for.
    unit: u16,
    /// Its bytes in the text.
    length: usize,
}

impl Escape {
    fn starting(text: &str) -> Option<Self> {
        let byte = match *text.as_bytes().get(1)? {
            b'u' => return Self::of_hex_digits(text.get(2..6)?),
            same @ (b'"' | b'\\' | b'/') => same,
            b'b' => 0x08,
            b'f' => 0x0c,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            _ => return None,
        };
        Some(Self { unit: byte.into(), length: 2 })
    }

    fn of_hex_digits(digits: &str) -> Option<Self> {
        // Rust would also take a sign.
        if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        Some(Self { unit: u16::from_str_radix(digits, 16).ok()?, length: 6 })
    }
}
