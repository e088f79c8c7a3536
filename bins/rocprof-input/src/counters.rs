//! `counters`: what a GPU can count.

use gfxspec_cli::{Page, Result, Table};
use gfxspec_words::{counted, joined};
use hwcounters::{Counter, CounterKind, Processor, Usage};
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
}

pub(crate) fn run(arguments: &Counters) -> Result {
    let options = arguments.install.options(&gfxspec_settings::discover()?)?;
    let definitions = options.counters();
    let pattern = arguments.pattern.as_deref().unwrap_or_default();
    let pattern = RegexBuilder::new(pattern).case_insensitive(true).build()?;

    let mut rows = Vec::new();
    for table in tables(&definitions, &arguments.arch)? {
        for name in table.names() {
            if pattern.is_match(name)
                && let Some(counter) = table.get(name)
            {
                rows.push(Row {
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
        page.table(table);
    }
    if rows.is_empty() {
        page.line("No counter matches.");
    }
    page
}
