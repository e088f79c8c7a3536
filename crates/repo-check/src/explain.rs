//! Looking up rules by the ids that findings and screening show.

use gfxspec_diagnostics::Rule;
use tensile_tune::screen::Rejection;

use crate::Kind;

/// What an id names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A mistake that a check reports.
    Rule(&'static Rule),
    /// A reason for which Tensile drops a candidate.
    Rejection(Rejection),
}

/// An id that no rule has. The message suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule `{id}`; {}", self.remedy())]
pub struct UnknownRule {
    id: String,
    nearest: Option<&'static str>,
}

impl UnknownRule {
    fn new(id: &str, known: Vec<&'static str>) -> Self {
        Self { id: id.to_owned(), nearest: gfxspec_diagnostics::suggest::closest(id, known) }
    }

    fn remedy(&self) -> String {
        match self.nearest {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`gfxspec explain` lists them".to_owned(),
        }
    }
}

/// Every rule, under the family that it is for, or under `None` if it is for any or for several.
pub fn rule_sections() -> Vec<(Option<Kind>, Vec<&'static Rule>)> {
    let shared = [gfxspec_diagnostics::rules::ALL, yamldoc::rules::ALL, crate::rules::ALL].concat();
    let mut sections = vec![(None, shared)];
    for &kind in Kind::ALL {
        sections.push((Some(kind), kind.family().rules()));
    }
    sections
}

/// The rule of a check that has this id.
pub fn find_rule(id: &str) -> Result<&'static Rule, UnknownRule> {
    let found = all_rules().find(|rule| rule.id() == id);
    found.ok_or_else(|| UnknownRule::new(id, all_rules().map(Rule::id).collect()))
}

/// The rule of a check or of screening that has this id.
pub fn find_topic(id: &str) -> Result<Topic, UnknownRule> {
    if let Ok(rule) = find_rule(id) {
        return Ok(Topic::Rule(rule));
    }
    if let Ok(rejection) = id.parse() {
        return Ok(Topic::Rejection(rejection));
    }
    let mut known: Vec<&str> = all_rules().map(Rule::id).collect();
    known.extend(Rejection::ALL.iter().map(|rejection| rejection.name()));
    Err(UnknownRule::new(id, known))
}

fn all_rules() -> impl Iterator<Item = &'static Rule> {
    rule_sections().into_iter().flat_map(|(_, rules)| rules)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_screening_rule_is_hidden_by_a_rule_of_the_same_id() {
        for &rejection in Rejection::ALL {
            assert_eq!(find_topic(rejection.name()), Ok(Topic::Rejection(rejection)));
        }
    }

    #[test]
    fn a_screening_rule_is_suggested_only_where_it_would_do() {
        assert_eq!(find_topic("lds-sise").unwrap_err().nearest, Some("lds-size"));
        assert_eq!(find_rule("lds-size").unwrap_err().nearest, None);
    }
}
