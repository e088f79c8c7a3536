//! "Did you mean": finding the known word that a misspelt one stands for.

/// Comparing takes the product of the lengths, and nothing this long is a misspelt name.
const LONGEST_NAME: usize = 256;

/// The known word nearest to `word`, if any is close enough to be a slip of the hand.
///
/// Letter case and the choice between `-` and `_` cost nothing. Of equals, the first wins.
///
/// ```
/// use diagnostics::suggest::closest;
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
    let word = fold(word);
    let tolerance = (word.chars().count() / 3).max(1);
    let mut close: Vec<(usize, S)> = known
        .into_iter()
        .filter(|candidate| candidate.as_ref().len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &fold(candidate.as_ref())), candidate))
        .filter(|&(edits, _)| edits <= tolerance && edits < word.len())
        .collect();
    close.sort_by_key(|&(edits, _)| edits);
    close.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The known word nearest to `word`, if there is no doubt that it was meant.
pub fn surest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let close = ranked(word, known);
    is_beyond_doubt(word, &close).then(|| close.into_iter().next())?
}

/// Whether the first of `ranked` is so near to `word`, and so alone, that it can be put in its place.
pub(crate) fn is_beyond_doubt<S: AsRef<str>>(word: &str, ranked: &[S]) -> bool {
    const SHORTEST_WITH_TWO_SLIPS: usize = 12;
    let most_slips = if word.len() < SHORTEST_WITH_TWO_SLIPS { 1 } else { 2 };
    // `level_3` is no slip for `level_0`, nor `gfx941` for `gfx942`.
    let is_numbered_like = |known: &str| {
        known.len() == word.len()
            && known
                .chars()
                .zip(word.chars())
                .all(|(a, b)| a == b || (a.is_ascii_digit() && b.is_ascii_digit()))
    };
    let slips = |known: &S| strsim::osa_distance(&fold(word), &fold(known.as_ref()));
    ranked.first().is_some_and(|first| {
        let mut rivals = ranked.iter().filter(|other| other.as_ref() != first.as_ref());
        !is_numbered_like(first.as_ref())
            && slips(first) <= most_slips
            && rivals.next().is_none_or(|second| slips(second) > slips(first))
    })
}

/// How many characters must be added, dropped or changed to turn one word into the other,
/// letter case aside.
pub fn edit_distance(a: &str, b: &str) -> usize {
    strsim::levenshtein(&a.to_lowercase(), &b.to_lowercase())
}

fn fold(word: &str) -> String {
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
    fn the_nearest_comes_first() {
        assert_eq!(ranked("gfx9422", ["gfx902", "gfx942", "navi31"]), ["gfx942", "gfx902"]);
    }
}
