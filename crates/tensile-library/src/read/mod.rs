//! From text to a [`Logic`], one solution and one row at a time.

mod header;
mod parts;
mod table;

use std::sync::Arc;

use gfxspec_diagnostics::{Checked, Diagnostics, Source};
use yamldoc::rules::LOOKALIKE_CHARACTER;
use yamldoc::{Stream, Value};

use crate::model::{Places, WITH_TABLE, WITHOUT_TABLE};
use crate::{Logic, Options, check};
pub(crate) use header::is_lite;
use parts::Parts;
pub(crate) use table::solution_at;

/// What a file says of itself before its solutions. Each is `None` until it has been read.
pub(crate) struct Start<'a> {
    pub(crate) architecture: Option<&'a str>,
    pub(crate) problem_keys: Option<&'a Value>,
}

/// `None` as soon as `is_wanted` says no, which spares the reading of the rest.
pub(crate) fn logic_if(
    source: &Source,
    options: &Options,
    is_wanted: &dyn Fn(&Start<'_>) -> bool,
) -> Option<Checked<Logic>> {
    let mut stream = Stream::new(source);
    let mut found = Diagnostics::new();
    let parts = parts::read(&mut stream, source, options, is_wanted, &mut found)?;
    let mut logic = assemble(source, parts, &mut found);
    let mut found = stream.finish(found);
    if found.has_errors() {
        logic = None;
    }
    if options.only_structure || options.only_count_solutions {
        // A character that only looks like a space is the cause of the error that it comes with.
        let is_broken = logic.is_none();
        found.retain(|finding| {
            finding.is_error() || (is_broken && finding.rule() == &LOOKALIKE_CHARACTER)
        });
    } else if let Some(logic) = &logic {
        check::all(logic, &mut found);
    }
    Some(Checked::new(logic, found))
}

fn assemble(source: &Source, mut parts: Parts, out: &mut Diagnostics) -> Option<Logic> {
    let header = header::read(source, &parts, out)?;
    let library = header.library.as_str();
    let (table, index_order) = parts.take_table();
    // Of an unknown type, only the file can say whether it has one.
    let has_table = WITH_TABLE.contains(&library)
        || (!WITHOUT_TABLE.contains(&library) && table.as_ref().is_some_and(|one| one.is_list));
    let mut places = Places {
        architecture: parts.place_of("ArchitectureName"),
        devices: parts.place_of("DeviceNames"),
        library: parts.place_of("LibraryType"),
        solutions: parts.solutions_place.clone().unwrap_or_default(),
        anchors: parts.names.anchors,
        aliases: parts.names.aliases,
        ..Places::default()
    };

    let mut rows = Vec::new();
    if has_table {
        let Some(table) = table else {
            table::report_absence(source, library, out);
            return None;
        };
        places.table = table.place.clone();
        rows = table.into_rows(source, &header, index_order, parts.solution_count, out);
    }
    let mut solutions = parts.solutions;
    let defaults = parts.defaults.map(Arc::new);
    for solution in &mut solutions {
        solution.defaults.clone_from(&defaults);
    }
    Some(Logic {
        source: source.clone(),
        header,
        solution_count: parts.solution_count,
        solutions,
        defaults,
        rows,
        has_table,
        places,
    })
}
