//! Reading a job's `extra_counters` file as rocprofv3's library does, which forgives little.

use std::sync::Arc;

use gfxspec_diagnostics::{Diagnostics, Severity, Source};
use gfxspec_words::joined;
use indexmap::IndexSet;
use yamldoc::{Dialect, Loader, Node};

use crate::rules::BAD_EXTRA_COUNTERS;
use crate::{CounterTable, Definitions, expression, read};

/// Looking for near names is costly, and past this many findings they would not be read anyway.
const MOST_REMARKS: usize = 50;

impl Definitions {
    /// Adds the counters of an `extra_counters` file, and reports what the library would throw on.
    ///
    /// Unlike [`Definitions::add`], and like the library, it leaves out a file of an older layout.
    pub fn add_extra(&mut self, source: &Source) -> Diagnostics {
        let checked = Loader::new(source, Dialect::Yq).read(|root, out| self.read_extra(root, out));
        let (_, found) = checked.into_parts();
        found
    }

    fn read_extra(&mut self, root: Node<'_>, out: &mut Diagnostics) -> Option<()> {
        let Some(counters) = read::counter_list(root) else {
            let message = "this file has no `rocprofiler-sdk: counters:`, so rocprofv3 leaves it out, and drops its counters";
            let help = "list the counters there, each with `name`, `description` and `definitions`";
            out.report(&BAD_EXTRA_COUNTERS, root, message)
                .set_severity(Severity::Warning)
                .set_help(help);
            return None;
        };
        let counters = counters.expect_list("`counters`", out)?;
        let without_file = self.clone();
        // An expression may name a counter that stands further down.
        for counter in counters.iter() {
            read::listed_counter(counter, Arc::make_mut(&mut self.added));
        }
        for counter in counters.iter() {
            let Some(name) = counter.get("name") else { continue };
            check_description(counter, name, out);
            let Some(definitions) = counter.get("definitions") else { continue };
            for definition in definitions.items() {
                let tables = self.tables_of(definition, &without_file);
                check_expression(definition, &tables, out);
            }
        }
        Some(())
    }

    /// The tables of a definition's architectures. Of a GPU that only this file speaks of, the
    /// ordinary counters are not known, so it is left out.
    fn tables_of(&self, definition: Node<'_>, without_file: &Self) -> Vec<CounterTable<'_>> {
        let mut tables = Vec::new();
        let Some(architectures) = definition.get("architectures") else { return tables };
        for architecture in architectures.items().filter_map(Node::text) {
            if let Ok(processor) = architecture.parse()
                && without_file.table(processor).is_some()
            {
                tables.extend(self.table(processor));
            }
        }
        tables
    }
}

fn check_description(counter: Node<'_>, name: Node<'_>, out: &mut Diagnostics) {
    if counter.get("description").is_some() {
        return;
    }
    let message = format!(
        "the counter `{}` has no `description`, so rocprofv3 throws while it loads its counters",
        name.text().unwrap_or_default()
    );
    out.report(&BAD_EXTRA_COUNTERS, name, message).set_help("add `description:`, with any text");
}

fn check_expression(definition: Node<'_>, tables: &[CounterTable<'_>], out: &mut Diagnostics) {
    let Some(node) = definition.get("expression") else { return };
    let operands = expression::operands(node.text().unwrap_or_default());
    let mut names = IndexSet::new();
    for operand in &operands {
        names.insert(operand.split('@').next().unwrap_or_default());
    }
    for name in names {
        let lacking: Vec<CounterTable<'_>> =
            tables.iter().copied().filter(|table| !table.contains(name)).collect();
        let Some(first) = lacking.first() else { continue };
        let processors = joined(lacking.iter().map(|table| table.processor()), ", ");
        let message = format!(
            "`{name}` is no counter or constant of {processors}, so rocprofv3 throws while it loads its counters"
        );
        let mut help = "if your ROCm is newer, pass its definitions with --counter-defs".to_owned();
        if out.len() < MOST_REMARKS
            && let Some(remark) = first.remark_on(name)
        {
            help = remark;
        }
        out.report(&BAD_EXTRA_COUNTERS, node, message).set_help(help);
    }
}
