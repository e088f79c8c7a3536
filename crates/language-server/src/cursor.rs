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

#[derive(Default)]
struct Nesting<'a>(Vec<Frame<'a>>);

impl<'a> Cursor<'a> {
    /// `None` in a comment or a block scalar.
    pub(crate) fn at(text: &'a str, offset: usize) -> Option<Self> {
        let (mut nesting, mut current) = (Nesting::default(), None);
        for token in Tokens::of(text).take_while(|token| token.range.start <= offset) {
            let is_word =
                matches!(token.kind, Kind::Key | Kind::Scalar | Kind::Anchor | Kind::Alias);
            match token.kind {
                _ if is_word && offset <= token.range.end => current = Some(token),
                _ if token.range.start == offset => {}
                Kind::Prose if offset <= token.range.end => return None,
                _ => nesting.feed(&token, unquoted(text, &token.range)),
            }
        }
        let start = current.as_ref().map_or(offset, |token| token.range.start);
        let lead = &text[text[..start].rfind('\n').map_or(0, |newline| newline + 1)..start];
        let is_in_flow = nesting.0.last().is_some_and(|frame| frame.column.is_none());
        let starts_entry = lead.trim_start_matches([' ', '-']).is_empty();
        if starts_entry && !is_in_flow {
            nesting.leave_for_key(lead.len());
        }
        let innermost = nesting.0.last().filter(|frame| frame.key.is_none());
        Some(Self {
            may_be_key: if is_in_flow { innermost.is_some() } else { starts_entry },
            siblings: innermost.map(|frame| frame.keys.clone()).unwrap_or_default(),
            path: nesting.0.iter().flat_map(Frame::steps).collect(),
            kind: current.as_ref().map(|token| token.kind),
            word: current.map_or(offset..offset, |token| inside_quotes(text, &token.range)),
        })
    }
}

impl<'a> Frame<'a> {
    fn new(column: Option<usize>, is_list: bool) -> Self {
        Self { column, key: None, index: is_list.then_some(0), keys: Vec::new() }
    }

    fn steps(&self) -> impl Iterator<Item = Step<'a>> + use<'a> {
        self.index.map(Step::Index).into_iter().chain(self.key.map(Step::Key))
    }
}

impl<'a> Nesting<'a> {
    fn feed(&mut self, token: &Token, word: &'a str) {
        match token.kind {
            Kind::Dash => {
                self.leave_while(|frame| frame.column.is_none_or(|column| column > token.column));
                match self
                    .0
                    .last_mut()
                    .filter(|frame| frame.column == Some(token.column))
                    .and_then(|frame| frame.index.as_mut())
                {
                    Some(index) => *index += 1,
                    None => self.0.push(Frame::new(Some(token.column), true)),
                }
            }
            Kind::Key => {
                if !token.is_in_flow && !self.leave_for_key(token.column) {
                    self.0.push(Frame::new(Some(token.column), false));
                }
                if let Some(frame) = self.0.last_mut() {
                    frame.key = Some(word);
                    frame.keys.extend(frame.index.is_none().then_some(word));
                }
            }
            Kind::OpenList | Kind::OpenMap => {
                self.0.push(Frame::new(None, token.kind == Kind::OpenList))
            }
            Kind::Close => _ = self.0.pop_if(|frame| frame.column.is_none()),
            Kind::Comma => {
                if let Some(frame) = self.0.last_mut().filter(|frame| frame.column.is_none()) {
                    (frame.key, frame.index) = (None, frame.index.map(|index| index + 1));
                }
            }
            Kind::Scalar | Kind::Anchor | Kind::Alias | Kind::Prose => {}
        }
    }

    /// Closes what a key in this column ends. True if it continues a mapping.
    fn leave_for_key(&mut self, at: usize) -> bool {
        self.leave_while(|frame| {
            frame.column.is_none_or(|column| column > at || (column == at && frame.index.is_some()))
        });
        self.0
            .last_mut()
            .filter(|frame| frame.column == Some(at))
            .map(|frame| frame.key = None)
            .is_some()
    }

    fn leave_while(&mut self, is_over: impl Fn(&Frame<'a>) -> bool) {
        while self.0.pop_if(|frame| is_over(frame)).is_some() {}
    }
}

fn unquoted<'a>(text: &'a str, range: &Range<usize>) -> &'a str {
    &text[inside_quotes(text, range)]
}

fn inside_quotes(text: &str, range: &Range<usize>) -> Range<usize> {
    const QUOTES: [char; 2] = ['"', '\''];
    let Some(inside) = text[range.clone()].strip_prefix(QUOTES) else { return range.clone() };
    range.start + 1..range.start + 1 + inside.strip_suffix(QUOTES).unwrap_or(inside).len()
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
        let step = |step: &Step<'_>| match step {
            Step::Key(key) => format!("/{key}"),
            Step::Index(index) => format!("/{index}"),
        };
        cursor.path.iter().map(step).collect::<String>() + if cursor.may_be_key { "?" } else { "" }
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
