//! Words as a POSIX shell must be given them.

use std::borrow::Cow;

/// A word, in single quotes unless it is safe without.
///
/// ```
/// assert_eq!(cli_common::shell::quoted("it's"), r#"'it'"'"'s'"#);
/// assert_eq!(cli_common::shell::quoted("--pmc"), "--pmc");
/// ```
pub fn quoted(word: &str) -> Cow<'_, str> {
    if !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "_@%+=:,./-".contains(c))
    {
        return Cow::Borrowed(word);
    }
    Cow::Owned(format!("'{}'", word.replace('\'', r#"'"'"'"#)))
}

/// A command line that can be pasted.
pub fn line(words: &[String]) -> String {
    diagnostics::words::joined(words.iter().map(|word| quoted(word)), " ")
}
