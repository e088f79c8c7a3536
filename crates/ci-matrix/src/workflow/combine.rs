//! GitHub's way from vectors, `exclude` and `include` to jobs.
//!
//! The product is searched rather than built, and the search ends at the first job too many. So a
//! huge product costs nothing, even where `exclude` brings it back within the limit.

use std::collections::HashSet;

use gfxspec_diagnostics::rules::LIMIT_EXCEEDED;
use gfxspec_diagnostics::{Diagnostics, Span, Spanned};
use gfxspec_words::joined;
use yamldoc::Value;

use super::entries::Entries;
use super::loose;
use super::strategy::{Given, Strategy};
use super::template::{Piece, Template};
use crate::{MOST_JOBS, rules};

const MOST_VECTORS: usize = 1000;
const MOST_STEPS: usize = 1_000_000;

type Keys<'a> = Entries<&'a Given<'a>>;

struct Job<'a> {
    keys: Keys<'a>,
    /// The entry of `include` that made it, or else the matrix.
    span: &'a Span,
}

/// The `matrix` context of each job. `None` after an error.
pub(super) fn jobs(strategy: &Strategy<'_>, out: &mut Diagnostics) -> Option<Vec<Template>> {
    let Some(mut jobs) = product(strategy) else {
        let message = "the matrix has too many vectors and `exclude` entries to work out";
        out.report(&LIMIT_EXCEEDED, &strategy.span, message)
            .set_help("list the jobs under `include`");
        return None;
    };
    apply_include(strategy, &mut jobs);
    if jobs.len() > MOST_JOBS {
        report_too_many(strategy, out);
        return None;
    }
    // GitHub then starts one job, without a matrix.
    if jobs.is_empty() {
        return Some(vec![Template::of_value(Value::Null, &strategy.span)]);
    }
    Some(jobs.into_iter().map(Job::into_context).collect())
}

/// The combinations that `exclude` leaves, up to the first too many. `None` if that is too much work.
fn product<'a>(strategy: &'a Strategy<'a>) -> Option<Vec<Job<'a>>> {
    if strategy.vectors.is_empty() {
        return Some(Vec::new());
    }
    if strategy.vectors.len() > MOST_VECTORS {
        return None;
    }
    let mut search = Search {
        strategy,
        chosen: Entries::new(),
        found: Vec::new(),
        dead_ends: HashSet::new(),
        steps: 0,
    };
    search.descend((0..strategy.exclude.len()).collect());
    if search.steps > MOST_STEPS { None } else { Some(search.found) }
}

/// The keys of an entry that name vectors choose jobs, and its other keys are added to those.
///
/// An entry that chooses none becomes a job of its own, which no other entry adds to.
fn apply_include<'a>(strategy: &'a Strategy<'a>, jobs: &mut Vec<Job<'a>>) {
    let mut appended = Vec::new();
    for entry in &strategy.include {
        let mut filter = Entries::new();
        let mut extras = Entries::new();
        let mut all = Entries::new();
        for (key, value) in entry.keys.iter() {
            all.push(key, value);
            if strategy.has_vector(key) {
                filter.push(key, value);
            } else {
                extras.push(key, value);
            }
        }
        let mut has_matched = false;
        for job in jobs.iter_mut() {
            if !passes(&job.keys, &filter) {
                continue;
            }
            has_matched = true;
            for (key, value) in extras.iter() {
                job.keys.set(key, value);
            }
        }
        if !has_matched {
            appended.push(Job { keys: all, span: entry.span });
        }
    }
    jobs.extend(appended);
}

fn passes(job: &Keys<'_>, filter: &Keys<'_>) -> bool {
    filter.iter().all(|(key, wanted)| {
        let actual = job.get(key).map_or(&Value::Null, |given| &given.value);
        loose::matches(&wanted.value, actual)
    })
}

impl Job<'_> {
    fn into_context(self) -> Template {
        let mut entries = Vec::new();
        for (key, given) in self.keys.into_pairs() {
            entries.push((Spanned::new(key, given.written.span.clone()), given.written.clone()));
        }
        Template { piece: Piece::Map(entries), span: self.span.clone() }
    }
}

fn report_too_many(strategy: &Strategy<'_>, out: &mut Diagnostics) {
    let mut subject = "the matrix".to_owned();
    if !strategy.vectors.is_empty() {
        let sizes =
            strategy.vectors.iter().map(|vector| format!("{} {}", vector.values.len(), vector.key));
        subject += &format!(" ({})", joined(sizes, " x "));
    }
    let message = format!("{subject} makes more than the {MOST_JOBS} jobs that GitHub allows");
    out.report(&rules::BAD_MATRIX, &strategy.span, message)
        .set_help("exclude some, or divide the job");
}

struct Search<'a> {
    strategy: &'a Strategy<'a>,
    /// A value for each of the first vectors.
    chosen: Keys<'a>,
    found: Vec<Job<'a>>,
    /// The states from which no job can be reached.
    dead_ends: HashSet<State>,
    steps: usize,
}

/// All on which the rest of a search depends.
#[derive(PartialEq, Eq, Hash)]
struct State {
    /// How many vectors have their value.
    depth: usize,
    /// The positions of the `exclude` entries that agree with those values.
    in_play: Vec<usize>,
}

impl Search<'_> {
    fn descend(&mut self, in_play: Vec<usize>) {
        let state = State { depth: self.chosen.len(), in_play };
        if self.is_excluded(&state) || self.dead_ends.contains(&state) {
            return;
        }
        let Some(vector) = self.strategy.vectors.get(state.depth) else {
            self.found.push(Job { keys: self.chosen.clone(), span: &self.strategy.span });
            return;
        };
        let found_before = self.found.len();
        for value in &vector.values {
            self.steps += 1;
            if self.found.len() > MOST_JOBS || self.steps > MOST_STEPS {
                return;
            }
            let mut still_in_play = state.in_play.clone();
            still_in_play.retain(|&position| {
                let wanted = self.strategy.exclude[position].keys.get(&vector.key);
                wanted.is_none_or(|wanted| loose::matches(&wanted.value, &value.value))
            });
            self.chosen.push(&vector.key, value);
            self.descend(still_in_play);
            self.chosen.pop();
        }
        if self.found.len() == found_before {
            self.dead_ends.insert(state);
        }
    }

    /// Whether an `exclude` entry that is still in play has no key left to disagree on.
    fn is_excluded(&self, state: &State) -> bool {
        state.in_play.iter().any(|&position| {
            let entry = &self.strategy.exclude[position];
            entry.keys.iter().all(|(key, _)| self.chosen.get(key).is_some())
        })
    }
}
