//! What tells the versions apart, and what became of old names: `data/history.json`.
//!
//! Detection and migration read it.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub(crate) static HISTORY: LazyLock<History> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/history.json")).expect("the built-in table is valid")
});

/// Names and their successors. A name that simply went has none.
type Successors = HashMap<&'static str, Vec<&'static str>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct History {
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    format: u32,
    #[expect(dead_code, reason = "it tells people where the table came from")]
    source: String,
    pub(crate) lite_markers: Markers,
    /// Parameters that TensileLite lost before its first edition.
    pub(crate) retired_before_2024: Successors,
    pub(crate) renamed_in_2026: Successors,
    /// Globals and keys of a problem type that ROCm 6.4 has, and October 2024 had not.
    pub(crate) since_rocm_6_4: Vec<&'static str>,
    /// Parameters that neither edition has, although some commits between them do.
    pub(crate) between_editions: Vec<&'static str>,
    pub(crate) retired_problem_keys: Successors,
    /// Those of them whose successor takes the same values.
    pub(crate) misnamed_problem_keys: Vec<&'static str>,
}

/// Names that TensileLite has and classic Tensile never had, by where they stand.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub(crate) struct Markers {
    pub(crate) top_level: Vec<&'static str>,
    pub(crate) globals: Vec<&'static str>,
    pub(crate) problem_type: Vec<&'static str>,
    pub(crate) parameters: Vec<&'static str>,
    pub(crate) group: Vec<&'static str>,
    #[serde(rename = "final")]
    pub(crate) finals: Vec<&'static str>,
    pub(crate) data_types: Vec<&'static str>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::upstream::CLASSIC;

    #[test]
    fn it_has_the_format_of_the_tables() {
        assert_eq!(HISTORY.format, crate::table::FORMAT);
    }

    #[test]
    fn no_marker_is_a_classic_name() {
        let markers = &HISTORY.lite_markers;
        for name in &markers.parameters {
            assert!(!CLASSIC.table.parameters.has(name), "{name}");
        }
        for name in &markers.globals {
            assert!(!CLASSIC.table.globals.has(name), "{name}");
        }
    }
}
