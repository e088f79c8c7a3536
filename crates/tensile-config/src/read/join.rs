//! `JoinParameters`: how many permutations a multi-step plan keeps.

use std::collections::HashSet;

use gfxspec_diagnostics::Spanned;
use yamldoc::{Node, Value};

use super::Reader;
use super::sections::Sections;
use super::written::WrittenGroup;
use crate::rules;

/// A join keeps the best permutation for each combination of its names' values.
pub(super) struct Join {
    /// Empty if there is no join.
    pub(super) names: Vec<String>,
    /// How many combinations there are. With none, upstream keeps every permutation.
    pub(super) combinations: u128,
}

impl Reader<'_> {
    pub(super) fn join(&mut self, written: WrittenGroup<'_>, sections: &Sections<'_>) -> Join {
        let mut join = Join { names: Vec::new(), combinations: 1 };
        for node in self.items_of(written.section("JoinParameters"), "JoinParameters") {
            join.names.push(node.to_string());
            match self.value_count(node.as_str().unwrap_or_default(), sections) {
                Some(count) => join.combinations = join.combinations.saturating_mul(count),
                None => self.report_bad_join(node, sections, written),
            }
        }
        if join.combinations == u128::MAX {
            self.report_too_many("permutations", written.place);
        }
        join
    }

    /// How many values a name has among the permutations. `None` if upstream cannot join on it.
    fn value_count(&self, name: &str, sections: &Sections<'_>) -> Option<u128> {
        if sections.constants.contains_key(name) {
            return Some(1);
        }
        // A name that is forked twice multiplies the permutations twice.
        let mut count: Option<u128> = None;
        for axis in sections.fork.axes() {
            if axis.parameter().name() == name {
                count = Some(count.unwrap_or(1).saturating_mul(axis.len()));
            }
        }
        if count.is_none() && name == "MacroTile" {
            return Some(self.macro_tile_count(sections));
        }
        count
    }

    fn macro_tile_count(&self, sections: &Sections<'_>) -> u128 {
        let thread_tiles = self.distinct_sides("ThreadTile", sections);
        let mut macro_tiles = HashSet::new();
        for [threads_m, threads_n] in self.distinct_sides("WorkGroup", sections) {
            for &[tile_m, tile_n] in &thread_tiles {
                let macro_m = threads_m.saturating_mul(tile_m);
                let macro_n = threads_n.saturating_mul(tile_n);
                macro_tiles.insert([macro_m, macro_n]);
            }
        }
        macro_tiles.len() as u128
    }

    /// The first two numbers of each value of a parameter.
    fn distinct_sides(&self, name: &str, sections: &Sections<'_>) -> HashSet<[i128; 2]> {
        self.values_in_force(name, sections).into_iter().filter_map(sides).collect()
    }

    /// Upstream looks among the constants, and then through the sections from the last to the first.
    fn values_in_force<'s>(&'s self, name: &str, sections: &'s Sections<'_>) -> Vec<&'s Value> {
        let last_first =
            [&sections.after_join, &sections.after_fork, &sections.fork, &sections.common];
        let listed = last_first.into_iter().flat_map(|section| section.axes());
        for axis in sections.constants.values().chain(listed) {
            if axis.parameter().name() == name {
                return axis.values().iter().map(Spanned::value).collect();
            }
        }
        match self.table.parameters.default_of(name) {
            Some(default) if sections.has_defaults => vec![default],
            _ => Vec::new(),
        }
    }

    fn report_bad_join(
        &mut self,
        node: Node<'_>,
        sections: &Sections<'_>,
        written: WrittenGroup<'_>,
    ) {
        let name = node.as_str().unwrap_or_default();
        // A name whose own entry was refused has had its error.
        if let Some(fork) = written.section("ForkParameters")
            && fork.items().any(|item| item.get(name).is_some())
        {
            return;
        }
        let forked = sections.fork.axes().map(|axis| axis.parameter().name());
        let message = format!("`JoinParameters` names `{node}`, which is not forked");
        self.out
            .report(&rules::BAD_JOIN, node, message)
            .suggest(name, forked.chain(["MacroTile"]))
            .or_help("join on `MacroTile`, or on a name under `ForkParameters`");
    }
}

fn sides(value: &Value) -> Option<[i128; 2]> {
    let [along_m, along_n, ..] = value.as_list()? else { return None };
    Some([along_m.python_int()?, along_n.python_int()?])
}
