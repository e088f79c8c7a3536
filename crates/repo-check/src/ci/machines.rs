//! A row of a matrix, as the skips of a catalog see it.

use ci_matrix::Row;
use hip_catalog::{Machine, Platform, Test};

pub(crate) struct RowMachines<'a> {
    pub(crate) row: &'a Row,
    pub(crate) platform: Platform,
    /// One for each processor that the row may run on. Never empty.
    pub(crate) machines: Vec<Machine>,
}

impl<'a> RowMachines<'a> {
    pub(super) fn of(row: &'a Row) -> Self {
        let platform = platform_of(row);
        let mut machines = Vec::new();
        // A real Windows build does not know its architecture.
        if platform != Platform::AmdWindows {
            for processor in row.likely_processors() {
                machines.push(Machine::new(platform).with_arch(processor.name()));
            }
        }
        if machines.is_empty() {
            machines.push(Machine::new(platform));
        }
        Self { row, platform, machines }
    }

    /// Only if the test is skipped whichever processor the row has.
    pub(crate) fn skips(&self, test: &Test) -> bool {
        self.machines.iter().all(|machine| machine.skips(test))
    }
}

/// A row has no field for its system, so its labels must tell.
fn platform_of(row: &Row) -> Platform {
    let words = format!("{} {}", row.runner(), row.os_release().unwrap_or_default()).to_lowercase();
    // WSL is asked first, since its runners may say `windows` too.
    if words.contains("wsl") {
        Platform::AmdWsl
    } else if words.contains("windows") {
        Platform::AmdWindows
    } else {
        Platform::AmdLinux
    }
}
