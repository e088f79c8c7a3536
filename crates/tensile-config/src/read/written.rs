//! A group as it is written, and the plan that reading it gives.

use gfxspec_diagnostics::Diagnostics;
use yamldoc::{Entry, Map, Node};

use crate::{CandidateSpace, GroupId, SizeSpace, Stage};

#[derive(Clone, Copy)]
pub(super) struct WrittenGroup<'a> {
    pub(super) id: GroupId,
    /// `None` for the empty group of a problem that lists none.
    pub(super) sections: Option<Map<'a>>,
    /// What to point at for the group as a whole.
    pub(super) place: Node<'a>,
    pub(super) sizes: SizesAt<'a>,
}

/// Where a group's final sizes are written.
#[derive(Clone, Copy)]
pub(super) enum SizesAt<'a> {
    /// Under its `BenchmarkFinalParameters`, as usual.
    Group,
    /// At the root of the second file of the two-file format.
    SecondFile(Node<'a>),
    /// The config has the two-file format, but there is no second file to read.
    Nowhere,
}

/// What either kind of plan gives.
pub(super) struct Planned {
    pub(super) candidates: CandidateSpace,
    pub(super) sizes: SizeSpace,
    pub(super) stages: Vec<Stage>,
}

impl<'a> WrittenGroup<'a> {
    pub(super) fn entry(self, name: &str) -> Option<Entry<'a>> {
        self.sections?.entry(name)
    }

    /// A section's value, unless it is absent or null.
    pub(super) fn section(self, name: &str) -> Option<Node<'a>> {
        let value = self.entry(name)?.value();
        if value.is_null() { None } else { Some(value) }
    }

    /// Whether a section is there, and not empty.
    pub(super) fn has_filled(self, name: &str) -> bool {
        self.section(name).is_some_and(Node::is_truthy)
    }

    /// What to point at for a section: its key, or the group if it has no such section.
    pub(super) fn place_of(self, name: &str) -> Node<'a> {
        self.entry(name).map_or(self.place, Entry::key)
    }

    /// The items of a section that is a list of mappings.
    pub(super) fn items(self, name: &str, out: &mut Diagnostics) -> Vec<Map<'a>> {
        let Some(section) = self.section(name) else { return Vec::new() };
        let Some(list) = section.expect_list(&format!("`{name}`"), out) else { return Vec::new() };
        let what = format!("an item of `{name}`");
        list.iter().filter_map(|item| item.expect_map(&what, out)).collect()
    }
}
