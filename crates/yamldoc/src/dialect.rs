//! The readers whose behaviour is followed.

/// Whose reading of a document to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// PyYAML's C loader, as Tensile uses it: YAML 1.1 values.
    Libyaml,
    /// PyYAML's Python loader: the same, but most tabs are refused.
    PyYaml,
    /// The Go yq: YAML 1.2 values, `1_000` as a number, and `<<` expanded where it stands.
    Yq,
    /// GitHub's workflow parser: YAML 1.2 values, and `<<` as an ordinary key.
    GitHub,
    /// Python's `json` module.
    Json,
}

impl Dialect {
    pub(crate) fn is_pyyaml(self) -> bool {
        matches!(self, Self::Libyaml | Self::PyYaml)
    }

    pub(crate) fn has_merges(self) -> bool {
        self.is_pyyaml() || self == Self::Yq
    }
}
