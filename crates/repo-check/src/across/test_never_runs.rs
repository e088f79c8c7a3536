//! `test-never-runs`: a test that looks enabled, and that every machine of CI skips.

use ci_matrix::Row;
use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::joined;
use hip_catalog::{Cause, Machine, SkipTarget, Test};
use indexmap::IndexMap;

use super::Facts;
use crate::ci::{Ci, RowMachines};
use crate::rules;

pub(super) fn check(facts: &Facts, ci: &Ci, out: &mut Diagnostics) {
    let Some(catalog) = &facts.catalog else { return };
    let rows = ci.machines();
    for test in catalog.tests() {
        if !rows.iter().all(|row| row.skips(test)) {
            continue;
        }
        let skips = skips_by_architecture(test, &rows);
        if skips.is_empty() {
            continue;
        }
        let message = format!(
            "no CI job runs `{}`: it is skipped on {}, which is all that CI has",
            test.name(),
            joined(skips.keys(), ", ")
        );
        let found = out.report(&rules::TEST_NEVER_RUNS, test.span(), message);
        found.set_help(
            "enable it on one of them, or disable it for the platform to make that plain",
        );
        for (target, row) in skips {
            found.add_related(row.span(), format!("skipped through {target}"));
        }
    }
}

/// Each architecture through which the test is skipped, with the first row that it holds for.
fn skips_by_architecture<'a>(
    test: &'a Test,
    rows: &'a [RowMachines<'a>],
) -> IndexMap<&'a SkipTarget, &'a Row> {
    let mut skips = IndexMap::new();
    for row in rows {
        // A skip for a whole platform is plain to see, so it surprises nobody.
        if Machine::new(row.platform).skips(test) {
            continue;
        }
        for machine in &row.machines {
            if let Some(Cause::Target(_, target)) = machine.cause(test) {
                skips.entry(target.value()).or_insert(row.row);
            }
        }
    }
    skips
}
