//! Tensile's library logic.

use gfxspec_diagnostics::{ReadError, Rule, Source};
use tensile_library::DeviceNames;
use yamldoc::{Outline, Schema};

use super::{Candidate, Family, Findings, PassedOver};
use crate::Options;

pub(super) struct TensileLogic;

impl Family for TensileLogic {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        tensile_library::detect(file.text)
    }

    fn may_be_large(&self, start: &str) -> bool {
        tensile_library::may_start_logic(start)
    }

    fn passes_over(&self, start: &Outline<'_>) -> Option<PassedOver> {
        if !tensile_library::is_run_solutions(start.content()) {
            return None;
        }
        Some(PassedOver {
            message: "this is the list of solutions that a tuning run writes beside its timings",
            help: "`tensile-logic results` reads those; the run's logic is in `3_LibraryLogic`",
        })
    }

    fn telling_words(&self) -> &'static [&'static str] {
        &["SolutionIndex:"]
    }

    fn check(&self, source: &Source, _: &Options) -> Result<Findings, ReadError> {
        let (logic, diagnostics) = tensile_library::parse(source, &Default::default()).into_parts();
        let mut findings = Findings::new(diagnostics);
        let Some(logic) = logic else { return Ok(findings) };
        findings.count("solution", logic.solution_count());
        findings.count("size", logic.rows().len());
        findings.facts.device_names = DeviceNames::of(&logic);
        Ok(findings)
    }

    fn schema(&self, _: Option<&Source>, _: &Options) -> Schema {
        tensile_library::schema()
    }

    fn rules(&self) -> Vec<&'static Rule> {
        tensile_library::rules::ALL.to_vec()
    }
}
