//! What was not read in upstream's source.

use tensile_config::ProblemType;

use crate::screen::common::coverage::is_gemm;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

const UNREAD_KEYS: [&str; 5] =
    ["Sparse", "MXBlockA", "MXBlockB", "SwizzleTensorA", "SwizzleTensorB"];

/// A GEMM of real numbers, whose A and B are stored and multiplied in one type.
pub(super) fn is_plain_gemm(problem: &ProblemType) -> bool {
    let data_type = problem.data_type();
    let is_real = !matches!(
        Element::of(data_type),
        Element::Other | Element::Complex | Element::DoubleComplex
    );
    let has_one_type = [problem.a_type(), problem.b_type()] == [data_type; 2]
        && problem.multiplied_types() == [data_type; 2]
        && problem.reduced_type().is_none();
    is_gemm(problem) && is_real && has_one_type && !UNREAD_KEYS.iter().any(|key| problem.flag(key))
}

pub(super) fn stop_at_special_loads(kernel: &Derivation<'_>) -> Stage {
    // Transposing loads, which come with DirectToVgpr, override the widths.
    for tensor in Tensor::BOTH {
        if kernel.inputs.direct_to_vgpr(tensor) {
            return stop!(kernel, Loads, "the rules do not cover DirectToVgpr{tensor}");
        }
    }
    if kernel.inputs.convert_after_ds() {
        return stop!(kernel, Loads, "the rules do not cover ConvertAfterDS");
    }
    Ok(())
}
