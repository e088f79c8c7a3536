//! Finding, for each row, the row of an earlier run that measured the same thing.

use super::{Comparison, Overhead, Report};
use crate::Run;
use crate::database::Ids;

impl Report {
    /// Gives each row its change since `earlier`, and notes the rows that only `earlier` has.
    pub fn compare(&mut self, earlier: &Report) {
        let mut is_matched = vec![false; earlier.rows.len()];
        for row in &mut self.rows {
            if let Some(index) = counterpart(row, &earlier.rows, &is_matched) {
                row.set_previous(&earlier.rows[index]);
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

/// How well an earlier row stands for a new one that it is alike to. Several can be, as for two
/// jobs of one name. The fields are compared in their order, so the weightiest sign is first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    has_same_samples: bool,
    is_same_application: bool,
    has_same_command: bool,
    has_like_command: bool,
    /// Whether no other row has taken it. Of upstream's rows only the latest counts, taken or not.
    is_free: bool,
    /// The latest wins a tie.
    ids: Ids,
}

/// The position of the earlier row that measured the same as `new`.
fn counterpart(new: &Overhead, earlier: &[Overhead], is_matched: &[bool]) -> Option<usize> {
    let alike = (0..earlier.len()).filter(|&index| is_alike(&earlier[index], new));
    alike.max_by_key(|&index| {
        let old = &earlier[index];
        let is_own = !is_upstreams(old);
        Likeness {
            has_same_samples: old.has_same_samples(new),
            is_same_application: is_own
                && old.subject.application_hash == new.subject.application_hash,
            has_same_command: old.command == new.command,
            has_like_command: has_like_command(old, new),
            is_free: is_own && !is_matched[index],
            ids: old.subject.ids,
        }
    })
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
    let Some((old_program, old_arguments)) = old.command.split_first() else { return false };
    let Some((new_program, new_arguments)) = new.command.split_first() else { return false };
    old_arguments == new_arguments
        && old_program.rsplit('/').next() == new_program.rsplit('/').next()
}
