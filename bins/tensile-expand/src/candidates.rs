//! `candidates`: one row for each fork permutation.

use std::io::{self, Write};

use cli_common::{Page, Progress, Result, RowFormat, RowWriter, Table};
use diagnostics::words::joined;
use indexmap::IndexSet;
use tensile_config::{Candidate, CandidateSpace, Config, Group, Parameter, Tile, Value};

use crate::args::{Columns, Rows};
use crate::selection::{self, Selection};

const TILE_COLUMNS: [&str; 5] = ["macro_tile", "wave_tile", "wave_group", "work_group", "threads"];

pub(crate) fn print(config: &Config, rows: &Rows, columns: Columns) -> Result {
    let all = Columns { all_parameters: true, ..columns };
    let mut selection = Selection::new(config, rows, |group| names(group.candidates(), all))?;
    if rows.format == RowFormat::Text {
        return print_tables(selection, rows, columns);
    }
    let mut writer = RowWriter::new(cli_common::stdout(), rows.format);
    let total = selection.room.min(config.candidate_count()).try_into().unwrap_or(u64::MAX);
    let progress = Progress::beside_output("Listing");
    let header: IndexSet<String> =
        selection.groups.iter().flat_map(|group| names(group.candidates(), columns)).collect();
    if rows.format == RowFormat::Csv {
        let tile = TILE_COLUMNS.iter().filter(|_| columns.tiles).copied();
        writer.csv([["problem", "group", "index"]
            .into_iter()
            .chain(header.iter().map(String::as_str))
            .chain(tile)])?;
    }
    let mut done = 0_u64;
    for group in selection.groups {
        let mut walk = group.candidates().matching(&selection.conditions);
        selection.skip = walk.skip_ahead(selection.skip);
        if rows.format == RowFormat::Csv {
            let in_room = walk.take_while(|_| {
                selection.room.checked_sub(1).map(|left| selection.room = left).is_some()
            });
            writer.csv(in_room.map(|candidate| csv_record(group, &candidate, &header, columns)))?;
            continue;
        }
        let mut json = JsonRows::new(group, columns)?;
        while let Some(candidate) = walk.next_ref().filter(|_| selection.room > 0) {
            writer.json(json.of(candidate)?)?;
            (selection.room, done) = (selection.room - 1, done + 1);
            if done.is_multiple_of(1 << 16) {
                progress.update(done, total);
            }
        }
    }
    Ok(writer.finish()?)
}

fn print_tables(mut selection: Selection<'_>, rows: &Rows, columns: Columns) -> Result {
    let (mut page, mut shown, mut has_more) = (Page::new(), 0, false);
    for group in selection.groups {
        let mut walk = group.candidates().matching(&selection.conditions);
        selection.skip = walk.skip_ahead(selection.skip);
        let taken: Vec<_> =
            walk.by_ref().take((selection.room - shown).try_into().unwrap_or(usize::MAX)).collect();
        shown += taken.len() as u128;
        has_more |= walk.next().is_some();
        if !taken.is_empty() {
            page.heading(selection::title(group)).table(table(group.candidates(), &taken, columns));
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
    let tile = TILE_COLUMNS.iter().filter(|_| columns.tiles).copied();
    let mut table =
        Table::new(["index"].into_iter().chain(names.iter().map(String::as_str)).chain(tile))
            .right_aligned(&[0]);
    for candidate in candidates {
        table.row(
            [candidate.index().to_string()].into_iter().chain(cells(candidate, &names, columns)),
        );
    }
    table
}

fn names(space: &CandidateSpace, columns: Columns) -> Vec<String> {
    let is_ever_set = |parameter: &Parameter| {
        space.base_value(parameter.name()).is_some() || space.varying().contains(&parameter)
    };
    match columns.all_parameters {
        true => space
            .all_parameters()
            .into_iter()
            .filter(is_ever_set)
            .map(|parameter| parameter.to_string())
            .collect(),
        false => space.varying().into_iter().map(Parameter::to_string).collect(),
    }
}

fn csv_record(
    group: &Group,
    candidate: &Candidate<'_>,
    header: &IndexSet<String>,
    columns: Columns,
) -> Vec<String> {
    let position = [group.problem() as u128, group.index() as u128, candidate.index()];
    position.iter().map(u128::to_string).chain(cells(candidate, header, columns)).collect()
}

fn cells<'n>(
    candidate: &Candidate<'_>,
    names: impl IntoIterator<Item = &'n String>,
    columns: Columns,
) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut cells: Vec<String> =
        names.into_iter().map(|name| candidate.get(name).map(text).unwrap_or_default()).collect();
    if columns.tiles {
        cells.extend(candidate.tile().map(tile_cells).unwrap_or_default());
    }
    cells
}

fn tile_cells(tile: Tile) -> [String; 5] {
    let sides = |sides: Option<[u64; 2]>| joined(sides.into_iter().flatten(), "x");
    [
        sides(Some(tile.macro_tile)),
        sides(tile.wave_tile),
        sides(tile.wave_group),
        joined(tile.work_group, "x"),
        tile.threads.to_string(),
    ]
}

/// JSON rows put together from pieces that are serialized once, since there may be billions.
struct JsonRows {
    row: Vec<u8>,
    /// The length of the part that every row of the group starts with.
    opening: usize,
    /// `"Name":value,` by the setting's id.
    settings: Vec<Vec<u8>>,
    /// With `--all-parameters`: each parameter, and its piece where a candidate does not set it.
    all: Option<Vec<(Parameter, Vec<u8>)>>,
    tiles: bool,
}

impl JsonRows {
    fn new(group: &Group, columns: Columns) -> io::Result<Self> {
        let space = group.candidates();
        let piece = |parameter: &Parameter, value: &Value| -> io::Result<Vec<u8>> {
            Ok(format!("{}:{},", serde_json::to_string(parameter)?, serde_json::to_string(value)?)
                .into_bytes())
        };
        let with_base = |parameter: Parameter| {
            let base = space
                .base_value(parameter.name())
                .map(|value| piece(&parameter, value))
                .transpose()?;
            Ok((parameter, base.unwrap_or_default()))
        };
        let row = format!(r#"{{"problem":{},"group":{},"index":"#, group.problem(), group.index())
            .into_bytes();
        Ok(Self {
            opening: row.len(),
            row,
            settings: space
                .settings()
                .iter()
                .map(|setting| piece(setting.parameter(), setting.value()))
                .collect::<io::Result<_>>()?,
            all: columns
                .all_parameters
                .then(|| {
                    space.all_parameters().into_iter().map(with_base).collect::<io::Result<_>>()
                })
                .transpose()?,
            tiles: columns.tiles,
        })
    }

    fn of(&mut self, candidate: &Candidate<'_>) -> io::Result<&[u8]> {
        let row = &mut self.row;
        row.truncate(self.opening);
        row.extend_from_slice(itoa::Buffer::new().format(candidate.index()).as_bytes());
        row.extend_from_slice(br#","parameters":{"#);
        match &self.all {
            None => candidate
                .settings()
                .iter()
                .for_each(|setting| row.extend_from_slice(&self.settings[setting.id()])),
            Some(all) => {
                for (parameter, base) in all {
                    let own = candidate
                        .settings()
                        .iter()
                        .find(|setting| setting.parameter() == parameter);
                    row.extend_from_slice(own.map_or(base, |setting| &self.settings[setting.id()]));
                }
            }
        }
        row.pop_if(|last| *last == b',');
        row.push(b'}');
        if self.tiles {
            write!(row, r#","tile":{}"#, serde_json::to_string(&candidate.tile())?)?;
        }
        row.push(b'}');
        Ok(row)
    }
}
