//! Where in a document an offset lies: the keys and indices that lead there.

use std::ops::Range;

use crate::tokens::{Kind, Token, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

#[derive(Debug)]
pub(crate) struct Cursor<'a> {
    /// To the value in whose place the cursor stands. For a key, that is its mapping.
    pub(crate) path: Vec<Step<'a>>,
    /// What is under the cursor, if anything.
    pub(crate) kind: Option<Kind>,
    /// That word, without its quotes. Empty where there is none.
    pub(crate) word: Range<usize>,
    pub(crate) may_be_key: bool,
    /// The keys that the mapping has before this place.
    pub(crate) siblings: Vec<&'a str>,
}

/// A collection that is open.
struct Frame<'a> {
    /// `None` in brackets or braces.
    column: Option<usize>,
    /// That of the entry in hand. A list in brackets has one too, within `[key: value]`.
    key: Option<&'a str>,
    /// `None` for a mapping.
    index: Option<usize>,
    keys: Vec<&'a str>,
}

/// The collections that are open, the outermost first.
#[derive(Default)]
struct Nesting<'a> {
    frames: Vec<Frame<'a>>,
}

impl<'a> Cursor<'a> {
    /// `None` in a comment or a block scalar.
    pub(crate) fn at(text: &'a str, offset: usize) -> Option<Self> {
        let mut nesting = Nesting::default();
        let mut kind = None;
        let mut token_start = offset;
        let mut word = offset..offset;
        for token in Tokens::of(text) {
            if token.range.start > offset {
                break;
            }
            let reaches_cursor = offset <= token.range.end;
            let is_word =
                matches!(token.kind, Kind::Key | Kind::Scalar | Kind::Anchor | Kind::Alias);
            if is_word && reaches_cursor {
                kind = Some(token.kind);
                token_start = token.range.start;
                word = inside_quotes(text, &token.range);
            } else if token.range.start == offset {
                // A bracket or a comment that starts here lies after the cursor.
            } else if token.kind == Kind::Prose && reaches_cursor {
                return None;
            } else {
                nesting.feed(&token, &text[inside_quotes(text, &token.range)]);
            }
        }

        let line_before = text[..token_start].rsplit('\n').next().unwrap_or_default();
        let starts_entry = line_before.trim_start_matches([' ', '-']).is_empty();
        let is_in_flow = nesting.frames.last().is_some_and(|frame| frame.column.is_none());
        if starts_entry && !is_in_flow {
            nesting.leave_for_key(line_before.len());
        }
        let awaiting_key = nesting.frames.last().filter(|frame| frame.key.is_none());
        Some(Self {
            path: nesting.path(),
            kind,
            word,
            may_be_key: if is_in_flow { awaiting_key.is_some() } else { starts_entry },
            siblings: awaiting_key.map(|frame| frame.keys.clone()).unwrap_or_default(),
        })
    }
}

impl Frame<'_> {
    fn list(column: Option<usize>) -> Self {
        Self { column, key: None, index: Some(0), keys: Vec::new() }
    }

    fn mapping(column: Option<usize>) -> Self {
        Self { column, key: None, index: None, keys: Vec::new() }
    }
}

impl<'a> Nesting<'a> {
    fn path(&self) -> Vec<Step<'a>> {
        let mut path = Vec::new();
        for frame in &self.frames {
            if let Some(index) = frame.index {
                path.push(Step::Index(index));
            }
            if let Some(key) = frame.key {
                path.push(Step::Key(key));
            }
        }
        path
    }

    fn feed(&mut self, token: &Token, word: &'a str) {
        match token.kind {
            Kind::Dash => self.start_item(token.column),
            Kind::Key => self.start_entry(token, word),
            Kind::OpenList => self.frames.push(Frame::list(None)),
            Kind::OpenMap => self.frames.push(Frame::mapping(None)),
            Kind::Close => {
                self.frames.pop_if(|frame| frame.column.is_none());
            }
            Kind::Comma => self.pass_comma(),
            Kind::Scalar | Kind::Anchor | Kind::Alias | Kind::Prose => {}
        }
    }

    fn start_item(&mut self, at: usize) {
        self.leave_while(|frame| frame.column.is_none_or(|column| column > at));
        if let Some(frame) = self.frames.last_mut()
            && frame.column == Some(at)
            && let Some(index) = &mut frame.index
        {
            *index += 1;
        } else {
            self.frames.push(Frame::list(Some(at)));
        }
    }

    fn start_entry(&mut self, token: &Token, key: &'a str) {
        if !token.is_in_flow && !self.leave_for_key(token.column) {
            self.frames.push(Frame::mapping(Some(token.column)));
        }
        let Some(frame) = self.frames.last_mut() else { return };
        frame.key = Some(key);
        if frame.index.is_none() {
            frame.keys.push(key);
        }
    }

    fn pass_comma(&mut self) {
        let Some(frame) = self.frames.last_mut() else { return };
        if frame.column.is_some() {
            return;
        }
        frame.key = None;
        if let Some(index) = &mut frame.index {
            *index += 1;
        }
    }

    /// Closes what a key in this column ends. True if it continues a mapping.
    fn leave_for_key(&mut self, at: usize) -> bool {
        self.leave_while(|frame| match frame.column {
            // A list's dashes may stand in the column of its key.
            Some(column) => column > at || (column == at && frame.index.is_some()),
            None => true,
        });
        let Some(frame) = self.frames.last_mut() else { return false };
        if frame.column != Some(at) {
            return false;
        }
        frame.key = None;
        true
    }

    fn leave_while(&mut self, is_over: impl Fn(&Frame<'a>) -> bool) {
        while self.frames.last().is_some_and(&is_over) {
            self.frames.pop();
        }
    }
}

fn inside_quotes(text: &str, range: &Range<usize>) -> Range<usize> {
    const QUOTES: [char; 2] = ['"', '\''];
    let Some(inside) = text[range.clone()].strip_prefix(QUOTES) else { return range.clone() };
    // The closing quote may not have been typed yet.
    let inside = inside.strip_suffix(QUOTES).unwrap_or(inside);
    let start = range.start + 1;
    start..start + inside.len()
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    /// The path to the `$`, and `?` where a key may stand.
    fn path(marked: &str) -> String {
        let text = marked.replace('$', "");
        let Some(cursor) = Cursor::at(&text, marked.find('$').unwrap()) else {
            return "prose".into();
        };
        let mut shown = String::new();
        for step in cursor.path {
            match step {
                Step::Key(key) => shown += &format!("/{key}"),
                Step::Index(index) => shown += &format!("/{index}"),
            }
        }
        if cursor.may_be_key {
            shown.push('?');
        }
        shown
    }

    #[test]
    fn indentation_and_dashes_give_the_path() {
        assert_eq!(path("a:\n  b: 1\n  c$"), "/a?");
        assert_eq!(path("a:\n  b: 1\n$"), "?");
        assert_eq!(path("a:\n  b: $"), "/a/b");
        assert_eq!(path("a:\n- - x: 1\n  - y:\n    - k: 1\n    - $"), "/a/0/1/y/1?");
        assert_eq!(path("a:\n- x: 1\nb:\n  -\n    c$: 1"), "/b/0?");
        assert_eq!(path("a: |\n  - b: [\nc: $"), "/c");
    }

    #[test]
    fn brackets_do_too_even_when_left_open() {
        assert_eq!(path("{\"a\": [{\"b\":[1, $"), "/a/0/b/1?");
        assert_eq!(path("a: [k: [1], m: [$]]"), "/a/1/m/0?");
        assert_eq!(path("a: {k: 1, m: $}"), "/a/m");
        assert_eq!(path("a:\n  - k: [1,\n  - m: $"), "/a/1/m");
        assert_eq!(path("a: 1 # b: $"), "prose");
    }

    proptest! {
        #![proptest_config(test_support::seeded(300))]

        #[test]
        fn any_place_in_any_text_can_be_asked_for(text in "[-a:#&*|'\"\\[\\]{}, \n\ré\u{a0}]{0,30}") {
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                assert!(Cursor::at(&text, offset).is_none_or(|cursor| text.get(cursor.word).is_some()));
            }
        }
    }
}
