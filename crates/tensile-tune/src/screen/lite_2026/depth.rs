//! `DepthU`. With -1, upstream tries ever smaller depths until one fits.

use super::{derive_lds_and_loop, derive_widths};
use crate::screen::derivation::{Derivation, Halt, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::settled::Replaced;
use crate::screen::tensor::Tensor;
use crate::screen::{Rejection, Verdict};

const SEARCHED_DEPTHS: [i64; 7] = [1024, 512, 256, 128, 64, 32, 16];

/// What upstream puts back after a rejection among the widths.
const WIDTHS: [Input; 6] = [
    Input::StaggerUStride,
    Input::LocalReadVectorWidth,
    Input::LocalReadVectorWidthA,
    Input::LocalReadVectorWidthB,
    Input::GlobalReadVectorWidthA,
    Input::GlobalReadVectorWidthB,
];

/// The rejections after which upstream goes on with an attempt.
///
/// If that attempt then needs too much LDS, it moves to the next depth and forgets them.
pub(super) struct Notes {
    has_next_depth: bool,
    first: Option<Halt>,
}

impl Notes {
    /// Keeps a stage's rejection for later, or ends the derivation if nothing could undo it.
    pub(super) fn keep(&mut self, outcome: Stage) -> Stage {
        let Err(halt) = outcome else { return Ok(()) };
        if !self.has_next_depth {
            return Err(halt);
        }
        self.first.get_or_insert(halt);
        Ok(())
    }
}

pub(super) fn search(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let own_width = Input::LOCAL_READ_VECTOR_WIDTH[tensor];
        if kernel.choice(own_width) == Choice::Auto {
            kernel.replace(own_width, kernel.number(Input::LocalReadVectorWidth));
        }
    }
    // Until the first attempt settles it, upstream takes every direct load for a packed one.
    kernel.settled.has_packed_loads = kernel.settled.direct_to_lds;

    let last_depth = match kernel.inputs.depth_u() {
        Choice::Given(depth) => depth,
        Choice::Auto => {
            let [larger @ .., least] = SEARCHED_DEPTHS;
            let before_search = kernel.settled.replaced;
            for depth in larger {
                if let Some(outcome) = attempt(kernel, matrix, depth) {
                    return outcome;
                }
                reopen_automatic_values(kernel, &before_search);
            }
            least
        }
    };
    set_depth(kernel, last_depth);
    derive_widths(kernel, matrix)?;
    derive_lds_and_loop(kernel, matrix, &mut Notes { has_next_depth: false, first: None })
}

fn set_depth(kernel: &mut Derivation<'_>, depth: i64) {
    kernel.settled.depth_u = depth;
    kernel.replace(Input::DepthU, depth);
}

/// `None` if the next depth is to be tried.
fn attempt(kernel: &mut Derivation<'_>, matrix: Matrix, depth: i64) -> Option<Stage> {
    let before = kernel.settled.replaced;
    set_depth(kernel, depth);
    if derive_widths(kernel, matrix).is_err() {
        for input in WIDTHS {
            kernel.settled.replaced.restore(input, &before);
        }
        return None;
    }
    let mut notes = Notes { has_next_depth: true, first: None };
    let outcome = derive_lds_and_loop(kernel, matrix, &mut notes);
    if outcome.as_ref().is_err_and(|halt| halt.verdict == Verdict::Rejected(Rejection::LdsSize)) {
        return None;
    }
    match notes.first {
        Some(noted) => Some(Err(noted)),
        None => Some(outcome),
    }
}

/// Only what was negative is put back. All else stays as the failed attempt left it, so a
/// `NumLoadsCoalesced` of 1 that became 4 now demands 4.
fn reopen_automatic_values(kernel: &mut Derivation<'_>, before_search: &Replaced) {
    for &input in Input::ALL {
        let earlier = before_search.get(input);
        if kernel.settled.replaced.get(input) == earlier {
            continue;
        }
        if earlier.unwrap_or_else(|| kernel.inputs.number(input)) < 0 {
            kernel.settled.replaced.restore(input, before_search);
        }
    }
}
