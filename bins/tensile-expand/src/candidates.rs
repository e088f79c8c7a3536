//! `candidates`: one row for each fork permutation.

use gfxspec_cli::{Page, Progress, Result, RowFormat, RowWriter, Table};
use gfxspec_words::joined;
use indexmap::IndexSet;
use tensile_config::{Candidate, CandidateSpace, Config, Group, Tile};

use crate::args::{Columns, Rows};
use crate::json_rows::JsonRows;
use crate::selection::{self, Selection};
use crate::text;

const TILE_COLUMNS: [&str; 5] = ["macro_tile", "wave_tile", "wave_group", "work_group", "threads"];
const ROWS_BETWEEN_UPDATES: u64 = 1 << 16;

pub(crate) fn print(config: &Config, rows: &Rows, columns: Columns) -> Result {
    let selection = Selection::new(config, rows, all_names)?;
    match rows.format {
        RowFormat::Text => print_tables(selection, rows, columns),
        RowFormat::Csv => print_csv(selection, columns),
        format => print_json(selection, config.candidate_count(), format, columns),
    }
}

fn print_json(
    mut selection: Selection<'_>,
    count: u128,
    format: RowFormat,
    columns: Columns,
) -> Result {
    let mut writer = RowWriter::new(gfxspec_cli::stdout(), format);
    let total = selection.room.min(count).try_into().unwrap_or(u64::MAX);
    let progress = Progress::beside_output("Listing");
    let mut done = 0_u64;
    for group in selection.groups {
        let mut walk = group.candidates().matching(&selection.conditions);
        selection.skip = walk.skip_ahead(selection.skip);
        let mut json = JsonRows::new(group, columns)?;
        while selection.room > 0
            && let Some(candidate) = walk.next_ref()
        {
            writer.json(json.of(candidate)?)?;
            selection.room -= 1;
            done += 1;
            if done.is_multiple_of(ROWS_BETWEEN_UPDATES) {
                progress.update(done, total);
            }
        }
    }
    Ok(writer.finish()?)
}

/// There is one header, so it has the columns of every group.
fn print_csv(mut selection: Selection<'_>, columns: Columns) -> Result {
    let mut all_names = IndexSet::new();
    for group in &selection.groups {
        all_names.extend(names(group.candidates(), columns));
    }
    let names: Vec<String> = all_names.into_iter().collect();
    let mut writer = RowWriter::new(gfxspec_cli::stdout(), RowFormat::Csv);
    writer.csv([header(&["problem", "group", "index"], &names, columns)])?;
    for group in selection.groups {
        let mut walk = group.candidates().matching(&selection.conditions);
        selection.skip = walk.skip_ahead(selection.skip);
        let in_room = walk.take(selection.room.try_into().unwrap_or(usize::MAX));
        writer.csv(in_room.map(|candidate| {
            selection.room -= 1;
            csv_record(group, &candidate, &names, columns)
        }))?;
    }
    Ok(writer.finish()?)
}

fn print_tables(mut selection: Selection<'_>, rows: &Rows, columns: Columns) -> Result {
    let mut page = Page::new();
    let mut shown = 0;
    let mut has_more = false;
    for group in selection.groups {
        let mut walk = group.candidates().matching(&selection.conditions);
        selection.skip = walk.skip_ahead(selection.skip);
        let mut taken = Vec::new();
        for candidate in walk {
            if shown == selection.room {
                has_more = true;
                break;
            }
            taken.push(candidate);
            shown += 1;
        }
        if !taken.is_empty() {
            page.heading(text::title(group)).table(table(group.candidates(), &taken, columns));
        }
    }
    selection::finish_page(&mut page, rows, shown, has_more)
}

/// Some candidates of one space, for people.
pub(crate) fn table(
    space: &CandidateSpace,
    candidates: &[Candidate<'_>],
    columns: Columns,
) -> Table {
    let names = names(space, columns);
    let mut table = Table::new(header(&["index"], &names, columns)).right_aligned(&[0]);
    for candidate in candidates {
        let mut row = vec![candidate.index().to_string()];
        row.extend(cells(candidate, &names, columns));
        table.row(row);
    }
    table
}

/// `--where` may name any parameter, shown or not.
pub(crate) fn all_names(group: &Group) -> Vec<String> {
    names(group.candidates(), Columns { all_parameters: true, tiles: false })
}

/// The parameters that get a column.
fn names(space: &CandidateSpace, columns: Columns) -> Vec<String> {
    let varying = space.varying();
    if !columns.all_parameters {
        return varying.iter().map(ToString::to_string).collect();
    }
    let mut names = Vec::new();
    for parameter in space.all_parameters() {
        if space.base_value(parameter.name()).is_some() || varying.contains(&&parameter) {
            names.push(parameter.to_string());
        }
    }
    names
}

fn header<'a>(first: &[&'a str], names: &'a [String], columns: Columns) -> Vec<&'a str> {
    let mut header = first.to_vec();
    header.extend(names.iter().map(String::as_str));
    if columns.tiles {
        header.extend(TILE_COLUMNS);
    }
    header
}

fn csv_record(
    group: &Group,
    candidate: &Candidate<'_>,
    names: &[String],
    columns: Columns,
) -> Vec<String> {
    let mut record =
        vec![group.problem().to_string(), group.index().to_string(), candidate.index().to_string()];
    record.extend(cells(candidate, names, columns));
    record
}

fn cells(candidate: &Candidate<'_>, names: &[String], columns: Columns) -> Vec<String> {
    let mut cells: Vec<String> = names.iter().map(|name| cell(candidate, name)).collect();
    if columns.tiles {
        cells.extend(candidate.tile().map(tile_cells).unwrap_or_default());
    }
    cells
}

/// A cell needs none of YAML's quotes.
pub(crate) fn cell(candidate: &Candidate<'_>, name: &str) -> String {
    let Some(value) = candidate.get(name) else { return String::new() };
    match value.as_str() {
        Some(text) => text.to_owned(),
        None => value.to_string(),
    }
}

fn tile_cells(tile: Tile) -> [String; 5] {
    [
        joined(tile.macro_tile, "x"),
        tile.wave_tile.map(|sides| joined(sides, "x")).unwrap_or_default(),
        tile.wave_group.map(|sides| joined(sides, "x")).unwrap_or_default(),
        joined(tile.work_group, "x"),
        tile.threads.to_string(),
    ]
}
