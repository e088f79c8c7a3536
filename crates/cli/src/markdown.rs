//! Keeping Markdown from acting on users' text.

use gfxspec_words::printable;

/// One line of text, with a backslash before each character that would be markup.
pub(crate) fn text(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let follows_word = text[..at].ends_with(char::is_alphanumeric);
        let precedes_word = text[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        let is_markup = match c {
            // Inside a word it is harmless, and common.
            '_' => !(follows_word && precedes_word),
            // These start a heading or a list.
            '#' | '-' | '+' => at == 0 && !precedes_word,
            _ => "\\`*[]<>|&~$".contains(c),
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A block of code. It is indented, since the text could end a fence.
pub(crate) fn code(text: &str) -> String {
    let mut block = String::new();
    for line in text.lines() {
        block += &format!("    {}\n", printable(line));
    }
    block
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_underscore_is_escaped_only_at_the_edge_of_a_word() {
        assert_eq!(text("Unit_a _b c_"), r"Unit_a \_b c\_");
    }

    #[test]
    fn a_dash_is_escaped_only_where_it_would_start_a_list() {
        assert_eq!(text("- a - b"), r"\- a - b");
        assert_eq!(text("-1"), "-1");
    }

    #[test]
    fn a_fence_in_code_stays_code() {
        assert_eq!(code("a\n```"), "    a\n    ```\n");
    }
}
