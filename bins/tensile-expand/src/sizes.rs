//! `sizes`: one row for each final problem size.

use gfxspec_cli::{Page, Result, RowFormat, RowWriter, Table};
use indexmap::IndexSet;
use serde::Serialize;
use tensile_config::{Condition, Config, Group, Size};

use crate::args::Rows;
use crate::selection::{self, Selection};
use crate::{text, units};

/// One size of one group.
struct Entry<'a> {
    group: &'a Group,
    size: Size,
}

#[derive(Serialize)]
struct JsonRow {
    problem: usize,
    group: usize,
    size: Size,
}

pub(crate) fn print(config: &Config, rows: &Rows) -> Result {
    let selection = Selection::new(config, rows, |group| group.problem_type().size_names())?;
    let room = selection.room.try_into().unwrap_or(usize::MAX);
    let mut entries = selected(&selection);
    if rows.format == RowFormat::Text {
        let shown: Vec<Entry<'_>> = entries.by_ref().take(room).collect();
        let has_more = entries.next().is_some();
        return selection::finish_page(&mut page(&shown), rows, shown.len() as u128, has_more);
    }

    let mut writer = RowWriter::new(gfxspec_cli::stdout(), rows.format);
    if rows.format == RowFormat::Csv {
        let mut names = IndexSet::new();
        for group in &selection.groups {
            names.extend(group.problem_type().size_names());
        }
        let mut header = vec!["problem", "group"];
        header.extend(names.iter().map(String::as_str));
        writer.csv([header])?;
        writer.csv(entries.take(room).map(|entry| entry.csv_record(&names)))?;
    } else {
        for Entry { group, size } in entries.take(room) {
            let row = JsonRow { problem: group.problem(), group: group.index(), size };
            writer.json(&serde_json::to_vec(&row)?)?;
        }
    }
    Ok(writer.finish()?)
}

/// The entries after `--skip`, made one at a time, since a range may have billions.
fn selected<'a>(selection: &'a Selection<'_>) -> impl Iterator<Item = Entry<'a>> {
    // Without conditions, skipping is arithmetic. With them, each size has to be looked at.
    let mut to_jump = 0;
    let mut to_step_over = 0;
    if selection.conditions.is_empty() {
        to_jump = selection.skip;
    } else {
        to_step_over = selection.skip.try_into().unwrap_or(usize::MAX);
    }
    let mut by_group = Vec::new();
    for &group in &selection.groups {
        let count = group.sizes().len();
        by_group.push(group.sizes().range(to_jump..count).map(move |size| Entry { group, size }));
        to_jump = to_jump.saturating_sub(count);
    }
    let all = by_group.into_iter().flatten();
    all.filter(|entry| entry.meets(&selection.conditions)).skip(to_step_over)
}

impl Entry<'_> {
    fn number(&self, name: &str) -> Option<i64> {
        let names = self.group.problem_type().size_names();
        let position = names.iter().position(|known| known == name)?;
        self.size.numbers().get(position).copied()
    }

    fn meets(&self, conditions: &[Condition]) -> bool {
        for condition in conditions {
            let Some(number) = self.number(condition.name()) else { return false };
            if !condition.allows(&number.into()) {
                return false;
            }
        }
        true
    }

    fn csv_record(&self, names: &IndexSet<String>) -> Vec<String> {
        let mut record = vec![self.group.problem().to_string(), self.group.index().to_string()];
        for name in names {
            record.push(self.number(name).map(|number| number.to_string()).unwrap_or_default());
        }
        record
    }
}

fn page(entries: &[Entry<'_>]) -> Page {
    let mut page = Page::new();
    for of_one_group in entries.chunk_by(|a, b| a.group.id() == b.group.id()) {
        let group = of_one_group[0].group;
        let mut header = group.problem_type().size_names();
        header.push("one launch".to_owned());
        let every_column: Vec<usize> = (0..header.len()).collect();
        let mut table = Table::new(header).right_aligned(&every_column);
        for Entry { size, .. } in of_one_group {
            let mut row: Vec<String> = size.numbers().iter().map(i64::to_string).collect();
            row.push(units::flop(group.problem_type().flop(size)));
            table.row(row);
        }
        page.heading(text::title(group)).table(table);
    }
    page
}
