//! `counters`: what a GPU can count.

use std::collections::BTreeSet;

use gfxspec_cli::{Page, Result, Table};
use gfxspec_words::{counted, joined};
use hwcounters::{Counter, CounterKind, Processor, Query, Usage, about_block};
use regex::RegexBuilder;
use serde::Serialize;

use crate::args::Counters;
use crate::input::tables;

#[derive(Serialize)]
struct Row<'a> {
    processor: Processor,
    #[serde(flatten)]
    counter: Counter<'a>,
    blocks: Vec<Usage<'a>>,
    #[serde(flatten)]
    defined: Option<Defined<'a>>,
}

/// What `--counter-defs` says of a counter.
#[derive(Serialize)]
struct Defined<'a> {
    description: Option<&'a str>,
    formula: Option<&'a str>,
}

pub(crate) fn run(arguments: &Counters) -> Result {
    let options = arguments.install.options(&gfxspec_settings::discover()?)?;
    let definitions = options.counters();
    let pattern = arguments.pattern.as_deref().unwrap_or_default();
    let pattern = RegexBuilder::new(pattern).case_insensitive(true).build()?;
    let query = Query::new(&arguments.search.join(" "));
    let has_file = !arguments.install.counter_defs.is_empty();

    let mut rows = Vec::new();
    for table in tables(&definitions, &arguments.arch)? {
        for name in table.names() {
            if pattern.is_match(name)
                && let Some(counter) = table.get(name)
                && query.matches(&counter)
            {
                let defined =
                    Defined { description: counter.description, formula: counter.formula };
                rows.push(Row {
                    defined: if has_file { Some(defined) } else { None },
                    processor: table.processor(),
                    counter,
                    blocks: table.usage([name]),
                });
            }
        }
    }
    gfxspec_cli::print_rows(arguments.format, &rows, || page(&rows))
}

fn page(rows: &[Row<'_>]) -> Page {
    let mut page = Page::new();
    for rows in rows.chunk_by(|a, b| a.processor == b.processor) {
        let mut table = Table::new(["counter", "kind", "slots", "needs"]);
        for Row { counter, blocks, .. } in rows {
            // A basic counter needs only itself.
            let needs = match counter.kind {
                CounterKind::Derived => joined(&counter.needs, " "),
                _ => String::new(),
            };
            table.row([counter.name, counter.kind.name(), &joined(blocks, ", "), &needs]);
        }
        page.heading(format!("{}: {}", rows[0].processor, counted(rows.len(), "counter")));
        page.table(table).gap().table(blocks(rows));
        add_descriptions(&mut page, rows);
    }
    if rows.is_empty() {
        page.line("No counter matches.");
    }
    page
}

fn blocks(rows: &[Row<'_>]) -> Table {
    let names: BTreeSet<&str> =
        rows.iter().flat_map(|row| &row.blocks).map(|one| one.block).collect();
    let mut table = Table::new(["block", "what it is"]);
    for name in names {
        if let Some(about) = about_block(name) {
            table.row([name, about]);
        }
    }
    table
}

fn add_descriptions(page: &mut Page, rows: &[Row<'_>]) {
    for Row { counter, .. } in rows {
        if counter.description.is_none() && counter.formula.is_none() {
            continue;
        }
        match counter.formula {
            Some(formula) => page.gap().line(format!("{} = {formula}", counter.name)),
            None => page.gap().line(counter.name),
        };
        if let Some(description) = counter.description {
            page.line(format!("  {}", joined(description.split_whitespace(), " ")));
        }
    }
}
