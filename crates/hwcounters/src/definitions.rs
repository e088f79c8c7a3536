//! The built-in counters, and those that a user's file adds.

use std::collections::BTreeMap;

use diagnostics::{Diagnostics, Source};
use hwtarget::Processor;
use indexmap::IndexMap;
use yamldoc::{Dialect, Loader, Node};

use crate::Table;
use crate::built_in::DATA;

/// The counters of every processor for which there is data.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    added: BTreeMap<Processor, IndexMap<String, Definition>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    Basic {
        block: String,
        event: i64,
    },
    /// The words of its expression, with `@MODE` on those that are accumulated.
    Derived(Vec<String>),
}

impl Definitions {
    /// The counters of ROCm as of August 2025.
    pub fn built_in() -> Self {
        Self::default()
    }

    /// Adds the counters of a ROCm install's definitions file, or of an `extra_counters` file.
    /// They replace those of the same name.
    ///
    /// Such a file says nothing of slots, so for a processor that only it knows, names can be
    /// checked but fitting cannot.
    pub fn add(&mut self, source: &Source) -> Diagnostics {
        Loader::new(source, Dialect::Yq).read(|root, out| self.read(root, out)).into_parts().1
    }

    /// The counters of a processor, if there is data for it.
    pub fn table(&self, processor: Processor) -> Option<Table<'_>> {
        let built_in = DATA.tables.iter().find(|rows| rows.processors.contains(&processor));
        let added = self.added.get(&processor);
        (built_in.is_some() || added.is_some()).then_some(Table { processor, built_in, added })
    }

    /// The tables of all processors that have one, in ISA order.
    pub fn tables(&self) -> impl Iterator<Item = Table<'_>> {
        Processor::all().filter_map(|processor| self.table(processor))
    }

    fn read(&mut self, root: Node<'_>, out: &mut Diagnostics) -> Option<()> {
        let top = root.expect_map("a file of counter definitions", out)?;
        if let Some(counters) = root.get("rocprofiler-sdk").and_then(|sdk| sdk.get("counters")) {
            for counter in counters.expect_list("`counters`", out)?.iter() {
                let Some(name) = counter.get("name").and_then(Node::text) else { continue };
                for definition in counter.get("definitions").into_iter().flat_map(Node::items) {
                    let architectures =
                        definition.get("architectures").into_iter().flat_map(Node::items);
                    self.define(name, architectures.filter_map(Node::text), definition);
                }
            }
            return Some(());
        }
        // Before 2025 each counter was a top-level key, and its architectures were joined by `/`.
        let older = top
            .iter()
            .filter_map(|counter| Some((counter.name(), counter.value().get("architectures")?)));
        if older.clone().next().is_none() {
            out.report(
                &yamldoc::rules::MISSING_KEY,
                root,
                "this file defines no counters: it has no `rocprofiler-sdk: {counters: [...]}`",
            )
            .set_help("a ROCm install has its definitions under share/rocprofiler-sdk/");
        }
        for (name, architectures) in older {
            architectures
                .entries()
                .for_each(|entry| self.define(name, entry.name().split('/'), entry.value()));
        }
        Some(())
    }

    /// Upstream looks a GPU up by its exact name, so `gfx9` and the like define nothing.
    fn define<'a>(
        &mut self,
        name: &str,
        architectures: impl Iterator<Item = &'a str>,
        node: Node<'_>,
    ) {
        let text = |key| node.get(key).and_then(Node::text);
        let event =
            node.get("event").and_then(Node::as_int).and_then(|event| event.try_into().ok());
        let definition = match text("block").zip(event) {
            Some((block, event)) => Definition::Basic { block: block.to_owned(), event },
            None => Definition::Derived(operands(text("expression").unwrap_or_default())),
        };
        for processor in architectures.filter_map(|name| name.parse().ok()) {
            self.added.entry(processor).or_default().insert(name.to_owned(), definition.clone());
        }
    }
}

/// The words of an expression. Those that are functions or numbers later match no counter.
fn operands(expression: &str) -> Vec<String> {
    let mut words = expression
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let operand = || match words.next()? {
        "accumulate" => match (words.next()?, words.next()?) {
            (counter, "NONE") => Some(counter.to_owned()),
            (counter, mode) => Some(format!("{counter}@{mode}")),
        },
        word => Some(word.to_owned()),
    };
    std::iter::from_fn(operand).collect()
}
