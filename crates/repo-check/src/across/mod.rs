//! The rules that span documents, one file each.
//!
//! They know no family's reader, and see of a document only the [`Facts`] that it offers.

mod counter_fails_in_ci;
mod runner_labels;
mod test_never_runs;
mod unchecked_counters;
mod untested_architecture;

use ci_matrix::MatrixFile;
use gfxspec_diagnostics::{Diagnostics, Rule, Spanned};
use hip_catalog::Catalog;
use hwtarget::Target;

use crate::{Checker, rules};

/// What a document offers to these rules.
#[derive(Default)]
pub(crate) struct Facts {
    /// The GPUs that a Tensile config is written for.
    pub(crate) architectures: Vec<Spanned<Target>>,
    /// The tests of a catalog.
    pub(crate) catalog: Option<Catalog>,
    /// The rocprofv3 jobs that collect counters.
    pub(crate) counter_jobs: Vec<rocprofv3_schema::Job>,
    /// Whether there are such jobs. It outlasts them: see [`compare_with_ci`].
    pub(crate) has_counters: bool,
    /// The devices that a logic file names.
    pub(crate) device_names: Option<tensile_library::DeviceNames>,
    /// The rows of a matrix file.
    pub(crate) matrix: Option<MatrixFile>,
}

impl Facts {
    pub(crate) fn add_job(&mut self, job: &rocprofv3_schema::Job) {
        if !job.counter_groups().is_empty() {
            self.counter_jobs.push(job.clone());
            self.has_counters = true;
        }
    }
}

/// Applies the rules that compare one document with the CI matrix. `out` has its findings so far.
///
/// Returns only what [`compare_documents`] needs, since a fact keeps its whole file in memory and
/// a tree may have thousands.
pub(crate) fn compare_with_ci(facts: Facts, checker: &Checker, out: &mut Diagnostics) -> Facts {
    if let Some(ci) = &checker.ci {
        counter_fails_in_ci::check(&facts, ci, &checker.options.rocprofv3, out);
        test_never_runs::check(&facts, ci, out);
        untested_architecture::check(&facts, ci, out);
    }
    Facts {
        has_counters: facts.has_counters,
        matrix: facts.matrix,
        device_names: facts.device_names,
        ..Facts::default()
    }
}

/// Applies the rules that need all documents at once.
pub(crate) fn compare_documents(all: &[&Facts], checker: &Checker) -> Diagnostics {
    let mut out = Diagnostics::new();
    runner_labels::check(all, &mut out);
    let device_names = all.iter().filter_map(|facts| facts.device_names.as_ref());
    tensile_library::compare_device_names(device_names, &mut out);
    if let Some(ci) = &checker.ci {
        unchecked_counters::check(all, ci, &checker.options.rocprofv3, &mut out);
    }
    out
}

/// Those of these rules that cannot fire for this checker.
pub(crate) fn idle_rules(checker: &Checker) -> Vec<&'static Rule> {
    if checker.ci.is_some() {
        return Vec::new();
    }
    vec![&rules::COUNTER_FAILS_IN_CI, &rules::TEST_NEVER_RUNS, &rules::UNTESTED_ARCHITECTURE]
}
