//! The base's text, changed as far as a plan needs and no further.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use gfxspec_words::joined;
use yamldoc::Value;

use super::Origin;
use super::list_text::{Fate, ListText};
use super::patched::Patched;
use super::steps::{Plan, PlannedRow};
use crate::read::solution_at;
use crate::{Logic, Row, Solution};

struct Writer<'a> {
    plan: &'a Plan,
    inputs: &'a [&'a Logic],
    base: &'a Logic,
    positions: HashMap<Origin, usize>,
    text: Patched<'a>,
    /// What is dropped or written anew, with any anchor in it: by where it starts, where it ends.
    gone: BTreeMap<usize, usize>,
}

pub(super) fn of(plan: &Plan, inputs: &[&Logic]) -> String {
    let base = inputs[0];
    let original = base.source.text();
    let newline = base.source.newline();
    let places = base.solutions.iter().map(|solution| solution.place.clone()).collect();
    let solutions = ListText::new(original, newline, &base.places.solutions, places);
    let places = base.rows.iter().map(|row| row.place.clone()).collect();
    let table = ListText::new(original, newline, &base.places.table, places);

    let text = Patched::new(original);
    let mut writer =
        Writer { plan, inputs, base, positions: plan.positions(), text, gone: BTreeMap::new() };
    let added_solutions = writer.added_solutions(solutions.is_written_anew());
    let solution_fates =
        writer.solution_fates(solutions.is_written_anew(), !added_solutions.is_empty());
    let added_rows = writer.added_rows(table.is_written_anew());
    let row_fates = writer.row_fates(table.is_written_anew(), !added_rows.is_empty());
    writer.spell_out_orphaned_aliases();

    let mut lists = [
        solutions.edited(&writer.text, &solution_fates, &added_solutions),
        table.edited(&writer.text, &row_fates, &added_rows),
    ];
    lists.sort_by_key(|(range, _)| range.start);
    let mut result = String::new();
    let mut done = 0;
    for (range, list) in lists {
        result += &writer.text.slice(done..range.start.max(done));
        result += &list;
        done = range.end.max(done);
    }
    result + &writer.text.slice(done..original.len())
}

impl Writer<'_> {
    fn lose(&mut self, place: &Range<usize>) {
        self.gone.insert(place.start, place.end);
    }

    fn replace(&mut self, place: &Range<usize>, text: impl ToString) {
        self.lose(place);
        self.text.replace(place, text);
    }

    fn spell_out_orphaned_aliases(&mut self) {
        for alias in &self.base.places.aliases {
            let nearest = self.gone.range(..=alias.target).next_back();
            if nearest.is_some_and(|(_, &end)| alias.target < end) {
                self.text.replace(&alias.place, &alias.value);
            }
        }
    }

    /// `is_anew` says that the list is in brackets, where no item can be taken out by itself.
    fn solution_fates(&mut self, is_anew: bool, is_added_to: bool) -> Vec<Fate> {
        let base = self.base;
        let is_rewritten =
            is_anew && (is_added_to || self.plan.solutions.len() < base.solution_count);
        let mut fates = Vec::new();
        for (number, solution) in base.solutions.iter().enumerate() {
            let Some(&position) = self.positions.get(&Origin { from: 0, solution: number }) else {
                self.lose(&solution.place);
                fates.push(Fate::Goes);
                continue;
            };
            let index = solution.own_value("SolutionIndex");
            let is_renumbered =
                index.is_some_and(|index| index.python_int() != Some(position as i128));
            let place = own_index_place(solution);
            if is_rewritten || (is_renumbered && place.is_none() && !is_anew) {
                self.lose(&solution.place);
                fates.push(Fate::Becomes(solution_from_values(solution, position, &[], is_anew)));
                continue;
            }
            if is_renumbered && let Some(place) = place {
                self.replace(place, position);
            }
            fates.push(Fate::Stays);
        }
        fates
    }

    fn added_solutions(&self, is_anew: bool) -> Vec<String> {
        let mut texts = Vec::new();
        for (position, origin) in self.plan.solutions.iter().enumerate() {
            if origin.from == 0 {
                continue;
            }
            let input = self.inputs[origin.from];
            let solution = &input.solutions[origin.solution];
            let more = defaults_to_write(solution, self.base.defaults.as_deref());
            let copy = if is_anew { None } else { copy_of(input, solution, position, &more) };
            texts.push(
                copy.unwrap_or_else(|| solution_from_values(solution, position, &more, is_anew)),
            );
        }
        texts
    }

    fn row_fates(&mut self, is_anew: bool, is_added_to: bool) -> Vec<Fate> {
        let base = self.base;
        let mut planned: Vec<Option<&PlannedRow>> = vec![None; base.rows.len()];
        for row in &self.plan.rows {
            if let Some(position) = row.in_base {
                planned[position] = Some(row);
            }
        }
        // In brackets the rows stay or go together, and one that is not plain cannot be patched.
        let is_rewritten = is_anew
            && (is_added_to
                || base
                    .rows
                    .iter()
                    .zip(&planned)
                    .any(|(row, new)| new.is_none() || !self.is_plain(row)));
        let mut fates = Vec::new();
        for (row, new) in base.rows.iter().zip(planned) {
            let fate = match new {
                None => Fate::Goes,
                Some(new) if is_rewritten => Fate::Becomes(self.row_text(new, true)),
                Some(new) => self.patch_row(row, new),
            };
            if !matches!(fate, Fate::Stays) {
                self.lose(&row.place);
            }
            fates.push(fate);
        }
        fates
    }

    /// Whether it shares no part with another row.
    fn is_plain(&self, row: &Row) -> bool {
        !self.text.original[row.place.clone()].contains(['&', '*'])
    }

    fn patch_row(&mut self, row: &Row, new: &PlannedRow) -> Fate {
        let position = self.positions[&new.solution];
        let is_repointed = solution_at(row.position, self.plan.solutions.len()) != Some(position);
        let is_retimed = row.efficiency != new.efficiency;
        if (is_repointed || is_retimed) && !self.is_plain(row) {
            return Fate::Becomes(self.row_text(new, false));
        }
        if is_repointed {
            self.replace(&row.position_place, position);
        }
        if is_retimed {
            self.replace(&row.efficiency_place, Value::Float(new.efficiency));
        }
        Fate::Stays
    }

    fn added_rows(&self, is_anew: bool) -> Vec<String> {
        let added = self.plan.rows.iter().filter(|row| row.in_base.is_none());
        added.map(|row| self.row_text(row, is_anew)).collect()
    }

    /// In the style of the base's last row.
    fn row_text(&self, row: &PlannedRow, is_one_line: bool) -> String {
        let model =
            self.base.rows.last().map_or("- [", |last| &self.text.original[last.place.clone()]);
        let position = self.positions[&row.solution];
        let efficiency = Value::Float(row.efficiency);
        if is_one_line || model.starts_with('[') {
            return format!("[{:?}, [{position}, {efficiency}]]", row.numbers);
        }
        let dash = if model.starts_with("-   ") { "-   " } else { "- " };
        if model.contains('[') || model.contains('*') {
            return format!("{dash}{:?}\n{dash}[{position}, {efficiency}]", row.numbers);
        }
        let next = format!("\n{}{dash}", " ".repeat(dash.len()));
        format!(
            "{dash}{dash}{}\n{dash}{dash}{position}{next}{efficiency}",
            joined(&row.numbers, &next)
        )
    }
}

/// `None` if it has no `SolutionIndex`, or one that an alias of the whole solution brings.
fn own_index_place(solution: &Solution) -> Option<&Range<usize>> {
    solution.index_place.as_ref().filter(|place| solution.place.contains(&place.start))
}

/// What its own file's defaults gave it, and the base's would not.
fn defaults_to_write<'a>(
    solution: &'a Solution,
    base: Option<&Solution>,
) -> Vec<(&'a str, &'a Value)> {
    let mut more = Vec::new();
    for (key, value) in solution.defaults.iter().flat_map(|defaults| defaults.own_entries()) {
        let is_given =
            base.and_then(|base| base.get(key)).is_some_and(|other| other.python_eq(value));
        if !is_given && solution.own_value(key).is_none() {
            more.push((key, value));
        }
    }
    more
}

fn solution_from_values(
    solution: &Solution,
    position: usize,
    more: &[(&str, &Value)],
    is_one_line: bool,
) -> String {
    let index = Value::Int(position as i128);
    let mut entries = Vec::new();
    for (key, value) in solution.own_entries().chain(more.iter().copied()) {
        entries.push((key, if key == "SolutionIndex" { index.clone() } else { value.clone() }));
    }
    let keys = Value::map(entries);
    if is_one_line {
        keys.to_string()
    } else {
        yamldoc::write::document(&keys).trim_end().to_owned()
    }
}

/// A solution's own text, made to stand in another file. `None` if it is not plain enough.
fn copy_of(
    input: &Logic,
    solution: &Solution,
    position: usize,
    more: &[(&str, &Value)],
) -> Option<String> {
    let place = &solution.place;
    let original = input.source.text();
    let first = original[place.clone()].chars().next()?;
    let has_foreign_index = solution.index_place.is_some() && own_index_place(solution).is_none();
    if "&*!".contains(first) || has_foreign_index || (first == '{' && !more.is_empty()) {
        return None;
    }
    let mut text = Patched::new(original);
    if let Some(index) = own_index_place(solution) {
        text.replace(index, position);
    }
    // The base may have anchors of the same names. Both lists are in the order of the text.
    let aliases = &input.places.aliases;
    let later = &aliases[aliases.partition_point(|alias| alias.place.start < place.start)..];
    for alias in later.iter().take_while(|alias| alias.place.start < place.end) {
        text.replace(&alias.place, &alias.value);
    }
    let anchors = &input.places.anchors;
    let later = &anchors[anchors.partition_point(|anchor| anchor.start < place.start)..];
    for anchor in later.iter().take_while(|anchor| anchor.start < place.end) {
        if own_index_place(solution).is_none_or(|index| index.start != anchor.start) {
            let start = original[..anchor.start].strip_suffix(' ').map_or(anchor.start, str::len);
            text.replace(&(start..anchor.end), "");
        }
    }

    let column = place.start - text.line_start(place.start);
    let mut lines = Vec::new();
    for line in text.slice(place.clone()).lines() {
        let indent = line.len() - line.trim_start_matches(' ').len();
        lines.push(line[indent.min(column)..].to_owned());
    }
    lines.extend(more.iter().map(|&(key, value)| format!("{}: {value}", Value::from(key))));
    Some(lines.join("\n"))
}
