//! What is to be taken out of a config.

use gfxspec_diagnostics::{Source, Span};
use tensile_config::{Config, GroupId};
use yamldoc::{Document, Node};

use super::{Pruned, groups};
use crate::shorten::{Shortening, holds_any};
use crate::{Error, tree};

#[derive(Default)]
pub(super) struct Plan {
    /// The values and alternatives that give no kernel of their own.
    pub(super) idle: Shortening,
    pub(super) to_drop: Vec<GroupId>,
    pub(super) hopeless: Vec<GroupId>,
    pub(super) uncounted: Vec<GroupId>,
}

impl Plan {
    /// Keeps each item and group that has one of `places` in it, or is an alias of such a one.
    pub(super) fn spare(&mut self, places: &[Span], root: Node<'_>, config: &Config) {
        self.idle.spare(places, root, config);
        for group in config.groups() {
            if let Some(sections) = tree::sections(root, config, group)
                && holds_any(sections, places)
            {
                self.to_drop.retain(|id| *id != group.id());
            }
        }
    }

    /// The caller fills in what it takes another reading to know.
    pub(super) fn carry_out(&self, document: &Document, config: &Config) -> Result<Pruned, Error> {
        let removal = self.idle.carry_out(document)?;
        let mut text = removal.text;
        let mut dropped = Vec::new();
        if !self.to_drop.is_empty() {
            let without_values = Source::new(document.source().path(), text.as_str());
            (text, dropped) = groups::drop(&without_values, config, &self.to_drop)?;
        }
        let mut hopeless = self.hopeless.clone();
        hopeless.retain(|group| !dropped.contains(group));
        Ok(Pruned {
            text,
            removed: removal.removed,
            left: removal.left,
            kept_signs: Vec::new(),
            remaining: 0,
            dropped,
            hopeless,
            uncounted: self.uncounted.clone(),
        })
    }
}
