//! Small helpers that keep the wording of gfxspec's messages alike. They are no part of the API of
//! the other crates, and may change with any release.
//!
//! ```
//! use gfxspec_words::{counted, one_of};
//!
//! let message = format!("{} may be {}", counted(2048, "kernel"), one_of(["built", "dropped"]));
//! assert_eq!(message, "2,048 kernels may be `built` or `dropped`");
//! ```

pub mod shell;

use std::borrow::Cow;
use std::fmt::Display;

use itertools::Itertools;

/// A number with its thousands set apart.
///
/// ```
/// assert_eq!(gfxspec_words::grouped(1_234_567), "1,234,567");
/// ```
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        let follows_digit = text.ends_with(|last: char| last.is_ascii_digit());
        if follows_digit && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number and a noun that agrees with it.
///
/// ```
/// use gfxspec_words::counted;
///
/// assert_eq!(counted(1, "size"), "1 size");
/// assert_eq!(counted(4096, "pass"), "4,096 passes");
/// assert_eq!(counted(0, "entry"), "0 entries");
/// ```
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    if number == "1" {
        return format!("1 {noun}");
    }
    format!("{number} {}", plural(noun))
}

fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o'])
    {
        return format!("{stem}ies");
    }
    if noun.ends_with('s') { format!("{noun}es") } else { format!("{noun}s") }
}

/// "2 errors, 1 warning", or "no problems".
pub fn tally(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => "no problems".to_owned(),
        (0, _) => counted(warnings, "warning"),
        (_, 0) => counted(errors, "error"),
        _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}

/// Items with a separator between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().join(separator)
}

/// Quoted alternatives.
///
/// ```
/// assert_eq!(gfxspec_words::one_of(["a", "b", "c"]), "`a`, `b` or `c`");
/// ```
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "or")
}

/// Quoted items, the last after "and".
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "and")
}

fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let quoted: Vec<String> = items.into_iter().map(|item| format!("`{item}`")).collect();
    match quoted.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => quoted.concat(),
    }
}

/// Text cut to at most `limit` characters, with `...` to show the cut.
pub fn shortened(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return Cow::Borrowed(text);
    }
    let kept: String = text.chars().take(limit.saturating_sub("...".len())).collect();
    Cow::Owned(kept + "...")
}

/// Text that is safe on one line of a terminal: control characters become escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    Cow::Owned(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_is_not_set_apart_from_its_digits() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped(999), "999");
    }

    #[test]
    fn a_final_y_stays_after_a_vowel() {
        assert_eq!(counted(2, "key"), "2 keys");
        assert_eq!(counted(2, "family"), "2 families");
    }

    #[test]
    fn a_tally_leaves_out_what_there_is_none_of() {
        assert_eq!(tally(0, 0), "no problems");
        assert_eq!(tally(0, 2), "2 warnings");
        assert_eq!(tally(1, 0), "1 error");
        assert_eq!(tally(2, 1), "2 errors, 1 warning");
    }

    #[test]
    fn a_series_of_one_has_no_conjunction() {
        assert_eq!(all_of(["a"]), "`a`");
        assert_eq!(all_of(["a", "b"]), "`a` and `b`");
        assert_eq!(joined(["", "b"], ","), ",b");
    }

    #[test]
    fn text_is_cut_by_characters_and_only_past_the_limit() {
        assert_eq!(shortened("ééééé", 5), "ééééé");
        assert_eq!(shortened("éééééé", 5), "éé...");
    }

    #[test]
    fn control_characters_become_escapes() {
        assert_eq!(printable("é\n\u{1b}"), r"é\n\u{1b}");
    }
}
