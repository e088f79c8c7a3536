//! The solutions that a run lists beside its timings, in the order of their columns.

use gfxspec_diagnostics::{Diagnostics, Source};
use tensile_config::{Edition, Version};
use yamldoc::{Stream, Value};

use super::{ResultsError, Timings};
use crate::read::is_lite;
use crate::solution::Pool;
use crate::{ParameterTable, Solution};

/// The items before the solutions each have one of these keys, and no other.
const PREAMBLE: [&str; 6] = [
    "MinimumRequiredVersion",
    "ProblemSizes",
    "BiasTypeArgs",
    "ActivationArgs",
    "FactorDimArgs",
    "GateTypeArgs",
];

/// What was timed in one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solutions {
    /// By column.
    pub all: Vec<Solution>,
    /// That of the version of Tensile which wrote them.
    pub table: ParameterTable,
}

impl Timings {
    /// Reads the `.yaml` file of the same stem.
    pub fn solutions(&self) -> Result<Solutions, ResultsError> {
        let source = Source::read_large(self.path.with_extension("yaml"))?;
        let mut stream = Stream::new(&source);
        let mut pool = Pool::default();
        let mut is_version_5 = false;
        let mut all = Vec::new();
        // What is no list has no solutions, which the count below tells.
        _ = stream.for_each_item(|item| {
            let Some(keys) = item.as_map() else { return };
            if keys.len() > 1 || !PREAMBLE.iter().any(|key| keys.get(key).is_some()) {
                all.push(pool.solution(keys, source.text()));
            } else if let Some(version) = keys.get("MinimumRequiredVersion") {
                is_version_5 = version.text().is_some_and(|text| text.starts_with("5."));
            }
        });
        let mut found = stream.finish(Diagnostics::new());
        found.retain(|finding| finding.is_error());
        if !found.is_empty() {
            return Err(ResultsError::Broken(found));
        }
        if all.len() != self.names.len() {
            return Err(ResultsError::OtherSolutions(
                source.path().to_owned(),
                all.len(),
                self.names.len(),
            ));
        }
        let version = match all.first().and_then(|first| first.get("ProblemType")) {
            Some(keys @ Value::Map(_)) if !is_lite(keys) => Version::CLASSIC,
            Some(_) if !is_version_5 => Version::lite(Edition::Y2024),
            _ => Version::lite(Edition::Y2026),
        };
        Ok(Solutions { all, table: ParameterTable::new(version) })
    }
}
