//! What upstream finds out about each GPU, by asking the assembler. The tables are in `data/`.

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
