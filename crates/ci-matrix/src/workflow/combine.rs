//! GitHub's way from vectors, `exclude` and `include` to jobs.
//!
//! The product is searched rather than built, and the search ends at the first job too many. So a
//! huge product costs nothing, even where `exclude` brings it back within the limit.

use std::collections::HashSet;

use diagnostics::Diagnostics;
use diagnostics::rules::LIMIT_EXCEEDED;
use yamldoc::Value;

use super::strategy::{Entries, Strategy};
use crate::{MOST_JOBS, json, rules};

const MOST_VECTORS: usize = 1000;
const MOST_STEPS: usize = 1_000_000;

/// The `matrix` context of each job. `None` after an error.
pub(super) fn jobs(strategy: &Strategy, out: &mut Diagnostics) -> Option<Vec<Value>> {
    let mut search = Search {
        strategy,
        chosen: Vec::new(),
        found: Vec::new(),
        dead_ends: HashSet::new(),
        steps: 0,
    };
    if (1..=MOST_VECTORS).contains(&strategy.vectors.len()) {
        search.descend(Vec::from_iter(0..strategy.exclude.len()));
    }
    if search.steps > MOST_STEPS || strategy.vectors.len() > MOST_VECTORS {
        out.report(
            &LIMIT_EXCEEDED,
            &strategy.span,
            "the matrix has too many vectors and `exclude` entries to work out",
        )
        .set_help("list the jobs under `include`");
        return None;
    }

    let (mut jobs, mut appended) = (search.found, Vec::new());
    let is_vector =
        |key: &str| strategy.vectors.iter().any(|(vector, _)| vector.eq_ignore_ascii_case(key));
    for entry in &strategy.include {
        let (filter, extras): (Vec<_>, Vec<_>) = entry.iter().partition(|(key, _)| is_vector(key));
        let mut matching = jobs
            .iter_mut()
            .filter(|job| filter.iter().all(|(key, wanted)| matches(wanted, get(job, key))))
            .peekable();
        if matching.peek().is_none() {
            appended.push(entry.clone());
        }
        matching
            .for_each(|job| extras.iter().for_each(|(key, value)| set(job, key, value.clone())));
    }
    jobs.extend(appended);
    if jobs.len() > MOST_JOBS {
        let sizes = diagnostics::words::joined(
            strategy.vectors.iter().map(|(key, values)| format!("{} {key}", values.len())),
            " x ",
        );
        let sizes = if sizes.is_empty() { sizes } else { format!(" ({sizes})") };
        out.report(
            &rules::BAD_MATRIX,
            &strategy.span,
            format!("the matrix{sizes} makes more than the {MOST_JOBS} jobs that GitHub allows"),
        )
        .set_help("exclude some, or divide the job");
        return None;
    }
    Some(if jobs.is_empty() {
        vec![Value::Null]
    } else {
        jobs.into_iter().map(Value::map).collect()
    })
}

struct Search<'a> {
    strategy: &'a Strategy,
    chosen: Entries,
    found: Vec<Entries>,
    /// Depths, each with the `exclude` entries still in play, from which no job can be reached.
    dead_ends: HashSet<(usize, Vec<usize>)>,
    steps: usize,
}

impl Search<'_> {
    /// `in_play` are the `exclude` entries that agree with all that is chosen so far.
    fn descend(&mut self, in_play: Vec<usize>) {
        let Strategy { vectors, exclude, .. } = self.strategy;
        let (depth, found_before) = (self.chosen.len(), self.found.len());
        let is_fully_matched =
            |&entry: &usize| exclude[entry].iter().all(|(key, _)| get(&self.chosen, key).is_some());
        let state = (depth, in_play);
        if state.1.iter().any(is_fully_matched) || self.dead_ends.contains(&state) {
            return;
        }
        let Some((key, values)) = vectors.get(depth) else {
            return self.found.push(self.chosen.clone());
        };
        for value in values {
            self.steps += 1;
            if self.found.len() > MOST_JOBS || self.steps > MOST_STEPS {
                return;
            }
            let agrees = |&entry: &usize| {
                get(&exclude[entry], key).is_none_or(|wanted| matches(wanted, Some(value)))
            };
            self.chosen.push((key.clone(), value.clone()));
            self.descend(state.1.iter().copied().filter(agrees).collect());
            self.chosen.pop();
        }
        if self.found.len() == found_before {
            self.dead_ends.insert(state);
        }
    }
}

fn get<'a>(entries: &'a Entries, key: &str) -> Option<&'a Value> {
    entries.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

pub(super) fn set(entries: &mut Entries, key: &str, value: Value) {
    match entries.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(key)) {
        Some((_, old)) => *old = value,
        None => entries.push((key.to_owned(), value)),
    }
}

/// Whether each scalar of `wanted` equals what `actual` has at the same path, which may be nothing.
fn matches(wanted: &Value, actual: Option<&Value>) -> bool {
    match wanted {
        Value::Map(entries) => entries.iter().all(|(key, inner)| {
            matches(inner, actual.and_then(|actual| json::member(actual, &json::text(key))))
        }),
        Value::List(items) => items.iter().enumerate().all(|(index, inner)| {
            matches(inner, actual.and_then(|actual| actual.as_list()?.get(index)))
        }),
        scalar => loosely_equal(scalar, actual.unwrap_or(&Value::Null)),
    }
}

/// GitHub's `==`: texts ignore letter case, and values of different types are compared as numbers.
fn loosely_equal(a: &Value, b: &Value) -> bool {
    match (a.as_str(), b.as_str()) {
        (Some(a), Some(b)) => a.to_uppercase() == b.to_uppercase(),
        _ => as_number(a).is_some_and(|a| as_number(b) == Some(a)),
    }
}

fn as_number(value: &Value) -> Option<f64> {
    let in_radix = |text: &str, prefix, radix| {
        u32::from_str_radix(text.strip_prefix(prefix)?, radix).ok().map(f64::from)
    };
    match value {
        Value::Null => Some(0.0),
        Value::Float(number) => Some(*number),
        Value::Str(text) => match text.trim() {
            "" => Some(0.0),
            text => in_radix(text, "0x", 16)
                .or(in_radix(text, "0o", 8))
                .or(text.parse().ok().filter(|number: &f64| number.is_finite())),
        },
        other => other.python_int().map(|number| number as f64),
    }
}
