//! A file's jobs, counted by GPU and operating system.

use indexmap::{IndexMap, IndexSet};

use crate::{Matrix, MatrixFile};

/// The GPUs and operating systems of a whole file. Each of its matrices can be laid over them, so
/// that what one lacks shows as a gap. Every list is in order of first appearance.
#[derive(Clone, Debug, Default)]
pub struct Grid<'a> {
    /// Each value of `gpu`, with the values of `arch` that go with it.
    gpus: IndexMap<&'a str, IndexSet<&'a str>>,
    os_releases: IndexSet<&'a str>,
}

/// One GPU in one matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridLine<'a> {
    /// The value of `gpu`.
    pub gpu: &'a str,
    /// The values of `arch` that it has anywhere in the file.
    pub archs: Vec<&'a str>,
    /// How many jobs it has under each of [`Grid::os_releases`].
    pub jobs: Vec<usize>,
}

impl<'a> Grid<'a> {
    /// The grid of a file.
    pub fn of(file: &'a MatrixFile) -> Self {
        let mut grid = Self::default();
        for cell in file.rows().filter_map(|row| row.cell()) {
            grid.gpus.entry(cell.gpu).or_default();
            grid.os_releases.insert(cell.os_release);
        }
        for row in file.rows() {
            if let Some(gpu) = row.gpu()
                && let Some(arch) = row.arch()
                && let Some(archs) = grid.gpus.get_mut(gpu.text())
            {
                archs.insert(arch.text());
            }
        }
        grid
    }

    /// The values of `os-release`.
    pub fn os_releases(&self) -> impl Iterator<Item = &'a str> {
        self.os_releases.iter().copied()
    }

    /// A line for each GPU of the file, with the jobs that `matrix` gives it.
    pub fn lines(&self, matrix: &Matrix) -> Vec<GridLine<'a>> {
        let mut lines = Vec::new();
        for (gpu, archs) in &self.gpus {
            let jobs = vec![0; self.os_releases.len()];
            lines.push(GridLine { gpu, archs: archs.iter().copied().collect(), jobs });
        }
        for cell in matrix.rows().iter().filter_map(|row| row.cell()) {
            if let Some(line) = self.gpus.get_index_of(cell.gpu)
                && let Some(column) = self.os_releases.get_index_of(cell.os_release)
            {
                lines[line].jobs[column] += 1;
            }
        }
        lines
    }
}
