//! The widths of local and of global reads.

use super::lds;
use crate::screen::arithmetic::div_floor;
use crate::screen::common::prefetch::instructions_per_read;
use crate::screen::common::widths::{self as common, SKINNY};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::Choice;
use crate::screen::tensor::Tensor;

pub(super) fn settle_vectors(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        kernel.settled.vector_width[tensor] =
            common::configured_or_widest_vector(kernel, matrix, tensor);
        common::check_vector_divides_wave_tile(kernel, matrix, tensor)?;
    }
    Ok(())
}

pub(super) fn settle_local_read(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    if let Choice::Given(width) = kernel.inputs.local_read_vector_width() {
        kernel.settled.local_read_width = width;
        common::check_local_read_feeds_instruction(kernel, matrix, width)?;
        return common::check_wide_local_read_has_transpose_lds(kernel, matrix, width);
    }

    let can_be_wide = kernel.settled.transpose_lds != 0 && !kernel.settled.direct_to_lds[Tensor::A];
    kernel.settled.local_read_width =
        if can_be_wide { kernel.widest_vector() } else { matrix.inputs_per_lane };

    // One read would feed the whole loop and leave nothing to overlap, so upstream makes it two.
    let iterations_per_read = instructions_per_read(kernel, matrix);
    let iterations = div_floor(kernel.settled.depth_u, matrix.k);
    if iterations_per_read > 1 && iterations <= iterations_per_read {
        kernel.settled.local_read_width /= 2;
    }
    // A narrower read needs less padding.
    if instructions_per_read(kernel, matrix) > 1
        && lds::first_estimate(kernel, matrix) > kernel.context.max_lds
    {
        kernel.settled.local_read_width /= 2;
    }
    Ok(())
}

pub(super) fn settle_global_reads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    for tensor in Tensor::BOTH {
        let width = match kernel.inputs.global_read_vector_width(tensor) {
            Choice::Auto => {
                common::automatic_global_read(kernel, tensor, kernel.settled.local_read_width)
            }
            Choice::Given(SKINNY) => common::skinny_global_read(kernel, matrix, tensor)?,
            Choice::Given(width) => width,
        };
        kernel.settled.global_read_width[tensor] = width;
    }

    // To swap the order of their reads, A and B need the same width.
    let [width_a, width_b] = kernel.settled.global_read_width;
    for tensor in Tensor::BOTH {
        let configured = kernel.inputs.global_read_vector_width(tensor);
        let is_open = matches!(configured, Choice::Auto | Choice::Given(SKINNY));
        if is_open && kernel.inputs.unroll_loop_swap_global_read_order() {
            kernel.settled.global_read_width[tensor] = width_a.min(width_b);
        }
    }
    Ok(())
}
