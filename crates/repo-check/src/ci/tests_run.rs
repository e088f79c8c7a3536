//! Which tests of a catalog the rows of a matrix run.

use ci_matrix::Row;
use diagnostics::Diagnostics;
use diagnostics::words::joined;
use hip_catalog::{Catalog, Cause, Machine, Platform, SkipTarget, Test};
use hwtarget::Processor;
use indexmap::IndexMap;
use serde::Serialize;

use super::Ci;
use crate::rules;

/// How much of a catalog CI runs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestCoverage<'a> {
    /// How many tests the catalog has.
    pub tests: usize,
    /// Each row, in file order.
    pub rows: Vec<RowCoverage<'a>>,
    /// The tests that every row skips.
    pub never_run: Vec<&'a Test>,
}

/// How much of a catalog one row runs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RowCoverage<'a> {
    /// The name of the row's matrix.
    pub matrix: &'a str,
    /// The row's position in it, from 0.
    pub index: usize,
    /// The row.
    pub row: &'a Row,
    /// AMD Linux, unless a label or `os-release` says `windows` or `wsl`.
    pub platform: Platform,
    /// The processors that it may run on.
    pub processors: Vec<Processor>,
    /// How many tests it runs.
    pub runs: usize,
    /// How many it skips.
    pub skips: usize,
}

/// A row, as the catalog's targets see it.
struct RowMachines<'a> {
    row: &'a Row,
    platform: Platform,
    /// One for each processor that the row may run on.
    machines: Vec<Machine>,
}

impl<'a> RowMachines<'a> {
    fn of(row: &'a Row) -> Self {
        let words =
            format!("{} {}", row.runner(), row.os_release().unwrap_or_default()).to_lowercase();
        let platform = [("wsl", Platform::AmdWsl), ("windows", Platform::AmdWindows)]
            .into_iter()
            .find(|(word, _)| words.contains(word));
        let platform = platform.map_or(Platform::AmdLinux, |(_, platform)| platform);
        // A real Windows build does not know its architecture.
        let processors =
            row.likely_processors().into_iter().filter(|_| platform != Platform::AmdWindows);
        let mut machines: Vec<Machine> = processors
            .map(|processor| Machine::new(platform).with_arch(processor.name()))
            .collect();
        machines.resize(machines.len().max(1), Machine::new(platform));
        Self { row, platform, machines }
    }

    /// Only if the test is skipped whichever processor the row has.
    fn skips(&self, test: &Test) -> bool {
        self.machines.iter().all(|machine| machine.skips(test))
    }
}

impl Ci {
    /// How many tests each row runs and skips, and which tests no row runs.
    pub fn test_coverage<'a>(&'a self, catalog: &'a Catalog) -> TestCoverage<'a> {
        let all: Vec<RowMachines<'_>> = self.file.rows().map(RowMachines::of).collect();
        let positions = self
            .file
            .matrices()
            .iter()
            .flat_map(|matrix| (0..matrix.rows().len()).map(|index| (matrix.name(), index)));
        let tests = catalog.tests().count();
        let rows = all.iter().zip(positions).map(|(machines, (matrix, index))| {
            let skips = catalog.tests().filter(|test| machines.skips(test)).count();
            let RowMachines { row, platform, .. } = *machines;
            RowCoverage {
                matrix,
                index,
                row,
                platform,
                processors: row.likely_processors(),
                runs: tests - skips,
                skips,
            }
        });
        TestCoverage {
            tests,
            rows: rows.collect(),
            never_run: catalog
                .tests()
                .filter(|test| all.iter().all(|row| row.skips(test)))
                .collect(),
        }
    }

    /// A skip for a whole platform is plain to see, so only those through architectures are reported.
    pub(crate) fn check_tests(&self, catalog: &Catalog, out: &mut Diagnostics) {
        let all: Vec<RowMachines<'_>> = self.file.rows().map(RowMachines::of).collect();
        for test in catalog.tests().filter(|test| all.iter().all(|row| row.skips(test))) {
            let mut through: IndexMap<&SkipTarget, &Row> = IndexMap::new();
            for row in all.iter().filter(|row| !Machine::new(row.platform).skips(test)) {
                for cause in row.machines.iter().filter_map(|machine| machine.cause(test)) {
                    if let Cause::Target(_, target) = cause {
                        through.entry(target.value()).or_insert(row.row);
                    }
                }
            }
            if through.is_empty() {
                continue;
            }
            let message = format!(
                "no CI job runs `{}`: it is skipped on {}, which is all that CI has",
                test.name(),
                joined(through.keys(), ", ")
            );
            let found = out.report(&rules::TEST_NEVER_RUNS, test.span(), message).set_help(
                "enable it on one of them, or disable it for the platform to make that plain",
            );
            through.into_iter().for_each(|(target, row)| {
                _ = found.add_related(row.span(), format!("skipped through {target}"))
            });
        }
    }
}
