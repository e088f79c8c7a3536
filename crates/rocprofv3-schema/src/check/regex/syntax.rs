//! Reading an expression, and noting the syntax that the library's own engine lacks.

use super::{Misreading, Misreadings, quoted};

/// No filter that a person wrote nests deeper, and each level takes some stack.
const DEEPEST: usize = 64;

/// The letters that mean something after a backslash.
const KNOWN_ESCAPES: &str = "dDwWsSntrfv";

/// What stands between two `|`.
pub(super) type Alternative<'a> = Vec<Item<'a>>;

/// An atom, and how often it is repeated.
pub(super) struct Item<'a> {
    /// The atom as it is written.
    pub(super) text: &'a str,
    pub(super) atom: Atom<'a>,
    /// As `*`, `+?` or `{2,4}`. Empty if it stands once.
    pub(super) repetition: &'a str,
}

pub(super) enum Atom<'a> {
    Literal(char),
    Dot,
    /// `$`.
    End,
    Group(Vec<Alternative<'a>>),
    /// A class, or `^`.
    Other,
}

struct Reader<'a, 'm> {
    rest: &'a str,
    misreadings: &'m mut Misreadings,
}

/// Reads an expression whose brackets are balanced. `None` if it nests too deep.
pub(super) fn parse<'a>(
    pattern: &'a str,
    misreadings: &mut Misreadings,
) -> Option<Vec<Alternative<'a>>> {
    Reader { rest: pattern, misreadings }.alternatives(0)
}

impl<'a> Reader<'a, '_> {
    /// Reads to the end, or past the bracket that closes the group.
    fn alternatives(&mut self, depth: usize) -> Option<Vec<Alternative<'a>>> {
        if depth > DEEPEST {
            return None;
        }
        let mut alternatives = Vec::new();
        let mut items = Vec::new();
        loop {
            let start = self.rest;
            let atom = match self.next() {
                None | Some(')') => break,
                Some('|') => {
                    alternatives.push(std::mem::take(&mut items));
                    continue;
                }
                Some('(') => {
                    self.note_special_group();
                    Atom::Group(self.alternatives(depth + 1)?)
                }
                Some('[') => self.class(),
                Some('\\') => self.escape(),
                Some('.') => Atom::Dot,
                Some('$') => Atom::End,
                Some('^') => Atom::Other,
                Some(literal) => Atom::Literal(literal),
            };
            let text = self.read_since(start);
            items.push(Item { text, atom, repetition: self.repetition() });
        }
        alternatives.push(items);
        Some(alternatives)
    }

    fn repetition(&mut self) -> &'a str {
        let start = self.rest;
        if let Some(after) = self.rest.strip_prefix(['*', '+', '?']) {
            self.rest = after;
        } else if let Some(after) = after_counts(self.rest) {
            self.rest = after;
        } else {
            return "";
        }
        // A further `?` makes it lazy.
        self.rest = self.rest.strip_prefix('?').unwrap_or(self.rest);
        self.read_since(start)
    }

    fn note_special_group(&mut self) {
        let (opening, help) = match self.rest.get(..2) {
            Some("?:") => ("(?:", "write a plain `(`"),
            Some("?=") => ("(?=", "it has no look-ahead; write what must follow as plain text"),
            Some("?!") => (
                "(?!",
                "it has no look-ahead; name the wanted kernels in `kernel_include_regex`, and the others in `kernel_exclude_regex`",
            ),
            _ => return,
        };
        self.note(
            format!("takes the `?` of `{opening}` for a character of the kernel's name"),
            help,
        );
    }

    /// Reads past the closing `]`.
    fn class(&mut self) -> Atom<'a> {
        while let Some(c) = self.next() {
            match c {
                ']' => break,
                '[' => self.note_named_class(),
                '\\' if self.rest.starts_with('S') => {
                    let effect = r"lets `\S` inside `[ ]` match nothing".to_owned();
                    self.note(
                        effect,
                        r"write it outside the brackets, or as `[^\s]`; `.` is any character",
                    );
                }
                '\\' => {
                    self.escape();
                }
                _ => {}
            }
        }
        Atom::Other
    }

    /// As in `[[:digit:]]`, just past the inner `[`.
    fn note_named_class(&mut self) {
        let Some(after_colon) = self.rest.strip_prefix(':') else { return };
        let after_name = after_colon.trim_start_matches(|c: char| c.is_ascii_lowercase());
        if !after_name.starts_with(":]") {
            return;
        }
        let name = &after_colon[..after_colon.len() - after_name.len()];
        let help = match characters_of(name) {
            Some(characters) => {
                format!("write `{characters}` in its place, as in `[{characters}]`")
            }
            None => "list the characters, as in `[a-z_]`".to_owned(),
        };
        let written = quoted(&format!("[:{name}:]"));
        self.note(
            format!("takes {written} for those very characters, and then looks for a `]`"),
            &help,
        );
    }

    /// Reads what follows a backslash.
    fn escape(&mut self) -> Atom<'a> {
        let Some(c) = self.next() else { return Atom::Literal('\\') };
        if KNOWN_ESCAPES.contains(c) {
            return Atom::Other;
        }
        if c.is_ascii_alphanumeric() {
            let help = match c {
                'b' | 'B' => r"it has no word boundaries; use `^`, `$`, `\W` or `\w`",
                '1'..='9' => "it has no back-references; write each case out, joined by `|`",
                'x' | 'u' | 'c' | '0' => "write the character itself",
                _ => r"the escapes are `\d`, `\w`, `\s`, their capitals, and `\n \t \r \f \v`",
            };
            self.note(format!("takes `\\{c}` for a plain `{c}`"), help);
        }
        Atom::Literal(c)
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// What was read since `start` was the rest.
    fn read_since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    fn note(&mut self, effect: String, help: &str) {
        self.misreadings.insert(Misreading { effect, help: help.to_owned() });
    }
}

/// What follows a leading `{2}`, `{2,}` or `{2,4}`. Any other brace is a literal.
fn after_counts(text: &str) -> Option<&str> {
    let counts = text.strip_prefix('{')?;
    if !counts.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    counts.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',').strip_prefix('}')
}

/// What a class that POSIX names holds.
fn characters_of(name: &str) -> Option<&'static str> {
    match name {
        "digit" => Some("0-9"),
        "xdigit" => Some("0-9A-Fa-f"),
        "lower" => Some("a-z"),
        "upper" => Some("A-Z"),
        "alpha" => Some("A-Za-z"),
        "alnum" => Some("0-9A-Za-z"),
        "space" => Some(r"\s"),
        _ => None,
    }
}
