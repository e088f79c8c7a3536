//! The buffers of the LDS, in bytes.

use super::depth::Notes;
use crate::screen::arithmetic::next_power_of_two;
use crate::screen::common::lds as common;
use crate::screen::common::padding::padded_bytes;
use crate::screen::derivation::{Derivation, Stage};
use crate::screen::inputs::{Choice, Input};
use crate::screen::tensor::Tensor;

/// The size of one buffer, which holds A and B.
#[derive(Clone, Copy)]
struct Buffer {
    aligned: i64,
    /// The last buffer needs no room after B.
    unaligned: i64,
}

/// Settles the LDS that the main loop and a local split need.
pub(super) fn settle_buffers(kernel: &mut Derivation<'_>, notes: &mut Notes) -> Stage {
    let a = padded_bytes(kernel, Tensor::A, kernel.settled.padding[Tensor::A]);
    let b = padded_bytes(kernel, Tensor::B, kernel.settled.padding[Tensor::B]);
    let buffer =
        Buffer { aligned: kernel.aligned(a) + kernel.aligned(b), unaligned: kernel.aligned(a) + b };
    let mut bytes = settle_prefetched_buffers(kernel, buffer);

    let has_direct_loads = kernel.settled.direct_to_lds.contains(&true);
    if has_direct_loads && kernel.one_lds_buffer() == Choice::Given(1) {
        notes.keep(reject!(kernel, DtlOneBuffer, "DirectToLds does not go with 1LDSBuffer"))?;
    }
    let has_one_buffer = match kernel.one_lds_buffer() {
        Choice::Given(value) => value == 1,
        Choice::Auto => common::prefers_one_buffer(kernel, bytes),
    };
    kernel.replace(Input::OneLdsBuffer, has_one_buffer);
    if has_one_buffer {
        notes.keep(common::check_one_buffer(kernel))?;
        bytes = buffer.aligned;
    }

    bytes = bytes.max(common::claimed_bytes(kernel));
    if kernel.tile.local_split > 1 {
        // Parts that do not fit at once are added up in several rounds.
        let partial_sums = kernel.tile.local_split * common::result_bytes(kernel);
        bytes = bytes.max(partial_sums.min(kernel.max_lds()));
    }
    kernel.settled.lds_bytes = bytes;
    Ok(())
}

/// The bytes of all buffers, unless `1LDSBuffer` then leaves just one.
fn settle_prefetched_buffers(kernel: &mut Derivation<'_>, buffer: Buffer) -> i64 {
    let prefetch = kernel.prefetch_global_read();
    // `DtlPlusLdsBuf` gives direct loads one more buffer than there are reads in flight.
    let has_spare = prefetch >= 2
        && kernel.settled.direct_to_lds == [true, true]
        && kernel.inputs.schedule_iter_alg() == 3
        && kernel.choice(Input::DtlPlusLdsBuf).or((prefetch > 2).into()) != 0;
    if has_spare || prefetch >= 3 {
        kernel.replace(Input::OneLdsBuffer, false);
    }
    let with_spare = prefetch * buffer.aligned + buffer.unaligned;
    let keeps_spare = has_spare && with_spare <= kernel.max_lds();
    kernel.replace(Input::DtlPlusLdsBuf, keeps_spare);

    if keeps_spare {
        with_spare
    } else if prefetch == 0 {
        buffer.unaligned
    } else if prefetch <= 2 {
        start_of_second_buffer(kernel, buffer) + buffer.unaligned
    } else {
        (prefetch - 1) * buffer.aligned + buffer.unaligned
    }
}

/// At a power of two, so that one XOR swaps the two. Some kernels can do without, if they must.
fn start_of_second_buffer(kernel: &Derivation<'_>, buffer: Buffer) -> i64 {
    let rounded = next_power_of_two(buffer.aligned);
    if rounded + buffer.aligned <= kernel.max_lds() {
        return rounded;
    }
    let one_buffer = kernel.one_lds_buffer();
    let can_swap_by_adding = (kernel.gpu.wmma && one_buffer != Choice::Given(1))
        || (kernel.prefetch_global_read() == 2 && one_buffer == Choice::Given(0));
    if can_swap_by_adding { buffer.aligned } else { rounded }
}
