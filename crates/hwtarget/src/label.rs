//! The GPUs that the label of a CI machine names.

use crate::Target;

/// A machine may well be called `phoenix` or `raven` and have another GPU.
const PLAIN_WORDS: [&str; 4] = ["phoenix", "raven", "vii", "ssg"];

const SEPARATORS: [char; 3] = ['-', '.', '_'];

impl Target {
    /// The GPUs that a label such as `linux-mi325-1gpu` names, each with the words that name it.
    ///
    /// Words are split at `-`, `.` and `_`. They name a GPU singly, or in pairs such as `strix-halo`.
    pub fn in_label(label: &str) -> Vec<(&str, Self)> {
        let mut found = Vec::new();
        let mut rest = label;
        while !rest.is_empty() {
            let mut words = rest.split(SEPARATORS);
            let mut name = words.next().unwrap_or(rest);
            if let Some(next) = words.next() {
                let pair = &rest[..name.len() + 1 + next.len()];
                if is_one_name(pair, name, next) {
                    name = pair;
                }
            }
            if let Some(target) = named(name) {
                found.push((name, target));
            }
            rest = rest.get(name.len() + 1..).unwrap_or_default();
        }
        found
    }
}

fn is_one_name(pair: &str, first: &str, second: &str) -> bool {
    // A bare number counts GPUs: `navi-2` has two, and is no Navi 2.
    if second.chars().all(|character| character.is_ascii_digit()) {
        return false;
    }
    // `amd-mi300` says no more than `mi300`.
    let Some(target) = named(pair) else { return false };
    named(first) != Some(target) && named(second) != Some(target)
}

fn named(words: &str) -> Option<Target> {
    let target = Target::find(&words.replace(SEPARATORS, "-"))?;
    if let Target::Product(product) = target
        && PLAIN_WORDS.contains(&product.name())
    {
        return None;
    }
    Some(target)
}
