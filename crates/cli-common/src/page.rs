//! A report for people, written once and printed as terminal text or as Markdown.

use std::fmt::Display;

use diagnostics::words::printable;

use crate::{Table, style, terminal};

/// Headings, lines and tables. Whatever they are given stays text in both forms.
#[derive(Clone, Debug, Default)]
pub struct Page(Vec<Block>);

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Line(String),
    Hint(String),
    Code(String),
    Command(String),
    Table(Table),
    Gap,
}

impl Page {
    /// An empty page.
    pub fn new() -> Self {
        Self::default()
    }

    /// A page of nothing but [code](Page::code).
    pub fn of_code(text: &str) -> Self {
        let mut page = Self::new();
        page.code(text);
        page
    }

    /// Adds lines that are meant to be copied or piped. On a terminal, control characters other
    /// than tabs and line breaks show as escapes; otherwise nothing is changed.
    pub fn code(&mut self, text: &str) -> &mut Self {
        self.0.push(Block::Code(text.to_owned()));
        self
    }

    /// Adds one shell command. Where a quoted word spans lines, those get no indentation, which
    /// would become part of the word.
    pub fn command(&mut self, text: &str) -> &mut Self {
        self.0.push(Block::Command(text.to_owned()));
        self
    }

    /// Starts a section. In text, what follows is indented under it.
    pub fn heading(&mut self, text: impl Display) -> &mut Self {
        self.push(Block::Heading, text)
    }

    /// Adds a line.
    pub fn line(&mut self, text: impl Display) -> &mut Self {
        self.push(Block::Line, text)
    }

    /// Adds a line of advice, less prominent than the rest.
    pub fn hint(&mut self, text: impl Display) -> &mut Self {
        self.push(Block::Hint, text)
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, table: Table) -> &mut Self {
        if !table.is_empty() {
            self.0.push(Block::Table(table));
        }
        self
    }

    /// Adds an empty line, unless there is one already or the page is empty.
    pub fn gap(&mut self) -> &mut Self {
        if !matches!(self.0.last(), None | Some(Block::Gap)) {
            self.0.push(Block::Gap);
        }
        self
    }

    fn push(&mut self, block: fn(String) -> Block, text: impl Display) -> &mut Self {
        self.0.push(block(printable(&text.to_string()).into_owned()));
        self
    }

    /// The page for a terminal.
    pub fn to_text(&self) -> String {
        let (mut text, mut indent) = (String::new(), "");
        for block in &self.0 {
            match block {
                Block::Heading(heading) => {
                    let gap = if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
                    text += &format!("{gap}{}\n", style::bold(heading));
                    indent = "  ";
                }
                Block::Line(line) => text += &format!("{indent}{line}\n"),
                Block::Hint(hint) => text += &format!("{indent}{}\n", style::dim(hint)),
                Block::Table(table) => {
                    text.extend(table.text_lines().iter().map(|line| format!("{indent}{line}\n")))
                }
                Block::Code(code) => {
                    for line in code.split_terminator('\n') {
                        text += &format!("{indent}{}\n", terminal::for_stdout(line));
                    }
                }
                Block::Command(command) => {
                    text += &format!("{indent}{}\n", terminal::for_stdout(command));
                }
                Block::Gap => text.push('\n'),
            }
        }
        text.truncate(text.strip_suffix("\n\n").map_or(text.len(), |kept| kept.len() + 1));
        text
    }

    /// The page as GitHub-flavoured Markdown.
    pub fn to_markdown(&self) -> String {
        let paragraphs = self.0.iter().filter_map(|block| match block {
            Block::Heading(heading) => Some(format!("### {}\n", markdown_text(heading))),
            Block::Line(line) | Block::Hint(line) => Some(markdown_text(line) + "\n"),
            Block::Table(table) => Some(table.markdown_lines().join("\n") + "\n"),
            Block::Code(code) | Block::Command(code) => {
                Some(code.lines().map(|line| format!("    {}\n", printable(line))).collect())
            }
            Block::Gap => None,
        });
        paragraphs.collect::<Vec<_>>().join("\n")
    }
}

/// Escapes what Markdown would act on. An underscore inside a word is harmless, and common.
pub(crate) fn markdown_text(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let is_word_at = |index: Option<usize>| {
        index.and_then(|index| chars.get(index)).is_some_and(|c| c.is_alphanumeric())
    };
    let mut escaped = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let is_markup = match c {
            '_' => !(is_word_at(index.checked_sub(1)) && is_word_at(Some(index + 1))),
            '#' | '-' | '+' => index == 0 && !is_word_at(Some(1)),
            _ => "\\`*[]<>|&~$".contains(c),
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_of_several_lines_is_indented_only_at_its_start() {
        let mut page = Page::new();
        page.heading("Run").command("sh -c 'a\nb'");
        assert_eq!(page.to_text(), "Run\n  sh -c 'a\nb'\n");
    }

    #[test]
    fn users_text_stays_text() {
        let mut table = Table::new(["test", "reason"]);
        table.row(["Unit_hipFree", "a|b <img>\n_x_ \x1b[2J"]);
        let mut page = Page::new();
        page.line("# no heading").heading("Skips").table(table).gap();
        insta::assert_snapshot!(page.to_text() + &page.to_markdown(), @r"
        # no heading

        Skips
          test          reason
          Unit_hipFree  a|b <img>\n_x_ \u{1b}[2J
        \# no heading

        ### Skips

        | test | reason |
        | --- | --- |
        | Unit_hipFree | a\|b \<img\>\\n_x\_ \\u{1b}\[2J |
        ");
    }
}
