//! The parameters that the rules read, as typed fields. Names are looked up once for each listed
//! value, never for a candidate.

use tensile_config::{Dialect, Edition, Parameter, Value};

use super::context::Version;

/// Widths and pads of -1 are automatic, until a stage settles them. Pairs are for A and B.
#[derive(Clone, Copy, Default)]
pub(super) struct Knobs {
    pub(super) instruction: Numbers,
    pub(super) work_group: Numbers,
    pub(super) thread_tile: Numbers,
    pub(super) wavefront: i64,
    pub(super) tile_ratio: [i64; 2],
    pub(super) language: Language,

    pub(super) depth: i64,
    pub(super) inner_unroll: i64,
    pub(super) schedule: i64,
    pub(super) schedules_local_write: bool,
    pub(super) stagger: i64,
    pub(super) stagger_stride: i64,
    pub(super) global_split: i64,
    pub(super) global_split_algorithm: Accumulation,
    pub(super) stream_k: bool,
    pub(super) stream_k_atomic: bool,
    pub(super) is_persistent: bool,

    pub(super) global_prefetch: i64,
    pub(super) global_read_width: [i64; 2],
    /// Classic's setting for both tensors.
    pub(super) shared_global_read_width: i64,
    pub(super) coalesced_loads: [i64; 2],
    pub(super) wave_separate: [i64; 2],
    pub(super) thread_separate: [bool; 2],
    pub(super) reads_per_instruction: f64,
    pub(super) buffer_load: bool,
    pub(super) fractional_load: bool,
    pub(super) swaps_read_order: bool,
    pub(super) expands_pointer_swap: bool,
    pub(super) direct_to_vgpr: [bool; 2],
    pub(super) direct_to_lds: [bool; 2],
    pub(super) free_multiple: [i64; 2],
    pub(super) summation_multiple: i64,

    pub(super) vector_width: [i64; 2],
    pub(super) local_prefetch: i64,
    pub(super) local_read_width: i64,
    pub(super) clusters_local_read: bool,
    pub(super) converts_after_read: bool,
    pub(super) transpose_lds: i64,
    pub(super) is_depth_major: [bool; 2],
    pub(super) pad: [i64; 2],
    pub(super) pad_block: [i64; 2],
    pub(super) one_buffer: i64,
    pub(super) depth_divisor: i64,
    pub(super) max_occupancy: i64,
    pub(super) max_lds: i64,

    pub(super) source_swap: bool,
    pub(super) buffer_store: bool,
    pub(super) store_width: i64,
    pub(super) remap_width: i64,
    pub(super) batch_store: i64,

    pub(super) is_custom_kernel: bool,
    pub(super) skips_rules: bool,
    /// Whether some value is beyond what the rules are known to cover.
    pub(super) is_beyond_rules: bool,
}

/// A short list, held without allocating.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbers {
    all: [i64; 9],
    len: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Language {
    #[default]
    Source,
    Assembly,
}

/// Where the partial sums of a split K go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Accumulation {
    #[default]
    SingleBuffer,
    MultipleBuffer,
    SingleKernel,
    Partials,
}

/// Gives one parameter one value.
pub(super) type Turn = Box<dyn Fn(&mut Knobs) + Send + Sync>;

pub(super) fn turn(parameter: &Parameter, value: &Value, version: Version) -> Turn {
    fn set<T: Decode>(value: &Value, store: fn(&mut Knobs, T)) -> Turn {
        match T::decode(value) {
            Some(decoded) => Box::new(move |knobs| store(knobs, decoded)),
            None => Box::new(|knobs| knobs.is_beyond_rules = true),
        }
    }
    macro_rules! to {
        ($($field:tt)+) => { set(value, |knobs, decoded| knobs.$($field)+ = decoded) };
    }
    let is_unread_feature = || {
        version == Version::Lite2026
            && !parameter.exists_in(Dialect::Lite, Some(Edition::Y2024))
            && !parameter.default_value().is_some_and(|default| default.python_eq(value))
    };
    match parameter.name() {
        "MatrixInstruction" => to!(instruction),
        "WorkGroup" => to!(work_group),
        "ThreadTile" => to!(thread_tile),
        "WavefrontSize" => to!(wavefront),
        "MacroTileShapeMin" => to!(tile_ratio[0]),
        "MacroTileShapeMax" => to!(tile_ratio[1]),
        "KernelLanguage" => to!(language),
        "DepthU" => to!(depth),
        "InnerUnroll" => to!(inner_unroll),
        "ScheduleIterAlg" => to!(schedule),
        "ScheduleLocalWrite" => to!(schedules_local_write),
        "StaggerU" => to!(stagger),
        "StaggerUStride" => to!(stagger_stride),
        "GlobalSplitU" => to!(global_split),
        "GlobalSplitUAlgorithm" => to!(global_split_algorithm),
        "StreamK" => to!(stream_k),
        "StreamKAtomic" => to!(stream_k_atomic),
        "PersistentKernel" => to!(is_persistent),
        "PrefetchGlobalRead" => to!(global_prefetch),
        "GlobalReadVectorWidthA" | "GlobalLoadVectorWidthA" => to!(global_read_width[0]),
        "GlobalReadVectorWidthB" | "GlobalLoadVectorWidthB" => to!(global_read_width[1]),
        "GlobalReadVectorWidth" => to!(shared_global_read_width),
        "NumLoadsCoalescedA" => to!(coalesced_loads[0]),
        "NumLoadsCoalescedB" => to!(coalesced_loads[1]),
        "WaveSeparateGlobalReadA" => to!(wave_separate[0]),
        "WaveSeparateGlobalReadB" => to!(wave_separate[1]),
        "ThreadSeparateGlobalReadA" => to!(thread_separate[0]),
        "ThreadSeparateGlobalReadB" => to!(thread_separate[1]),
        "GlobalReadPerMfma" => to!(reads_per_instruction),
        "BufferLoad" => to!(buffer_load),
        "FractionalLoad" => to!(fractional_load),
        "UnrollLoopSwapGlobalReadOrder" => to!(swaps_read_order),
        "ExpandPointerSwap" => to!(expands_pointer_swap),
        "DirectToVgprA" => to!(direct_to_vgpr[0]),
        "DirectToVgprB" => to!(direct_to_vgpr[1]),
        "DirectToLds" => set(value, |knobs, is_on| knobs.direct_to_lds = [is_on; 2]),
        "DirectToLdsA" => to!(direct_to_lds[0]),
        "DirectToLdsB" => to!(direct_to_lds[1]),
        "AssertFree0ElementMultiple" => to!(free_multiple[0]),
        "AssertFree1ElementMultiple" => to!(free_multiple[1]),
        "AssertSummationElementMultiple" => to!(summation_multiple),
        "VectorWidth" | "VectorWidthA" => to!(vector_width[0]),
        "VectorWidthB" => to!(vector_width[1]),
        "PrefetchLocalRead" => to!(local_prefetch),
        "LocalReadVectorWidth" => to!(local_read_width),
        "ClusterLocalRead" => to!(clusters_local_read),
        "ConvertAfterDS" => to!(converts_after_read),
        "TransposeLDS" => to!(transpose_lds),
        "UnrollMajorLDSA" => to!(is_depth_major[0]),
        "UnrollMajorLDSB" => to!(is_depth_major[1]),
        "LdsPadA" => to!(pad[0]),
        "LdsPadB" => to!(pad[1]),
        "LdsBlockSizePerPadA" => to!(pad_block[0]),
        "LdsBlockSizePerPadB" => to!(pad_block[1]),
        "1LDSBuffer" => to!(one_buffer),
        "DepthULdsDivisor" => to!(depth_divisor),
        "MaxOccupancy" => to!(max_occupancy),
        "MaxLDS" => to!(max_lds),
        "SourceSwap" => to!(source_swap),
        "BufferStore" => to!(buffer_store),
        "StoreVectorWidth" => to!(store_width),
        "StoreRemapVectorWidth" => to!(remap_width),
        "NumElementsPerBatchStore" => to!(batch_store),
        "CustomKernelName" => to!(is_custom_kernel),
        "NoReject" => to!(skips_rules),
        name if name == "ISA" || is_unread_feature() => {
            Box::new(|knobs| knobs.is_beyond_rules = true)
        }
        _ => Box::new(|_| ()),
    }
}

impl Numbers {
    pub(super) fn as_slice(&self) -> &[i64] {
        &self.all[..self.len]
    }
}

trait Decode: Copy + Send + Sync + 'static {
    fn decode(value: &Value) -> Option<Self>;
}

impl Decode for bool {
    fn decode(value: &Value) -> Option<Self> {
        Some(value.is_truthy())
    }
}

/// Real values are far below these bounds, which keep the rules' products from overflowing.
impl Decode for i64 {
    fn decode(value: &Value) -> Option<Self> {
        i64::try_from(value.python_int()?).ok().filter(|number| (-4096..=1 << 20).contains(number))
    }
}

impl Decode for Numbers {
    fn decode(value: &Value) -> Option<Self> {
        let (items, mut all) = (value.as_list()?, [0; 9]);
        for (index, item) in items.iter().enumerate() {
            *all.get_mut(index)? = i64::decode(item).filter(|number| number.abs() <= 1024)?;
        }
        Some(Self { all, len: items.len() })
    }
}

impl Decode for f64 {
    fn decode(value: &Value) -> Option<Self> {
        if let Value::Float(number) = value {
            Some(*number)
        } else {
            i64::decode(value).map(|whole| whole as f64)
        }
    }
}

impl Decode for Language {
    fn decode(value: &Value) -> Option<Self> {
        Some(if value.as_str()? == "Assembly" { Self::Assembly } else { Self::Source })
    }
}

impl Decode for Accumulation {
    fn decode(value: &Value) -> Option<Self> {
        match value.as_str()? {
            "SingleBuffer" => Some(Self::SingleBuffer),
            "MultipleBuffer" => Some(Self::MultipleBuffer),
            "MultipleBufferSingleKernel" => Some(Self::SingleKernel),
            _ => None,
        }
    }
}
