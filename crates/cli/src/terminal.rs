//! Keeping a terminal from acting on the control characters in users' text.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;

static STDOUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

pub(crate) fn is_stdout() -> bool {
    *STDOUT_IS_TERMINAL
}

/// Text whose exact bytes matter to a program, such as a patch. Only a terminal gets escapes.
pub(crate) fn for_stdout(text: &str) -> Cow<'_, str> {
    if is_stdout() { escaped(text) } else { Cow::Borrowed(text) }
}

/// Text with JSON's escapes, such as `\u009b`, for its control characters. JSON keeps its meaning.
///
/// Tabs and line ends stay.
pub(crate) fn escaped(text: &str) -> Cow<'_, str> {
    let is_harmful = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r');
    if !text.contains(is_harmful) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_harmful(c) {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaped_json_means_the_same() {
        let json = serde_json::to_string_pretty(&["a\u{9b}2J\u{7f}é"]).unwrap();
        let shown = escaped(&json);
        assert_eq!(shown, "[\n  \"a\\u009b2J\\u007fé\"\n]");
        assert_eq!(serde_json::from_str::<[String; 1]>(&shown).unwrap(), ["a\u{9b}2J\u{7f}é"]);
    }
}
