//! A report for people, written once and printed as terminal text or as Markdown.

use std::fmt::Display;

use gfxspec_words::printable;

use crate::{Table, markdown, style, terminal};

/// Headings, lines and tables. Whatever they are given stays text in both forms.
#[derive(Clone, Debug, Default)]
pub struct Page {
    blocks: Vec<Block>,
}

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
        self.blocks.push(Block::Code(text.to_owned()));
        self
    }

    /// Adds one shell command. Where a quoted word spans lines, those get no indentation, which
    /// would become part of the word.
    pub fn command(&mut self, text: &str) -> &mut Self {
        self.blocks.push(Block::Command(text.to_owned()));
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
            self.blocks.push(Block::Table(table));
        }
        self
    }

    /// Adds an empty line, unless there is one already or the page is empty.
    pub fn gap(&mut self) -> &mut Self {
        if !matches!(self.blocks.last(), None | Some(Block::Gap)) {
            self.blocks.push(Block::Gap);
        }
        self
    }

    fn push(&mut self, block: fn(String) -> Block, text: impl Display) -> &mut Self {
        self.blocks.push(block(printable(&text.to_string()).into_owned()));
        self
    }

    /// The page for a terminal.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let mut indent = "";
        for block in &self.blocks {
            match block {
                Block::Heading(heading) => {
                    if !text.is_empty() && !text.ends_with("\n\n") {
                        text.push('\n');
                    }
                    text += &format!("{}\n", style::bold(heading));
                    indent = "  ";
                }
                Block::Line(line) => text += &format!("{indent}{line}\n"),
                Block::Hint(hint) => text += &format!("{indent}{}\n", style::dim(hint)),
                Block::Table(table) => {
                    for line in table.text_lines() {
                        text += &format!("{indent}{line}\n");
                    }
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
        // A gap at the end separates nothing.
        if text.ends_with("\n\n") {
            text.pop();
        }
        text
    }

    /// The page as GitHub-flavoured Markdown.
    pub fn to_markdown(&self) -> String {
        let mut paragraphs = Vec::new();
        for block in &self.blocks {
            let paragraph = match block {
                Block::Heading(heading) => format!("### {}\n", markdown::text(heading)),
                Block::Line(line) | Block::Hint(line) => markdown::text(line) + "\n",
                Block::Table(table) => table.markdown_lines().join("\n") + "\n",
                Block::Code(code) | Block::Command(code) => markdown::code(code),
                Block::Gap => continue,
            };
            paragraphs.push(paragraph);
        }
        paragraphs.join("\n")
    }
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
