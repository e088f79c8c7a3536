//! A cheap look at a file's top-level keys, for telling its kind.
//!
//! It parses nothing, so it also works on broken YAML, on JSON and on templates.

/// The top-level keys of a text, each with the text under it.
///
/// ```
/// let outline = yamldoc::Outline::of("jobs:\n  - pmc: [@COUNTER@\n");
/// let jobs = outline.section("jobs").expect("a top-level key");
/// assert!(jobs.is_list() && jobs.keys().any(|key| key == "pmc"));
/// ```
#[derive(Debug)]
pub struct Outline<'a> {
    text: &'a str,
    sections: Vec<Section<'a>>,
}

/// One top-level key, and the text up to the next.
#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    key: &'a str,
    body: &'a str,
}

/// A key, where it starts, and where the text after its colon starts.
type Heading<'a> = (&'a str, usize, usize);

impl<'a> Outline<'a> {
    /// Looks through `text` once.
    pub fn of(text: &'a str) -> Self {
        let content = skip_preamble(text);
        let headings =
            if content.starts_with('{') { flow_headings(content) } else { block_headings(text) };
        let scanned = if content.starts_with('{') { content } else { text };
        let ends = headings.iter().skip(1).map(|&(_, start, _)| start).chain([scanned.len()]);
        let sections = headings.iter().zip(ends);
        let sections =
            sections.map(|(&(key, _, body), end)| Section { key, body: &scanned[body..end] });
        Self { text, sections: sections.collect() }
    }

    /// The text from its first word on, past comments and `---`.
    pub fn content(&self) -> &'a str {
        skip_preamble(self.text)
    }

    /// The sections, in order.
    pub fn sections(&self) -> &[Section<'a>] {
        &self.sections
    }

    /// Where the key of one of its sections starts in the text.
    pub fn offset_of(&self, section: Section<'a>) -> usize {
        section.key.as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }

    /// The last section of that key, as that is the one a reader keeps.
    pub fn section(&self, key: &str) -> Option<Section<'a>> {
        self.sections.iter().rfind(|section| section.key == key).copied()
    }
}

impl<'a> Section<'a> {
    /// The top-level key.
    pub fn key(self) -> &'a str {
        self.key
    }

    /// Whether the value starts like a list.
    pub fn is_list(self) -> bool {
        let value = self.value();
        value.starts_with('[') || value.split_whitespace().next() == Some("-")
    }

    /// Whether the value starts like a mapping.
    pub fn is_map(self) -> bool {
        self.value().starts_with('{') || key_of(self.value()).is_some()
    }

    /// The lines of the value, without comments.
    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        let before_comment = |line: &'a str| line.split_once(" #").map_or(line, |(code, _)| code);
        self.body.lines().filter(|line| !line.starts_with('#')).map(before_comment)
    }

    /// Every word that looks like a key, at any depth.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        let pieces = self.lines().flat_map(|line| line.split(['{', '[', ',']));
        pieces.filter_map(|piece| {
            Some(key_of(piece.trim_start_matches([' ', '\t', '\u{a0}', '-']))?.0)
        })
    }

    fn value(self) -> &'a str {
        let value = skip_preamble(self.body);
        match value.strip_prefix('&') {
            Some(anchored) => {
                skip_preamble(anchored.trim_start_matches(|c: char| !c.is_whitespace()))
            }
            None => value,
        }
    }
}

fn skip_preamble(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.strip_prefix("---") {
            Some(rest) => rest,
            None if text.starts_with(['#', '%']) => {
                text.split_once('\n').map_or("", |(_, rest)| rest)
            }
            None => return text,
        };
    }
}

/// The key that starts `text`, and the offset after its colon.
fn key_of(text: &str) -> Option<(&str, usize)> {
    let line = text.split('\n').next()?;
    if let Some(quote) = line.chars().next().filter(|first| matches!(first, '"' | '\'')) {
        let (key, rest) = line[1..].split_once(quote)?;
        return Some((key, line.len() - rest.trim_start().strip_prefix(':')?.len()));
    }
    let (key, rest) = line.split_once(':')?;
    let is_key = !key.starts_with(['#', '[', '{']) && !key.starts_with("- ");
    (is_key && rest.chars().next().is_none_or(char::is_whitespace))
        .then(|| (key.trim_end(), key.len() + 1))
}

/// The keys that are indented no deeper than any before them.
fn block_headings(text: &str) -> Vec<Heading<'_>> {
    let mut headings = Vec::new();
    let (mut offset, mut top_indent) = (0, usize::MAX);
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '\t', '\u{a0}']);
        let indent = line.len() - content.len();
        if indent <= top_indent {
            if let Some((key, after)) = key_of(content) {
                headings.push((key, offset, offset + indent + after));
                top_indent = indent;
            } else if headings.is_empty() && content.split_whitespace().next() == Some("-") {
                break;
            }
        }
        offset += line.len();
    }
    headings
}

/// The keys directly inside the outermost braces.
fn flow_headings(text: &str) -> Vec<Heading<'_>> {
    const LONGEST_KEY: usize = 256;
    let mut headings: Vec<Heading<'_>> = Vec::new();
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_past_last_key = headings.last().is_none_or(|&(_, _, body)| body <= offset);
        if depth == 1 && !in_string && matches!(byte, b'{' | b',') && is_past_last_key {
            let rest = text[offset + 1..].trim_start();
            if let Some((key, after)) = key_of(&rest[..rest.floor_char_boundary(LONGEST_KEY)]) {
                headings.push((key, offset, text.len() - rest.len() + after));
            }
        }
    }
    headings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<&str> {
        Outline::of(text).sections().iter().map(|section| section.key()).collect()
    }

    #[test]
    fn only_top_level_keys_count() {
        assert_eq!(keys("# c: 1\n---\na:\n- b: 1\n  c: 2\n'd e' : [\n"), ["a", "d e"]);
        assert_eq!(keys("  a:\r\n    b: 1\r\n  c:\r\n"), ["a", "c"]);
        assert_eq!(keys("- a: 1\n  b: 2\n"), [""; 0]);
    }

    #[test]
    fn json_and_flow_are_outlined_too() {
        let text = "{\"x\": {\"y\": \"}\\\",\"},\n\"jobs\":[{\"pmc\":[]}], z: 1}";
        assert_eq!(keys(text), ["x", "jobs", "z"]);
        let jobs = Outline::of(text).section("jobs").unwrap();
        assert!(jobs.is_list() && !jobs.is_map());
        assert_eq!(jobs.keys().collect::<Vec<_>>(), ["pmc"]);
    }

    #[test]
    fn anchors_and_comments_do_not_hide_the_shape() {
        let outline = Outline::of("a: &x # c\n  # d\n  -\n    k: 1\nb:\n  build: # e: 1\n");
        assert!(outline.section("a").unwrap().is_list());
        let b = outline.section("b").unwrap();
        assert!(b.is_map() && !b.is_list());
        assert_eq!(b.keys().collect::<Vec<_>>(), ["build"]);
    }
}
