//! The tickets that a skip's reason names.

/// The projects whose tickets upstream's checker takes.
pub(crate) const PROJECTS: [&str; 5] = ["AIRUNTIME", "ROCM", "SWDEV", "EXSWHTEC", "AIRADSW"];

/// Each project in upper case, with a dash and digits after it, wherever it stands in `reason`.
pub(crate) fn find_all(reason: &str) -> Vec<&str> {
    let mut tickets = Vec::new();
    for (dash, _) in reason.match_indices('-') {
        let before = &reason[..dash];
        let Some(project) = PROJECTS.into_iter().find(|project| before.ends_with(project)) else {
            continue;
        };
        let digits = reason[dash + 1..].bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            tickets.push(&reason[dash - project.len()..=dash + digits]);
        }
    }
    tickets
}

/// Whether a reason has this ticket, of any project, and not just one that starts like it.
pub(crate) fn is_named_in(reason: &str, ticket: &str) -> bool {
    let reason = reason.to_ascii_uppercase();
    let is_digit = |character: char| character.is_ascii_digit();
    reason.match_indices(&ticket.to_ascii_uppercase()).any(|(start, found)| {
        let goes_on = reason[start + found.len()..].starts_with(is_digit);
        let began_earlier = found.starts_with(is_digit) && reason[..start].ends_with(is_digit);
        !goes_on && !began_earlier
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_is_not_named_by_a_longer_one() {
        let named =
            ["rocm-12", "JIRA-7", "12", "ROCM-1", "2"].map(|id| is_named_in("ROCM-12, JIRA-7", id));
        assert_eq!(named, [true, true, true, false, false]);
    }

    #[test]
    fn tickets_are_found_anywhere_in_a_reason() {
        assert_eq!(find_all("re-opened (ROCM-12), see xSWDEV-3a"), ["ROCM-12", "SWDEV-3"]);
        assert_eq!(find_all("ROCM-, rocm-1, JIRA-2, é-3"), [""; 0]);
    }
}
