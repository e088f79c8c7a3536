//! `sizes`: one row for each final problem size.

use cli_common::{Page, Result, RowFormat, RowWriter, Table};
use indexmap::IndexSet;
use serde::Serialize;
use tensile_config::{Config, Group, Size};

use crate::args::Rows;
use crate::selection::{self, Selection};
use crate::units;

#[derive(Serialize)]
struct Row {
    problem: usize,
    group: usize,
    size: Size,
}

pub(crate) fn print(config: &Config, rows: &Rows) -> Result {
    let selection = Selection::new(config, rows, |group| group.problem_type().size_names())?;
    let room = selection.room.try_into().unwrap_or(usize::MAX);
    let header: IndexSet<String> =
        selection.groups.iter().flat_map(|group| group.problem_type().size_names()).collect();
    let mut sizes = selected(&selection);
    let mut writer = RowWriter::new(cli_common::stdout(), rows.format);
    match rows.format {
        RowFormat::Text => {
            let shown: Vec<_> = sizes.by_ref().take(room).collect();
            return selection::finish_page(
                &mut page(&shown),
                rows,
                shown.len() as u128,
                sizes.next().is_some(),
            );
        }
        RowFormat::Csv => {
            writer
                .csv([["problem", "group"].into_iter().chain(header.iter().map(String::as_str))])?;
            writer.csv(sizes.take(room).map(|(group, size)| {
                let numbers = header.iter().map(|name| {
                    number(group, &size, name).map(|number| number.to_string()).unwrap_or_default()
                });
                [group.problem().to_string(), group.index().to_string()]
                    .into_iter()
                    .chain(numbers)
                    .collect::<Vec<_>>()
            }))?;
        }
        _ => {
            for (group, size) in sizes.take(room) {
                writer.json(&serde_json::to_vec(&Row {
                    problem: group.problem(),
                    group: group.index(),
                    size,
                })?)?;
            }
        }
    }
    Ok(writer.finish()?)
}

/// Without conditions, skipping is arithmetic. With them, each size has to be looked at.
fn selected<'a>(selection: &'a Selection<'_>) -> impl Iterator<Item = (&'a Group, Size)> {
    let (mut jump, step_over) =
        if selection.conditions.is_empty() { (selection.skip, 0) } else { (0, selection.skip) };
    let all = selection.groups.iter().flat_map(move |&group| {
        let (start, end) = (jump, group.sizes().len());
        jump = jump.saturating_sub(end);
        group.sizes().range(start..end).map(move |size| (group, size))
    });
    let is_wanted = |(group, size): &(&Group, Size)| {
        selection.conditions.iter().all(|wish| {
            number(group, size, wish.name()).is_some_and(|number| wish.allows(&number.into()))
        })
    };
    all.filter(is_wanted).skip(step_over.try_into().unwrap_or(usize::MAX))
}

fn number(group: &Group, size: &Size, name: &str) -> Option<i64> {
    size.numbers()
        .get(group.problem_type().size_names().iter().position(|known| known == name)?)
        .copied()
}

fn page(sizes: &[(&Group, Size)]) -> Page {
    let mut page = Page::new();
    for run in sizes.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let problem_type = run[0].0.problem_type();
        let names = problem_type.size_names();
        let mut table = Table::new(names.iter().map(String::as_str).chain(["one launch"]))
            .right_aligned(&Vec::from_iter(0..=names.len()));
        for (_, size) in run {
            table.row(
                size.numbers()
                    .iter()
                    .map(i64::to_string)
                    .chain([units::flop(problem_type.flop(size))]),
            );
        }
        page.heading(selection::title(run[0].0)).table(table);
    }
    page
}
