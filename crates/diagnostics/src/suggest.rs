//! "Did you mean": finding the known word that a misspelt one stands for.

/// Comparing takes the product of the lengths, and nothing this long is a misspelt name.
const LONGEST_NAME: usize = 256;

/// The known word nearest to `word`, if any is close enough to be a slip of the hand.
///
/// Letter case and the choice between `-` and `_` cost nothing. Of equals, the first wins.
///
/// ```
/// use gfxspec_diagnostics::suggest::closest;
///
/// assert_eq!(closest("Kernel-Trac", ["hip_trace", "kernel_trace"]), Some("kernel_trace"));
/// assert_eq!(closest("banana", ["hip_trace", "kernel_trace"]), None);
/// ```
pub fn closest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    ranked(word, known).into_iter().next()
}

/// Every known word that is close to `word`, the nearest first.
pub fn ranked<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Vec<S> {
    if word.len() > LONGEST_NAME {
        return Vec::new();
    }
    let word = normalized(word);
    let tolerance = (word.chars().count() / 3).max(1);
    let mut close: Vec<(usize, S)> = Vec::new();
    for candidate in known {
        // This spares most names the comparison.
        if candidate.as_ref().len().abs_diff(word.len()) > tolerance {
            continue;
        }
        let edits = strsim::osa_distance(&word, &normalized(candidate.as_ref()));
        // With every letter changed, a short word would resemble any other.
        if edits <= tolerance && edits < word.len() {
            close.push((edits, candidate));
        }
    }
    close.sort_by_key(|&(edits, _)| edits);
    close.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The known word nearest to `word`, if there is no doubt that it was meant.
pub fn surest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let close = ranked(word, known);
    if is_beyond_doubt(word, &close) { close.into_iter().next() } else { None }
}

/// Whether the first of `ranked` is so near to `word`, and so alone, that it can be put in its place.
pub(crate) fn is_beyond_doubt<S: AsRef<str>>(word: &str, ranked: &[S]) -> bool {
    const SHORTEST_WITH_TWO_SLIPS: usize = 12;
    let Some(nearest) = ranked.first().map(AsRef::as_ref) else { return false };
    let most_slips = if word.len() < SHORTEST_WITH_TWO_SLIPS { 1 } else { 2 };
    if slips(word, nearest) > most_slips || differ_only_in_digits(word, nearest) {
        return false;
    }
    match ranked.iter().find(|other| other.as_ref() != nearest) {
        Some(rival) => slips(word, rival.as_ref()) > slips(word, nearest),
        None => true,
    }
}

fn slips(word: &str, known: &str) -> usize {
    strsim::osa_distance(&normalized(word), &normalized(known))
}

/// `level_3` is no slip for `level_0`, nor `gfx941` for `gfx942`.
fn differ_only_in_digits(word: &str, known: &str) -> bool {
    let mut pairs = word.chars().zip(known.chars());
    word.len() == known.len()
        && pairs.all(|(a, b)| a == b || (a.is_ascii_digit() && b.is_ascii_digit()))
}

/// How many characters must be added, dropped or changed to turn one word into the other,
/// letter case aside.
pub fn edit_distance(a: &str, b: &str) -> usize {
    strsim::levenshtein(&a.to_lowercase(), &b.to_lowercase())
}

fn normalized(word: &str) -> String {
    word.to_lowercase().replace('-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swapped_letters_are_one_slip() {
        assert_eq!(closest("slwo", ["fast", "slow"]), Some("slow"));
    }

    #[test]
    fn a_single_letter_resembles_only_itself() {
        assert_eq!(closest("x", ["y", "X"]), Some("X"));
        assert_eq!(closest("x", ["y"]), None);
    }

    #[test]
    fn ties_numbers_and_short_words_leave_doubt() {
        assert_eq!(surest("level_3", ["level_0"]), None);
        assert_eq!(surest("rocm_trace", ["rccl_trace"]), None);
        assert!(is_beyond_doubt("LdsPadAA", &["LdsPadA", "LdsPadB"]));
        assert!(!is_beyond_doubt("LdsPad", &["LdsPadA", "LdsPadB"]));
    }

    #[test]
    fn a_third_of_the_letters_may_be_wrong() {
        assert_eq!(closest("abcdXX", ["abcdef"]), Some("abcdef"));
        assert_eq!(closest("abcXXX", ["abcdef"]), None);
    }

    #[test]
    fn a_letter_for_a_digit_is_a_slip() {
        assert_eq!(surest("level_o", ["level_0"]), Some("level_0"));
    }

    #[test]
    fn a_word_longer_than_any_name_resembles_nothing() {
        let longest = "a".repeat(LONGEST_NAME);
        assert_eq!(closest(&longest, [&longest]), Some(&longest));
        assert_eq!(closest(&format!("{longest}aa"), [&longest]), None);
    }

    #[test]
    fn the_edit_distance_ignores_letter_case_and_counts_a_swap_twice() {
        assert_eq!(edit_distance("DepthU", "depthu"), 0);
        assert_eq!(edit_distance("DepthU", "DephtU"), 2);
    }

    #[test]
    fn the_nearest_comes_first() {
        assert_eq!(ranked("gfx9422", ["gfx902", "gfx942", "navi31"]), ["gfx942", "gfx902"]);
    }
}
