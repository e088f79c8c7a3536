//! What a kernel may assume about K.

use crate::screen::arithmetic::divides;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::Input;

/// Some loops have no tail, so upstream raises `AssertSummationElementMultiple` to the depth.
pub(super) fn settle_multiple(kernel: &mut Derivation<'_>) -> Stage {
    let cause = if kernel.problem.is_zero_padded {
        "ZeroPad"
    } else if kernel.is_on(Input::UnrollIncIsDepthU) {
        "UnrollIncIsDepthU"
    } else if kernel.is_on(Input::PackSummationDims) {
        "PackSummationDims"
    } else {
        return Ok(());
    };
    let depth = kernel.settled.depth_u;
    let multiple = kernel.inputs.assert_summation_element_multiple();
    if !divides(multiple, depth) {
        return reject!(
            kernel,
            AsemDepth,
            "{cause} needs AssertSummationElementMultiple {multiple} to divide DepthU {depth}"
        );
    }
    kernel.replace(Input::AssertSummationElementMultiple, depth);
    Ok(())
}

/// Whether each work-group's part of K is promised to be a multiple of `elements`.
pub(super) fn is_multiple_of(kernel: &Derivation<'_>, elements: i64) -> bool {
    let multiple = kernel.number(Input::AssertSummationElementMultiple);
    divides(kernel.global_split_u() * elements, multiple)
}

/// Whether some of K may be left after the last whole trip round the loop.
pub(super) fn has_tail_loop(kernel: &Derivation<'_>) -> bool {
    let depth = kernel.settled.depth_u;
    depth > 1 && !is_multiple_of(kernel, depth)
}
