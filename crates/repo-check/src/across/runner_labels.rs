//! Matrix files that give one GPU different runners.

use ci_matrix::MatrixFile;
use gfxspec_diagnostics::Diagnostics;

use super::Facts;

pub(super) fn check(all: &[&Facts], out: &mut Diagnostics) {
    let files: Vec<&MatrixFile> = all.iter().filter_map(|facts| facts.matrix.as_ref()).collect();
    ci_matrix::compare_labels(&files, out);
}
