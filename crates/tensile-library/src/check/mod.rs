//! What is wrong with a file that can be read.

mod device_names;
mod folders;

use std::collections::HashMap;
use std::ops::Range;

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Rule};
use gfxspec_words::{grouped, one_of};
use tensile_config::Edition;
use yamldoc::Value;

use crate::model::{WITH_TABLE, WITHOUT_TABLE};
use crate::{Logic, rules};
pub use device_names::{DeviceNames, compare_device_names};

pub(crate) fn all(logic: &Logic, out: &mut Diagnostics) {
    mixed_problem_types(logic, out);
    aliases(logic, out);
    solution_indices(logic, out);
    unused_solutions(logic, out);
    duplicate_sizes(logic, out);
    library_type(logic, out);
    folders::check(logic, out);
}

/// A fault that a script made is everywhere, so it is reported at its first place, with a count.
fn report_first<'o>(
    out: &'o mut Diagnostics,
    rule: &'static Rule,
    logic: &Logic,
    place: &Range<usize>,
    count: usize,
    mut message: String,
) -> &'o mut Diagnostic {
    if count > 1 {
        message += &format!(" (the first of {})", grouped(count));
    }
    out.report(rule, logic.span(place), message)
}

fn mixed_problem_types(logic: &Logic, out: &mut Diagnostics) {
    let tensile = logic.header.tensile;
    let Some(own_name) = logic.header.problem_type_name() else { return };
    if tensile.edition() == Some(Edition::Y2026) {
        return;
    }
    // Solutions share a value that is written alike, so each is named once.
    let mut names: HashMap<*const Value, Option<String>> = HashMap::new();
    let mut others = Vec::new();
    for solution in &logic.solutions {
        let Some(keys @ Value::Map(_)) = solution.get("ProblemType") else { continue };
        let name = names.entry(keys).or_insert_with(|| {
            tensile.problem_type(keys).map(|problem_type| problem_type.name().to_owned())
        });
        if let Some(name) = name
            && name != own_name
            && solution.custom_kernel().is_none()
        {
            others.push((solution, name.clone()));
        }
    }
    let Some((first, name)) = others.first() else { return };
    let message = format!("this solution is for {name}, and the file for {own_name}");
    report_first(out, &rules::MIXED_PROBLEM_TYPE, logic, &first.place, others.len(), message)
        .set_help("move it to the file of its own problem type");
}

fn aliases(logic: &Logic, out: &mut Diagnostics) {
    let aliases = &logic.places.aliases;
    if logic.header.tensile.edition() == Some(Edition::Y2024)
        && let Some(first) = aliases.first()
    {
        let message = "the TensileLite of 2024 cannot load an alias in logic".to_owned();
        report_first(out, &rules::LOGIC_ALIAS, logic, &first.place, aliases.len(), message)
            .set_help("write the value out; `gfxspec resolve` prints the file so");
    }
}

fn solution_indices(logic: &Logic, out: &mut Diagnostics) {
    let mut wrong = Vec::new();
    for (position, solution) in logic.solutions.iter().enumerate() {
        if let Some(index) = solution.own_value("SolutionIndex")
            && let Some(place) = &solution.index_place
            && index.python_int() != Some(position as i128)
        {
            wrong.push((position, index, place));
        }
    }
    let Some(&(position, index, place)) = wrong.first() else { return };
    let message = format!("`SolutionIndex` is {index}, but rows name this solution {position}");
    report_first(out, &rules::SOLUTION_INDEX, logic, place, wrong.len(), message).set_help(
        "see that the rows name the solutions that you mean; `tensile-logic sizes` lists them",
    );
}

fn unused_solutions(logic: &Logic, out: &mut Diagnostics) {
    if logic.rows.is_empty() {
        return;
    }
    let counts = logic.rows_per_solution();
    let Some(first) = counts.iter().position(|&rows| rows == 0) else { return };
    let unused = counts.iter().filter(|&&rows| rows == 0).count();
    let message = format!("no row names solution {first}");
    report_first(
        out,
        &rules::UNUSED_SOLUTION,
        logic,
        &logic.solutions[first].place,
        unused,
        message,
    )
    .set_help("`tensile-logic merge FILE FILE --tidy --in-place` drops such solutions");
}

/// In the other types, rows of one size are alternatives.
fn duplicate_sizes(logic: &Logic, out: &mut Diagnostics) {
    if !matches!(logic.header.library.as_str(), "Equality" | "GridBased") {
        return;
    }
    let mut firsts = HashMap::new();
    let mut repeats = Vec::new();
    for row in &logic.rows {
        let first = *firsts.entry(row.size()).or_insert(row);
        if !std::ptr::eq(first, row) {
            repeats.push((first, row));
        }
    }
    let Some((earlier, row)) = repeats.first() else { return };
    let message = format!("the size {:?} has a row already", row.size());
    report_first(out, &rules::DUPLICATE_SIZE, logic, &row.place, repeats.len(), message)
        .add_related(logic.span(&earlier.place), "the earlier row")
        .set_help("keep the row of the faster solution");
}

fn library_type(logic: &Logic, out: &mut Diagnostics) {
    let library = logic.header.library.as_str();
    let known = [WITH_TABLE.as_slice(), &WITHOUT_TABLE].concat();
    if known.contains(&library) {
        return;
    }
    let message = format!("`{library}` is no known library type");
    out.report(&rules::UNKNOWN_LIBRARY, logic.span(&logic.places.library), message)
        .suggest(library, &known)
        .or_help(format!("write {}", one_of(&known)));
}
