//! Groups that lose kernels, since the library's own engine never goes back into one that has matched.

use super::syntax::{Alternative, Atom, Item};
use super::{Misreading, Misreadings, quoted};

/// What follows a place in an expression.
#[derive(Clone, Copy)]
struct Sequel {
    /// Whether it matches where nothing is left of the name.
    takes_the_end: bool,
    /// Whether it matches no worse for starting earlier in the name.
    takes_any_start: bool,
    /// Whether it matches wherever it starts, since all of it may be left out.
    is_optional: bool,
}

const NOTHING: Sequel = Sequel { takes_the_end: true, takes_any_start: true, is_optional: true };

pub(super) fn check(alternatives: &[Alternative<'_>], misreadings: &mut Misreadings) {
    check_within(alternatives, NOTHING, misreadings);
}

/// `outer` is what follows the group that these are the alternatives of.
fn check_within(alternatives: &[Alternative<'_>], outer: Sequel, misreadings: &mut Misreadings) {
    for items in alternatives {
        let mut sequel = outer;
        for item in items.iter().rev() {
            if let Atom::Group(inner) = &item.atom {
                if !sequel.takes_the_end && keeps_the_rest(inner) {
                    misreadings.insert(rest_is_kept(item));
                }
                if !sequel.takes_any_start {
                    misreadings.extend(lost_alternative(item, inner));
                }
                check_within(inner, sequel, misreadings);
            }
            sequel = sequel.preceded_by(item);
        }
    }
}

impl Sequel {
    fn preceded_by(self, item: &Item<'_>) -> Self {
        let may_be_absent = may_be_absent(item);
        let is_optional = may_be_absent && self.is_optional;
        let is_end = matches!(item.atom, Atom::End);
        let skips_ahead = matches!(item.atom, Atom::Dot) && item.repetition.starts_with(['*', '+']);
        Self {
            takes_the_end: (may_be_absent || is_end) && self.takes_the_end,
            takes_any_start: is_optional || skips_ahead,
            is_optional,
        }
    }
}

fn may_be_absent(item: &Item<'_>) -> bool {
    if item.repetition.starts_with(['*', '?']) || item.repetition.starts_with("{0,") {
        return true;
    }
    let Atom::Group(alternatives) = &item.atom else { return false };
    alternatives.iter().any(|items| items.iter().all(may_be_absent))
}

/// Whether a group takes all that is left of the name, and gives none of it back.
fn keeps_the_rest(alternatives: &[Alternative<'_>]) -> bool {
    // The engine does go back into a group that is one repetition, such as `(.*)`.
    if let [only] = alternatives
        && let [item] = only.as_slice()
        && is_greedy_dot(item)
    {
        return false;
    }
    alternatives.iter().filter_map(|items| items.last()).any(ends_in_a_greedy_dot)
}

/// An inner group that keeps the rest by itself is left to its own finding.
fn ends_in_a_greedy_dot(item: &Item<'_>) -> bool {
    let Atom::Group(inner) = &item.atom else { return is_greedy_dot(item) };
    matches!(inner.as_slice(), [only] if only.len() == 1 && is_greedy_dot(&only[0]))
}

fn is_greedy_dot(item: &Item<'_>) -> bool {
    matches!(item.atom, Atom::Dot) && matches!(item.repetition, "*" | "+")
}

fn rest_is_kept(group: &Item<'_>) -> Misreading {
    Misreading {
        effect: format!(
            "lets {} keep the rest of the kernel's name, so what follows that group finds nothing to match",
            quoted(group.text)
        ),
        help: "move the `.*` or `.+` out of the group: `(a).*b` for `(a.*)b`".to_owned(),
    }
}

/// The first alternative that is never tried, since an earlier one is its start.
fn lost_alternative(group: &Item<'_>, alternatives: &[Alternative<'_>]) -> Option<Misreading> {
    let mut literals: Vec<String> = Vec::new();
    for items in alternatives {
        let start = literal_start(items);
        let is_literal = start.chars().count() == items.len();
        for earlier in &literals {
            let is_the_same = is_literal && *earlier == start;
            if start.starts_with(earlier) && !is_the_same {
                return Some(alternative_is_lost(group, earlier, items));
            }
        }
        if is_literal {
            literals.push(start);
        }
    }
    None
}

/// The text with which every match of an alternative starts.
fn literal_start(items: &[Item<'_>]) -> String {
    let mut start = String::new();
    for item in items {
        match item.atom {
            Atom::Literal(c) if item.repetition.is_empty() => start.push(c),
            _ => break,
        }
    }
    start
}

fn alternative_is_lost(group: &Item<'_>, earlier: &str, lost: &[Item<'_>]) -> Misreading {
    let mut written = String::new();
    for item in lost {
        written += item.text;
        written += item.repetition;
    }
    let written = quoted(&written);
    let earlier = if earlier.is_empty() { "the empty one".to_owned() } else { quoted(earlier) };
    Misreading {
        effect: format!(
            "stays with the first alternative of {} that matches, so {written} is lost to {earlier}",
            quoted(group.text)
        ),
        help: format!("put {written} before {earlier}"),
    }
}
