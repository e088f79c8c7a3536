//! The widths of local and of global reads, for one depth.

use super::instruction::takes_partial_reads;
use super::padding;
use crate::screen::arithmetic::div_floor;
use crate::screen::common::widths::{self as common, SKINNY};
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::geometry::Matrix;
use crate::screen::inputs::{Choice, Input};
use crate::screen::tensor::Tensor;

/// The elements that a lane gets from a transposing global read.
pub(super) const TRANSPOSED_WIDTH: i64 = 8;
/// More than one instruction moves, since 32 elements of 6 bits are let through.
const WIDEST_READ_BYTES: i64 = 24;

pub(super) fn local_width(kernel: &Derivation<'_>, tensor: Tensor) -> i64 {
    kernel.number(Input::LOCAL_READ_VECTOR_WIDTH[tensor])
}

/// How many iterations one local read feeds. Zero if it takes several reads to feed one.
pub(super) fn iterations_per_read(kernel: &Derivation<'_>, matrix: Matrix, tensor: Tensor) -> i64 {
    div_floor(local_width(kernel, tensor), matrix.inputs_per_lane)
}

fn set_local_width(kernel: &mut Derivation<'_>, tensor: Tensor, width: i64) {
    kernel.replace(Input::LOCAL_READ_VECTOR_WIDTH[tensor], width);
}

pub(super) fn set_global_width(kernel: &mut Derivation<'_>, tensor: Tensor, width: i64) {
    kernel.settled.global_read_width[tensor] = width;
    kernel.replace(Input::GLOBAL_READ_VECTOR_WIDTH[tensor], width);
}

pub(super) fn settle_local_reads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let mut has_automatic = false;
    for tensor in Tensor::BOTH {
        match kernel.choice(Input::LOCAL_READ_VECTOR_WIDTH[tensor]) {
            Choice::Given(width) => check_given_local_read(kernel, matrix, tensor, width)?,
            Choice::Auto => {
                set_local_width(kernel, tensor, automatic_local_read(kernel, matrix));
                has_automatic = true;
            }
        }
    }
    if has_automatic {
        narrow_to_fit(kernel, matrix);
        even_out(kernel, matrix);
    }
    if kernel.settled.transposes_global_reads.contains(&true) {
        set_local_width(kernel, Tensor::A, TRANSPOSED_WIDTH);
        set_local_width(kernel, Tensor::B, TRANSPOSED_WIDTH);
        kernel.replace(Input::LocalReadVectorWidth, TRANSPOSED_WIDTH);
    }
    Ok(())
}

fn check_given_local_read(
    kernel: &Derivation<'_>,
    matrix: Matrix,
    tensor: Tensor,
    width: i64,
) -> Stage {
    if !takes_partial_reads(kernel, matrix) && !kernel.is_on(Input::LDS_TR_INST[tensor]) {
        common::check_local_read_feeds_instruction(kernel, matrix, width)?;
    }
    common::check_wide_local_read_has_transpose_lds(kernel, matrix, width)?;
    let bytes = width * kernel.problem.bytes;
    if bytes > WIDEST_READ_BYTES && !kernel.gpu.wmma {
        return reject!(
            kernel,
            LrvwBytes,
            "a local read of {tensor} has {bytes} bytes; the most is 24"
        );
    }
    Ok(())
}

fn automatic_local_read(kernel: &Derivation<'_>, matrix: Matrix) -> i64 {
    let mut width = kernel.widest_vector();
    if kernel.settled.transpose_lds == 0 {
        width = width.min(matrix.inputs_per_lane);
    }
    // One read would feed the whole loop and leave nothing to overlap, so upstream makes it two.
    let iterations_per_read = div_floor(width, matrix.inputs_per_lane);
    let iterations = div_floor(kernel.settled.depth_u, matrix.k);
    if iterations_per_read > 1 && iterations <= iterations_per_read { width / 2 } else { width }
}

/// A narrower read needs less padding. Even a width that was given is narrowed here.
fn narrow_to_fit(kernel: &mut Derivation<'_>, matrix: Matrix) {
    let is_wide = Tensor::BOTH.map(|tensor| iterations_per_read(kernel, matrix, tensor) > 1);
    if !is_wide.contains(&true) || padding::first_estimate(kernel, matrix) <= kernel.max_lds() {
        return;
    }
    for tensor in Tensor::BOTH {
        if is_wide[tensor] {
            set_local_width(kernel, tensor, local_width(kernel, tensor) / 2);
        }
    }
}

/// A read of A must feed as many iterations as one of B.
fn even_out(kernel: &mut Derivation<'_>, matrix: Matrix) {
    let fed = Tensor::BOTH.map(|tensor| iterations_per_read(kernel, matrix, tensor).max(1));
    for tensor in Tensor::BOTH {
        if fed[tensor] > fed[tensor.other()] {
            set_local_width(kernel, tensor, matrix.inputs_per_lane * fed[tensor.other()]);
        }
    }
}

pub(super) fn settle_global_reads(kernel: &mut Derivation<'_>, matrix: Matrix) -> Stage {
    let mut was_open = [false; 2];
    for tensor in Tensor::BOTH {
        let asked = kernel.choice(Input::GLOBAL_READ_VECTOR_WIDTH[tensor]);
        was_open[tensor] = matches!(asked, Choice::Auto | Choice::Given(SKINNY));
        let width = match asked {
            Choice::Auto if kernel.settled.transposes_global_reads[tensor] => TRANSPOSED_WIDTH,
            Choice::Auto => {
                common::automatic_global_read(kernel, tensor, local_width(kernel, tensor))
            }
            Choice::Given(SKINNY) => common::skinny_global_read(kernel, matrix, tensor)?,
            Choice::Given(width) => width,
        };
        set_global_width(kernel, tensor, width);
    }

    // To swap the order of their reads, A and B need the same width.
    let [width_a, width_b] = kernel.settled.global_read_width;
    for tensor in Tensor::BOTH {
        if was_open[tensor] && kernel.inputs.unroll_loop_swap_global_read_order() {
            set_global_width(kernel, tensor, width_a.min(width_b));
        }
    }

    common::check_vector_bytes(kernel)?;
    for tensor in Tensor::BOTH {
        let bytes = kernel.global_read_bytes(tensor);
        if bytes > WIDEST_READ_BYTES {
            return reject!(
                kernel,
                GrvwBytes,
                "a global read of {tensor} has {bytes} bytes; the most is 24"
            );
        }
    }
    Ok(())
}
