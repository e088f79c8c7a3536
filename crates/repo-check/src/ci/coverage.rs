//! Which tests of a catalog the rows of a matrix run.

use ci_matrix::Row;
use hip_catalog::{Catalog, Platform, Test};
use hwtarget::Processor;
use serde::Serialize;

use super::{Ci, RowMachines};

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

impl Ci {
    /// How many tests each row runs and skips, and which tests no row runs.
    pub fn test_coverage<'a>(&'a self, catalog: &'a Catalog) -> TestCoverage<'a> {
        let tests = catalog.tests().count();
        let mut rows = Vec::new();
        let mut all_machines = Vec::new();
        for matrix in self.file.matrices() {
            for row in matrix.rows() {
                let machines = RowMachines::of(row);
                let skips = catalog.tests().filter(|test| machines.skips(test)).count();
                rows.push(RowCoverage {
                    matrix: matrix.name(),
                    index: row.index(),
                    row,
                    platform: machines.platform,
                    processors: row.likely_processors(),
                    runs: tests - skips,
                    skips,
                });
                all_machines.push(machines);
            }
        }
        let mut never_run = Vec::new();
        for test in catalog.tests() {
            if all_machines.iter().all(|machines| machines.skips(test)) {
                never_run.push(test);
            }
        }
        TestCoverage { tests, rows, never_run }
    }
}
