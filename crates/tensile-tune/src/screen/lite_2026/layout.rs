//! How A and B lie in the LDS, and the vectors in which a wave takes them.

use super::split::is_persistent;
use crate::screen::common::{self, split::reject_stream_k};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Input;
use crate::screen::problem::Element;
use crate::screen::tensor::Tensor;

pub(super) fn settle(kernel: &mut Derivation<'_>, matrix: Matrix) {
    common::lds::settle_layout_by_transpose_lds(kernel);
    let bytes = kernel.problem.bytes;
    for tensor in Tensor::BOTH {
        let own_switch = Input::LDS_TR_INST[tensor];
        let is_asked = kernel.choice(own_switch).or(kernel.number(Input::LdsTrInst));
        kernel.replace(own_switch, is_asked);
        let transposes_local = is_asked != 0
            && kernel.gpu.transposing_local_reads
            && bytes == 2
            && !kernel.settled.is_unroll_major[tensor];
        let transposes_global = kernel.gpu.transposing_global_reads
            && bytes <= 2
            && kernel.problem.is_tile_major[tensor]
            && kernel.inputs.direct_to_vgpr(tensor);
        kernel.settled.transposes_local_reads[tensor] = transposes_local;
        kernel.settled.transposes_global_reads[tensor] = transposes_global;

        // A transposing read decides by itself which lane gets what.
        kernel.settled.vector_width[tensor] = if transposes_local || transposes_global {
            1
        } else {
            common::widths::configured_or_widest_vector(kernel, matrix, tensor)
        };
    }
}

pub(super) fn check(kernel: &Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        common::widths::check_vector_divides_wave_tile(kernel, matrix, tensor)?;
    }
    common::store::check_half_precision(kernel)?;
    let is_complex = matches!(kernel.problem.data, Element::Complex | Element::DoubleComplex);
    if is_complex && is_persistent(kernel) && kernel.is_on(Input::MiArchVgpr) {
        return reject_stream_k(kernel, "MIArchVgpr for complex numbers");
    }
    if !kernel.problem.can_convert_after_ds && kernel.inputs.convert_after_ds() {
        return reject!(kernel, ConvertAfterDs, "ConvertAfterDS does not convert these types");
    }
    Ok(())
}
