//! Reading a file of counter definitions, as a ROCm install has one.

use std::collections::BTreeMap;
use std::sync::Arc;

use gfxspec_diagnostics::{Diagnostics, Source};
use hwtarget::Processor;
use indexmap::IndexMap;
use yamldoc::{Dialect, Loader, Map, Node};

use crate::expression::operands;

/// The counters that files define for one processor, by name.
pub(crate) type Added = IndexMap<String, Defined>;

/// One counter of a file.
#[derive(Clone, Debug)]
pub(crate) struct Defined {
    pub(crate) definition: Definition,
    pub(crate) description: Option<Arc<str>>,
    pub(crate) formula: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    Basic {
        block: String,
        event: i64,
    },
    /// The operands of its expression, with `@MODE` on those that are accumulated.
    Derived(Vec<String>),
}

/// Adds the counters of `source` to `all`.
pub(crate) fn definitions(source: &Source, all: &mut BTreeMap<Processor, Added>) -> Diagnostics {
    let checked = Loader::new(source, Dialect::Yq).read(|root, out| read_file(root, all, out));
    let (_, found) = checked.into_parts();
    found
}

fn read_file(
    root: Node<'_>,
    all: &mut BTreeMap<Processor, Added>,
    out: &mut Diagnostics,
) -> Option<()> {
    let top = root.expect_map("a file of counter definitions", out)?;
    if let Some(counters) = counter_list(root) {
        for counter in counters.expect_list("`counters`", out)?.iter() {
            listed_counter(counter, all);
        }
    } else if top.iter().any(|counter| counter.value().get("architectures").is_some()) {
        read_older_layout(top, all);
    } else {
        let message =
            "this file defines no counters: it has no `rocprofiler-sdk: {counters: [...]}`";
        out.report(&yamldoc::rules::MISSING_KEY, root, message)
            .set_help("a ROCm install has its definitions in share/rocprofiler-sdk/config.yaml, or before 7.13 in counter_defs.yaml there");
    }
    Some(())
}

/// Where today's layout has its counters.
pub(crate) fn counter_list(root: Node<'_>) -> Option<Node<'_>> {
    root.get("rocprofiler-sdk")?.get("counters")
}

/// Adds one item of that list to `all`.
pub(crate) fn listed_counter(counter: Node<'_>, all: &mut BTreeMap<Processor, Added>) {
    let Some(name) = counter.get("name").and_then(Node::text) else { return };
    let Some(definitions) = counter.get("definitions") else { return };
    for node in definitions.items() {
        let Some(architectures) = node.get("architectures") else { continue };
        let definition = Defined::of(counter, node);
        for architecture in architectures.items().filter_map(Node::text) {
            define(architecture, name, &definition, all);
        }
    }
}

/// In the older layout each counter is a top-level key, and architectures are joined by `/`.
fn read_older_layout(top: Map<'_>, all: &mut BTreeMap<Processor, Added>) {
    for counter in top.iter() {
        let Some(architectures) = counter.value().get("architectures") else { continue };
        for entry in architectures.entries() {
            let definition = Defined::of(counter.value(), entry.value());
            for architecture in entry.name().split('/') {
                define(architecture, counter.name(), &definition, all);
            }
        }
    }
}

fn define(
    architecture: &str,
    name: &str,
    definition: &Defined,
    all: &mut BTreeMap<Processor, Added>,
) {
    // Upstream looks a GPU up by its exact name, so `gfx9` and the like define nothing.
    if let Ok(processor) = architecture.parse() {
        all.entry(processor).or_default().insert(name.to_owned(), definition.clone());
    }
}

impl Defined {
    /// `node` is one of the counter's definitions.
    fn of(counter: Node<'_>, node: Node<'_>) -> Self {
        let text = |node: Node<'_>, key| node.get(key)?.text().map(|text| Arc::from(text.trim()));
        Self {
            definition: Definition::of(node),
            description: text(counter, "description"),
            formula: text(node, "expression"),
        }
    }
}

impl Definition {
    fn of(node: Node<'_>) -> Self {
        if let Some(block) = node.get("block").and_then(Node::text)
            && let Some(event) = node.get("event").and_then(Node::as_int)
            && let Ok(event) = i64::try_from(event)
        {
            return Self::Basic { block: block.to_owned(), event };
        }
        let expression = node.get("expression").and_then(Node::text).unwrap_or_default();
        Self::Derived(operands(expression))
    }
}
