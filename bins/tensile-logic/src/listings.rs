//! `sizes` and `solutions`.

use gfxspec_cli::{Page, Result, RowFormat, Table};
use gfxspec_words::{grouped, joined};
use indexmap::IndexMap;
use serde::Serialize;
use tensile_library::{Logic, Options, ParameterTable, Value};

use crate::args::Tree;
use crate::output::{InFile, Rows};
use crate::{input, text};

#[derive(Serialize)]
struct SizeRow {
    size: Vec<i64>,
    leading: Vec<i64>,
    solution: usize,
    name: Option<String>,
    efficiency: f64,
}

#[derive(Serialize)]
struct SolutionRow {
    solution: usize,
    name: Option<String>,
    macro_tile: Option<[i128; 2]>,
    depth_u: Option<Value>,
    matrix_instruction: Option<Value>,
    sizes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<IndexMap<String, Value>>,
}

pub(crate) fn sizes(tree: &Tree) -> Result {
    list(tree, size_rows, add_sizes)
}

pub(crate) fn solutions(tree: &Tree, with_parameters: bool) -> Result {
    list(tree, |logic| solution_rows(logic, with_parameters), add_solutions)
}

/// Each file's rows are printed as they come.
fn list<R: Serialize + Send>(
    tree: &Tree,
    rows_of: impl Fn(&Logic) -> Vec<R> + Sync,
    add_to_page: fn(&mut Page, &[R]),
) -> Result {
    let digest =
        |_: &_, logic: &Logic| (logic.source().path().display().to_string(), rows_of(logic));
    if tree.format == RowFormat::Text {
        let mut separator = "";
        let faults = input::for_each_file(tree, &Options::QUERY, digest, |(path, rows)| {
            let mut page = Page::new();
            add_to_page(page.heading(path), &rows);
            gfxspec_cli::print(std::mem::replace(&mut separator, "\n"))?;
            gfxspec_cli::print_page(&page)
        })?;
        return faults.conclude();
    }
    let mut output = Rows::new(tree.format);
    let faults = input::for_each_file(tree, &Options::QUERY, digest, |(path, rows)| {
        output.add(rows.iter().map(|row| InFile { path: &path, row }))
    })?;
    output.finish()?;
    faults.conclude()
}

fn size_rows(logic: &Logic) -> Vec<SizeRow> {
    let mut rows = Vec::new();
    for row in logic.rows() {
        rows.push(SizeRow {
            size: row.size().to_vec(),
            leading: row.leading().to_vec(),
            solution: row.solution(),
            name: logic.name_for(row).map(str::to_owned),
            efficiency: row.efficiency(),
        });
    }
    rows
}

fn add_sizes(page: &mut Page, rows: &[SizeRow]) {
    if rows.is_empty() {
        page.line("No sizes.");
        return;
    }
    let mut table = Table::new(["size", "efficiency", "solution", ""]).right_aligned(&[1, 2]);
    for row in rows {
        table.row([
            text::size_or_range(&row.size),
            text::figure(row.efficiency),
            row.solution.to_string(),
            text::name(row.name.as_deref()),
        ]);
    }
    page.table(table);
}

fn solution_rows(logic: &Logic, with_parameters: bool) -> Vec<SolutionRow> {
    let table = ParameterTable::new(logic.header().tensile);
    let mut rows = Vec::new();
    for (solution, sizes) in logic.solutions().iter().zip(logic.rows_per_solution()) {
        let mut parameters = None;
        if with_parameters {
            let all = table.of(solution).into_iter();
            parameters =
                Some(all.map(|(name, value)| (name.to_owned(), value.into_owned())).collect());
        }
        rows.push(SolutionRow {
            solution: rows.len(),
            name: solution.name().map(str::to_owned),
            macro_tile: solution.macro_tile(),
            depth_u: solution.get("DepthU").cloned(),
            matrix_instruction: solution.matrix_instruction(),
            sizes,
            parameters,
        });
    }
    rows
}

fn add_solutions(page: &mut Page, rows: &[SolutionRow]) {
    let Some(first) = rows.first() else {
        page.line("No solutions.");
        return;
    };
    let header = ["solution", "sizes", "macro tile", "DepthU", "MatrixInstruction", "name"];
    let mut table = Table::new(header).right_aligned(&[0, 1, 3]);
    for row in rows {
        table.row([
            row.solution.to_string(),
            grouped(row.sizes),
            row.macro_tile.map(|sides| joined(sides, "x")).unwrap_or_default(),
            row.depth_u.as_ref().map(Value::to_string).unwrap_or_default(),
            row.matrix_instruction.as_ref().map(Value::to_string).unwrap_or_default(),
            text::name(row.name.as_deref()),
        ]);
    }
    page.table(table);
    if let Some(parameters) = &first.parameters {
        add_parameters(page, parameters, rows);
    }
}

/// What all have in common is said once.
fn add_parameters(page: &mut Page, first: &IndexMap<String, Value>, rows: &[SolutionRow]) {
    let mut shared = first.clone();
    for parameters in rows.iter().filter_map(|row| row.parameters.as_ref()) {
        shared.retain(|name, value| parameters.get(name).is_some_and(|own| own.python_eq(value)));
    }
    let mut table = Table::of_fields();
    table.field("all", joined(shared.iter().map(|(name, value)| format!("{name}: {value}")), ", "));
    for row in rows {
        let own = row.parameters.iter().flatten().filter(|(name, _)| !shared.contains_key(*name));
        let own = joined(own.map(|(name, value)| format!("{name}: {value}")), ", ");
        if !own.is_empty() {
            table.field(&row.solution.to_string(), own);
        }
    }
    page.gap().table(table);
}
