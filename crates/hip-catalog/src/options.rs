//! What the caller may decide, where the files do not.

/// How to read a catalog.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether every skip needs a `reason` with a ticket, as upstream's checker now demands.
    pub require_reasons: bool,
    /// Whether to warn if strict YAML 1.2 readers would refuse a file.
    pub check_portability: bool,
}
