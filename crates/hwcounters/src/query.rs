//! Finding counters by a few words.

use crate::{Counter, about_block};

/// A word this long is telling even in the middle of another, as `cache` is in `DCACHE`.
const TELLING_LENGTH: usize = 4;

/// Words that must all be found, in any letter case: in a counter's name, in what its blocks are,
/// or in the description and formula that a file gives it.
#[derive(Clone, Debug)]
pub struct Query {
    words: Vec<String>,
}

impl Query {
    /// Of words between blanks or commas. Without any, it matches every counter.
    pub fn new(text: &str) -> Self {
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        Self { words: words.map(str::to_ascii_lowercase).collect() }
    }

    /// Whether each word is found somewhere.
    pub fn matches(&self, counter: &Counter<'_>) -> bool {
        let mut texts = vec![counter.name];
        texts.extend(counter.description);
        texts.extend(counter.formula);
        // Most metrics divide by the clock, which says nothing of their subject.
        let only_block = counter.needs.iter().all(|need| need.block.starts_with("GRBM"));
        for need in &counter.needs {
            if only_block || !need.block.starts_with("GRBM") {
                texts.push(need.block);
                texts.extend(about_block(need.block));
            }
        }
        self.words.iter().all(|word| texts.iter().any(|text| has_word(text, word)))
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let lower_case = text.to_ascii_lowercase();
    for (start, _) in lower_case.match_indices(singular(word)) {
        if word.len() >= TELLING_LENGTH || starts_a_word(text, start) {
            return true;
        }
    }
    false
}

/// So that `misses` finds `MISS`, and `hits` finds `HIT`.
fn singular(word: &str) -> &str {
    if word.len() < TELLING_LENGTH || word.ends_with("ss") {
        return word;
    }
    match word.strip_suffix("es") {
        Some(stem) if stem.ends_with("ss") || stem.ends_with("tch") => stem,
        _ => word.strip_suffix('s').unwrap_or(word),
    }
}

/// A word starts after a blank or `_`, and at each capital of `L2CacheHit`.
fn starts_a_word(text: &str, start: usize) -> bool {
    let Some(before) = text[..start].chars().next_back() else { return true };
    let is_capital = text[start..].starts_with(char::is_uppercase);
    !before.is_alphanumeric() || (is_capital && !before.is_uppercase())
}
