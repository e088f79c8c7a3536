//! What upstream finds out about each GPU, by asking the assembler. The tables are in `data/`.

use std::collections::HashSet;

use hwtarget::Processor;
use indexmap::IndexMap;
use serde::Deserialize;
use tensile_config::InstructionShape;

const FORMAT: u32 = 1;

/// The GPUs that one version knows.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GpuTable {
    format: u32,
    #[serde(rename = "source")]
    _source: String,
    gpus: IndexMap<String, Capabilities>,
    /// By GPU and then by type: the shapes that upstream lists, but knows that GPU to lack.
    #[serde(default)]
    absent_shapes: IndexMap<String, IndexMap<String, Vec<InstructionShape>>>,
    /// For a version whose rules do not cover all of its parameters, those that they do.
    #[serde(default)]
    pub(super) covered_parameters: HashSet<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Capabilities {
    /// The matrix instructions of CDNA.
    pub(super) mfma: bool,
    /// Those of RDNA.
    pub(super) wmma: bool,
    /// Their second form, of gfx12.
    pub(super) wmma_v2: bool,
    /// Upstream's `HasEccHalf`: a 16-bit load overwrites its whole register.
    pub(super) ecc_half: bool,
    /// MFMA for doubles.
    pub(super) mfma_f64: bool,
    /// MFMA that sums into the ordinary registers, as `MIArchVgpr` asks.
    pub(super) mfma_vgpr: bool,
    /// An atomic addition of singles.
    pub(super) atomic_add: bool,
    /// Loads that write straight into the LDS, of 4 bytes.
    pub(super) direct_to_lds: bool,
    /// The same of 16 bytes.
    pub(super) direct_to_lds_x4: bool,
    /// Reads from the LDS that transpose 16-bit elements.
    pub(super) transposing_local_reads: bool,
    /// Reads from memory that transpose 8-bit and 16-bit elements.
    pub(super) transposing_global_reads: bool,
    /// The bit that `NonTemporal` values from 4 up ask for.
    pub(super) non_temporal_modifier: bool,
    /// Atomic additions of pairs of bfloat16.
    pub(super) bf16_atomics: bool,
    /// An instruction that rounds to bfloat16.
    pub(super) bf16_conversion: bool,
    /// Whether XF32 is made of bfloat16 instructions, for want of its own.
    pub(super) emulates_xf32: bool,
    /// Whether a kernel's first arguments can arrive in registers.
    pub(super) preloads_arguments: bool,
    /// Whether upstream has hand-written schedules of the main loop for some of its tiles.
    pub(super) custom_schedules: bool,
}

impl GpuTable {
    pub(super) fn built_in(json: &str) -> Self {
        let table: Self = serde_json::from_str(json).expect("a built-in table is valid");
        assert_eq!(table.format, FORMAT);
        table
    }

    pub(super) fn get(&self, processor: Processor) -> Option<Capabilities> {
        self.gpus.get(processor.name()).copied()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.gpus.keys().map(String::as_str)
    }

    pub(super) fn absent_shapes(&self, processor: Processor, letters: &str) -> &[InstructionShape] {
        let Some(by_type) = self.absent_shapes.get(processor.name()) else { return &[] };
        by_type.get(letters).map_or(&[], Vec::as_slice)
    }
}
