//! `counters`: what a GPU can count.

use std::collections::BTreeSet;

use cli_common::{Failure, Page, Result};
use diagnostics::words::{counted, joined};
use hwcounters::{Counter, CounterKind, Definitions, Table, Usage};
use hwtarget::{Processor, Target};
use regex::RegexBuilder;
use serde::Serialize;

use crate::args::Counters;

#[derive(Serialize)]
struct Row<'a> {
    processor: Processor,
    #[serde(flatten)]
    counter: Counter<'a>,
    blocks: Vec<Usage<'a>>,
}

pub(crate) fn run(arguments: &Counters) -> Result {
    let definitions = arguments.counter_defs.load()?;
    let pattern = RegexBuilder::new(arguments.pattern.as_deref().unwrap_or_default())
        .case_insensitive(true)
        .build()?;
    let mut rows = Vec::new();
    for table in tables(&definitions, &arguments.arch)? {
        let counters =
            table.names().filter(|name| pattern.is_match(name)).filter_map(|name| table.get(name));
        rows.extend(counters.map(|counter| Row {
            processor: table.processor(),
            blocks: table.usage([counter.name]),
            counter,
        }));
    }
    cli_common::print_rows(arguments.format, &rows, || page(&rows))
}

/// The tables of the processors that `targets` stand for.
///
/// A family may hold a processor without data beside others; that one is left out, with a warning.
pub(crate) fn tables<'a>(
    definitions: &'a Definitions,
    targets: &[Target],
) -> Result<Vec<Table<'a>>> {
    let mut processors = BTreeSet::new();
    for target in targets {
        let (known, unknown): (Vec<_>, Vec<_>) = target
            .processors()
            .into_iter()
            .partition(|&processor| definitions.table(processor).is_some());
        let lack = format!("there is no counter data for {}", joined(&unknown, ", "));
        if known.is_empty() {
            return Err(Failure::usage(format!(
                "{lack}; pass your ROCm's definitions with --counter-defs"
            )));
        } else if !unknown.is_empty() {
            cli_common::warn(&format!("{lack}, so that part of {target} is left out"));
        }
        processors.extend(known);
    }
    Ok(processors.into_iter().filter_map(|processor| definitions.table(processor)).collect())
}

fn page(rows: &[Row<'_>]) -> Page {
    let mut page = Page::new();
    for rows in rows.chunk_by(|a, b| a.processor == b.processor) {
        let mut table = cli_common::Table::new(["counter", "kind", "slots", "needs"]);
        for Row { counter, blocks, .. } in rows {
            let needs = counter.needs.iter().filter(|_| counter.kind == CounterKind::Derived);
            table.row([
                counter.name,
                counter.kind.name(),
                &joined(blocks, ", "),
                &joined(needs, " "),
            ]);
        }
        page.heading(format!("{}: {}", rows[0].processor, counted(rows.len(), "counter")))
            .table(table);
    }
    if rows.is_empty() {
        page.line("No counter matches.");
    }
    page
}
