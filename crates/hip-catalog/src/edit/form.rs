//! How a new skip is written.

use crate::{Catalog, Test};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A list, with the reason in a comment above it.
    Flat,
    /// The same, where the tree's generator would read nothing else.
    OnlyFlat,
    /// `targets` and `reason`.
    Mapping { is_quoted: bool },
}

impl Form {
    /// The form of most skips in a group, or else in the catalog.
    pub(super) fn usual(catalog: &Catalog, group: &[Test]) -> Self {
        if !catalog.generator().reads_mappings() {
            return Self::OnlyFlat;
        }
        if let Some(form) = Self::of_most(group.iter()) {
            return form;
        }
        if let Some(form) = Self::of_most(catalog.tests()) {
            return form;
        }
        // The mapping form came at about the same time as lists of levels.
        if group.iter().any(|test| test.has_number_level) {
            Self::Flat
        } else {
            Self::Mapping { is_quoted: false }
        }
    }

    fn of_most<'a>(tests: impl Iterator<Item = &'a Test>) -> Option<Self> {
        let skips: Vec<_> = tests.flat_map(Test::skips).map(|(_, skip)| skip).collect();
        let mappings = skips.iter().filter(|skip| skip.is_mapping).count();
        let quoted = skips.iter().filter(|skip| skip.has_quoted_reason).count();
        if skips.is_empty() {
            None
        } else if 2 * mappings >= skips.len() {
            Some(Self::Mapping { is_quoted: 2 * quoted > mappings })
        } else {
            Some(Self::Flat)
        }
    }
}
