//! One group file while some of its entries are being changed.
//!
//! A change takes a few [steps](super::steps). Each is made in all the entries at once, and the file
//! is then parsed again, so that no step works on stale places and many tests cost no more parses
//! than one. Lists with an item for each test are in the order of [`Draft::tests`].

use gfxspec_diagnostics::{Edit, Source};
use indexmap::IndexSet;
use yamldoc::{Dialect, Document, Entry, Loader, edit};

use super::EditError;
use super::form::Form;
use super::steps::{self, Step};
use super::tagging;
use crate::read::own_entries;
use crate::{Field, Skip, SkipTarget};

pub(super) struct Draft<'a> {
    document: Document,
    prelude: Source,
    group: &'a str,
    tests: IndexSet<&'a str>,
    form: Form,
    /// Such an entry may be left with nothing but its merge.
    has_lost_a_key: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(
        source: &Source,
        prelude: Source,
        group: &'a str,
        tests: IndexSet<&'a str>,
        form: Form,
    ) -> Result<Self, EditError> {
        let document = parse(source, &prelude)?;
        let has_lost_a_key = vec![false; tests.len()];
        Ok(Self { document, prelude, group, tests, form, has_lost_a_key })
    }

    /// The same targets for each test.
    pub(super) fn for_each_test(&self, targets: &[SkipTarget]) -> Vec<Vec<SkipTarget>> {
        vec![targets.to_vec(); self.tests.len()]
    }

    /// Each test's skip as it is now.
    pub(super) fn skips(&self, field: Field) -> Vec<Skip> {
        let mut skips = vec![Skip::default(); self.tests.len()];
        for (index, test) in self.entries() {
            skips[index] = steps::skip_of(test, field);
        }
        skips
    }

    /// An empty `reason` adds none.
    pub(super) fn add(
        &mut self,
        field: Field,
        targets: &[Vec<SkipTarget>],
        reason: &str,
    ) -> Result<(), EditError> {
        let mut reasons = Vec::new();
        let mut is_changing = Vec::new();
        for (skip, wanted) in self.skips(field).iter().zip(targets) {
            let is_new_reason = !steps::says(skip.reason().unwrap_or_default(), reason);
            let has_new_target = wanted.iter().any(|target| !skip.lists(target));
            reasons.push(if is_new_reason { Some(reason.to_owned()) } else { None });
            is_changing.push(is_new_reason || has_new_target);
        }
        self.take_ownership(field, &is_changing)?;
        // Each step adds one target to each entry.
        let most_targets = targets.iter().map(Vec::len).max().unwrap_or(0);
        for _ in 0..most_targets {
            self.step(&is_changing, |index, test| steps::add_target(test, field, &targets[index]))?;
        }
        self.add_reasons(field, &reasons)
    }

    pub(super) fn remove(
        &mut self,
        field: Field,
        targets: &[Vec<SkipTarget>],
    ) -> Result<(), EditError> {
        let mut is_changing = Vec::new();
        for (skip, unwanted) in self.skips(field).iter().zip(targets) {
            is_changing.push(unwanted.iter().any(|target| skip.lists(target)));
        }
        self.take_ownership(field, &is_changing)?;
        // Each step takes one target out of each entry, until none is left to take.
        while self
            .step(&is_changing, |index, test| steps::remove_target(test, field, &targets[index]))?
        {
        }

        let mut is_needless = is_changing;
        for (index, test) in self.entries() {
            is_needless[index] &= steps::is_needless(test, field);
        }
        self.step(&is_needless, |_, test| steps::remove_comments(test, field))?;
        self.remove_keys(field, is_needless)
    }

    /// Gives each test the tags that `change` makes of those that it has.
    pub(super) fn retag(&mut self, change: impl Fn(&mut Vec<String>)) -> Result<(), EditError> {
        let mut wanted = vec![Vec::new(); self.tests.len()];
        let mut is_changing = vec![false; self.tests.len()];
        for (index, test) in self.entries() {
            let now = tagging::tags_of(test);
            wanted[index].clone_from(&now);
            change(&mut wanted[index]);
            is_changing[index] = wanted[index] != now;
        }
        self.step(&is_changing, |_, test| steps::unshare(test, Field::Tags))?;
        while self.step(&is_changing, |index, test| tagging::step(test, &wanted[index]))? {}

        let mut is_needless = is_changing;
        for (index, test) in self.entries() {
            is_needless[index] &= tagging::inherited_tags(test) == wanted[index];
        }
        self.remove_keys(Field::Tags, is_needless)
    }

    fn remove_keys(&mut self, field: Field, is_needless: Vec<bool>) -> Result<(), EditError> {
        self.step(&is_needless, |_, test| steps::remove_key(test, field))?;
        for (index, loses_its_key) in is_needless.into_iter().enumerate() {
            self.has_lost_a_key[index] |= loses_its_key;
        }
        Ok(())
    }

    /// The file, with an entry turned back into a bare alias if nothing else is left of it.
    pub(super) fn finish(mut self) -> Result<Source, EditError> {
        let has_lost_a_key = std::mem::take(&mut self.has_lost_a_key);
        self.step(&has_lost_a_key, |_, test| Ok(edit::unwrap_merge(test)))?;
        Ok(self.document.source().clone())
    }

    /// Sees to it that the entries have the skip written out for themselves.
    fn take_ownership(&mut self, field: Field, is_chosen: &[bool]) -> Result<(), EditError> {
        self.step(is_chosen, |_, test| steps::unshare(test, field))?;
        let form = self.form;
        let mut lost_reasons = vec![None; self.tests.len()];
        self.step(is_chosen, |index, test| {
            steps::write_out(test, field, form, &mut lost_reasons[index])
        })?;
        self.add_reasons(field, &lost_reasons)
    }

    fn add_reasons(&mut self, field: Field, reasons: &[Option<String>]) -> Result<(), EditError> {
        let form = self.form;
        let all = vec![true; reasons.len()];
        self.step(&all, |index, test| match &reasons[index] {
            Some(reason) => steps::add_reason(test, field, form, reason),
            None => Ok(None),
        })?;
        Ok(())
    }

    /// Makes the edit that `plan` gives for each chosen test. Returns whether there was any.
    fn step(
        &mut self,
        is_chosen: &[bool],
        mut plan: impl FnMut(usize, Entry<'_>) -> Step,
    ) -> Result<bool, EditError> {
        let mut edits = Vec::new();
        for (index, test) in self.entries() {
            if is_chosen[index] {
                edits.extend(plan(index, test).map_err(EditError::Unsupported)?);
            }
        }
        if edits.is_empty() {
            return Ok(false);
        }
        let source = self.document.source();
        let text = Edit::apply(source.text(), &edits).map_err(EditError::Overlap)?;
        self.document = parse(&Source::new(source.path(), text), &self.prelude)?;
        Ok(true)
    }

    /// The entries of the tests, each with its position among [`Draft::tests`].
    fn entries(&self) -> Vec<(usize, Entry<'_>)> {
        let mut top_level = own_entries(self.document.root());
        let Some(group) = top_level.find(|group| group.name() == self.group) else {
            return Vec::new();
        };
        let mut entries = Vec::new();
        for test in group.value().entries() {
            let name = test.key().to_value().python_str();
            if let Some(index) = self.tests.get_index_of(name.as_str()) {
                entries.push((index, test));
            }
        }
        entries
    }
}

pub(super) fn parse(source: &Source, prelude: &Source) -> Result<Document, EditError> {
    let parsed = Loader::new(source, Dialect::PyYaml).prelude(prelude).parse();
    parsed.into_result().map_err(EditError::Broken)
}
