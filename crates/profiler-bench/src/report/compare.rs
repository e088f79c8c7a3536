//! Finding, for each row, the row of an earlier run that measured the same thing.

use super::{Comparison, Overhead, Report};
use crate::Run;

impl Report {
    /// Gives each row its change since `earlier`, and notes the rows that only `earlier` has.
    pub fn compare(&mut self, earlier: &Report) {
        let mut is_matched = vec![false; earlier.rows.len()];
        for row in &mut self.rows {
            let alike = earlier.rows.iter().enumerate().filter(|(_, old)| is_alike(old, row));
            // Of equally good ones, one that no other row has taken; and then the latest.
            let best = alike.max_by_key(|&(index, old)| {
                (likeness(old, row), !is_matched[index] && !is_upstreams(old), old.subject.ids)
            });
            if let Some((index, old)) = best {
                row.set_previous(old);
                is_matched[index] = true;
            }
        }

        let mut lost = Vec::new();
        for (old, is_matched) in earlier.rows.iter().zip(is_matched) {
            // Upstream's rows pile up, one for each build and SDK, and only the latest is matched.
            let is_superseded = is_upstreams(old) && self.rows.iter().any(|row| is_alike(old, row));
            if !is_matched && !is_superseded {
                lost.push(old.clone());
            }
        }
        self.comparison = Some(Comparison { run: earlier.run.clone(), lost });
    }
}

fn is_upstreams(row: &Overhead) -> bool {
    row.run == Run::UPSTREAM
}

/// A job is known by its name and its variables: its program is built anew, and often elsewhere.
fn is_alike(old: &Overhead, new: &Overhead) -> bool {
    if old.mode != new.mode {
        return false;
    }
    if is_upstreams(old) || is_upstreams(new) {
        // Upstream stores no name or set, and an environment that differs from day to day.
        return old.label == new.label && has_like_command(old, new);
    }
    let is_same_job = match (old.name(), new.name()) {
        (Some(old_name), Some(new_name)) => old_name == new_name,
        _ => has_like_command(old, new),
    };
    is_same_job && old.set == new.set && old.subject.environment == new.subject.environment
}

/// The same program, in whatever folder, with the same arguments.
fn has_like_command(old: &Overhead, new: &Overhead) -> bool {
    let (Some((old_program, old_arguments)), Some((new_program, new_arguments))) =
        (old.command.split_first(), new.command.split_first())
    else {
        return false;
    };
    old_arguments == new_arguments
        && old_program.rsplit('/').next() == new_program.rsplit('/').next()
}

/// Tells apart several rows that are alike, as of two jobs of one name. The weightiest sign is first.
fn likeness(old: &Overhead, new: &Overhead) -> [bool; 4] {
    let is_own = !is_upstreams(old);
    [
        old.has_same_samples(new),
        is_own && old.subject.application_hash == new.subject.application_hash,
        old.command == new.command,
        has_like_command(old, new),
    ]
}
