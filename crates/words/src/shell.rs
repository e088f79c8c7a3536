//! Words as a POSIX shell must be given them.
//!
//! The shlex crate would quote `NAME=value`, which a shell then takes for a command.

use std::borrow::Cow;

/// A word, in single quotes unless it is safe without.
///
/// ```
/// assert_eq!(gfxspec_words::shell::quoted("it's"), r#"'it'"'"'s'"#);
/// assert_eq!(gfxspec_words::shell::quoted("--pmc"), "--pmc");
/// ```
pub fn quoted(word: &str) -> Cow<'_, str> {
    let is_safe = word.chars().all(|c| c.is_ascii_alphanumeric() || "_@%+=:,./-".contains(c));
    if is_safe && !word.is_empty() {
        return Cow::Borrowed(word);
    }
    Cow::Owned(format!("'{}'", word.replace('\'', r#"'"'"'"#)))
}

/// A command line that can be pasted.
pub fn line(words: &[String]) -> String {
    crate::joined(words.iter().map(|word| quoted(word)), " ")
}
