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

/// A top-level key, by its offsets in the text.
struct Heading<'a> {
    key: &'a str,
    /// Where the section before it ends.
    start: usize,
    /// Just past its colon.
    body: usize,
}

/// The key that a text starts with.
struct LeadingKey<'a> {
    key: &'a str,
    /// The offset just past its colon.
    end: usize,
}

/// How deep a scan of JSON or flow YAML is.
#[derive(Default)]
struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl<'a> Outline<'a> {
    /// Looks through `text` once.
    pub fn of(text: &'a str) -> Self {
        let content = skip_preamble(text);
        let sections = if content.starts_with('{') {
            sections(content, &flow_headings(content))
        } else {
            sections(text, &block_headings(text))
        };
        Self { text, sections }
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
        self.body.lines().filter(|line| !line.starts_with('#')).map(before_comment)
    }

    /// Every word that looks like a key, at any depth.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        let pieces = self.lines().flat_map(|line| line.split(['{', '[', ',']));
        let starts = pieces.map(|piece| piece.trim_start_matches([' ', '\t', '\u{a0}', '-']));
        starts.filter_map(key_of).map(|found| found.key)
    }

    fn value(self) -> &'a str {
        let value = skip_preamble(self.body);
        let Some(anchored) = value.strip_prefix('&') else { return value };
        let after_name = anchored.trim_start_matches(|c: char| !c.is_whitespace());
        skip_preamble(after_name)
    }
}

fn sections<'a>(text: &'a str, headings: &[Heading<'a>]) -> Vec<Section<'a>> {
    let mut sections = Vec::with_capacity(headings.len());
    for (index, heading) in headings.iter().enumerate() {
        let end = headings.get(index + 1).map_or(text.len(), |next| next.start);
        sections.push(Section { key: heading.key, body: &text[heading.body..end] });
    }
    sections
}

fn before_comment(line: &str) -> &str {
    match line.split_once(" #") {
        Some((code, _comment)) => code,
        None => line,
    }
}

/// The text past any blanks, `---`, comments and `%` directives.
fn skip_preamble(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if let Some(rest) = text.strip_prefix("---") {
            text = rest;
        } else if text.starts_with(['#', '%']) {
            text = text.split_once('\n').map_or("", |(_line, rest)| rest);
        } else {
            return text;
        }
    }
}

fn key_of(text: &str) -> Option<LeadingKey<'_>> {
    let line = text.split('\n').next()?;
    if let Some(quote @ ('"' | '\'')) = line.chars().next() {
        let (key, rest) = line[1..].split_once(quote)?;
        let after_colon = rest.trim_start().strip_prefix(':')?;
        return Some(LeadingKey { key, end: line.len() - after_colon.len() });
    }
    let (key, rest) = line.split_once(':')?;
    if key.starts_with(['#', '[', '{']) || key.starts_with("- ") {
        return None;
    }
    // Without a blank after it, a colon is part of a word.
    if rest.starts_with(|c: char| !c.is_whitespace()) {
        return None;
    }
    Some(LeadingKey { key: key.trim_end(), end: key.len() + 1 })
}

/// The keys that are indented no deeper than any before them.
fn block_headings(text: &str) -> Vec<Heading<'_>> {
    let mut headings = Vec::new();
    let mut start = 0;
    let mut top_indent = usize::MAX;
    for line in text.split_inclusive('\n') {
        let content = line.trim_start_matches([' ', '\t', '\u{a0}']);
        let indent = line.len() - content.len();
        if indent <= top_indent {
            if let Some(found) = key_of(content) {
                headings.push(Heading { key: found.key, start, body: start + indent + found.end });
                top_indent = indent;
            } else if headings.is_empty() && content.split_whitespace().next() == Some("-") {
                // The document is a list, which has no top-level keys.
                break;
            }
        }
        start += line.len();
    }
    headings
}

/// The keys directly inside the outermost braces.
fn flow_headings(text: &str) -> Vec<Heading<'_>> {
    // The whole file may be one line, and searching it for each key would be quadratic.
    const LONGEST_KEY: usize = 256;
    let mut headings: Vec<Heading<'_>> = Vec::new();
    let mut nesting = Nesting::default();
    for (start, byte) in text.bytes().enumerate() {
        nesting.pass(byte);
        let precedes_key =
            nesting.depth == 1 && !nesting.is_in_string && matches!(byte, b'{' | b',');
        let is_past_last_key = headings.last().is_none_or(|last| last.body <= start);
        if !precedes_key || !is_past_last_key {
            continue;
        }
        let rest = text[start + 1..].trim_start();
        if let Some(found) = key_of(&rest[..rest.floor_char_boundary(LONGEST_KEY)]) {
            let body = text.len() - rest.len() + found.end;
            headings.push(Heading { key: found.key, start, body });
        }
    }
    headings
}

impl Nesting {
    fn pass(&mut self, byte: u8) {
        if self.is_escaped {
            self.is_escaped = false;
        } else if self.is_in_string {
            self.is_escaped = byte == b'\\';
            self.is_in_string = byte != b'"';
        } else {
            match byte {
                b'"' => self.is_in_string = true,
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }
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
