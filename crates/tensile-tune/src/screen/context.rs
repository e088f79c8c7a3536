//! What is the same for all candidates of a group: the version, the GPU and the problem type.

use std::sync::LazyLock;

use diagnostics::words::one_of;
use hwtarget::Processor;
use indexmap::IndexMap;
use serde::Deserialize;
use tensile_config::{Config, DataType, Dialect, Edition, Group, Operation, ProblemType, Value};

use crate::Error;

/// M, N, K and the number of blocks.
pub(super) type Shape = [i64; 4];

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/capabilities.json")).expect("the built-in table")
});

#[derive(Deserialize)]
struct Tables {
    classic: Table,
    lite: Table,
}

#[derive(Deserialize)]
struct Table {
    gpus: IndexMap<String, Capabilities>,
    mfma: IndexMap<String, Vec<Shape>>,
    #[serde(default)]
    sparse: IndexMap<String, Vec<Shape>>,
    wmma: Vec<Shape>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Capabilities {
    pub(super) mfma: bool,
    pub(super) wmma: bool,
    pub(super) wmma_v2: bool,
    pub(super) wave32: bool,
    pub(super) ecc_half: bool,
    bf16_1k: bool,
    bf16_original: bool,
    i8_908: bool,
    i8_940: bool,
    since_2026: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    Classic,
    Lite2024,
    Lite2026,
}

/// An element type, as far as the rules tell types apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    Single,
    Double,
    Complex,
    DoubleComplex,
    Half,
    BFloat,
    Int32,
    Int8,
    Float8,
    Other,
}

pub(super) struct Context {
    pub(super) version: Version,
    pub(super) processor: Processor,
    pub(super) gpu: Capabilities,
    pub(super) problem: Problem,
    /// The shapes that upstream lists for the type, if it looks them up at all.
    pub(super) listed_shapes: Option<Vec<Shape>>,
    /// Those of them that classic Tensile knows this GPU to lack.
    pub(super) absent_shapes: Vec<Shape>,
    pub(super) max_lds: i64,
    pub(super) device_lds: i64,
    pub(super) splits_gsu: bool,
}

pub(super) struct Problem {
    pub(super) data: Element,
    pub(super) dest: Element,
    pub(super) compute: Element,
    pub(super) bytes: i64,
    pub(super) dest_bytes: i64,
    pub(super) compute_bytes: i64,
    /// Of A and B in memory.
    pub(super) stored_bytes: [i64; 2],
    /// Whether A and B are stored in another type than they are multiplied in.
    pub(super) is_converted: [bool; 2],
    /// Whether their tile side, and not K, is contiguous in memory.
    pub(super) is_tile_major: [bool; 2],
    pub(super) is_high_precision: bool,
    pub(super) is_sparse: bool,
    pub(super) is_strided: bool,
    pub(super) is_grouped: bool,
    pub(super) scales_c_and_d: bool,
    /// Whether the rules cover this kind of problem.
    pub(super) is_understood: bool,
}

impl Context {
    pub(super) fn new(config: &Config, group: &Group, processor: Processor) -> Result<Self, Error> {
        let (version, table) = match (config.dialect(), config.edition()) {
            (Dialect::Classic, _) => (Version::Classic, &TABLES.classic),
            (Dialect::Lite, Some(Edition::Y2024)) => (Version::Lite2024, &TABLES.lite),
            (Dialect::Lite, _) => (Version::Lite2026, &TABLES.lite),
            _ => return Err(Error::Legacy),
        };
        let gpu = table.capabilities(processor, version)?;
        let lds = |name| match version {
            Version::Lite2026 => processor.lds_bytes().into(),
            _ => config
                .global(name)
                .and_then(Value::python_int)
                .map_or(65_536, |bytes| bytes.clamp(0, 1 << 40) as i64),
        };
        let problem_type = group.problem_type();
        Ok(Self {
            version,
            processor,
            gpu,
            problem: Problem::of(problem_type, version),
            listed_shapes: table.listed_shapes(problem_type, gpu),
            absent_shapes: table.absent_shapes(problem_type, gpu),
            max_lds: lds("MaxLDS"),
            device_lds: lds("DeviceLDS"),
            splits_gsu: config.global("SplitGSU").is_some_and(Value::is_truthy),
        })
    }

    pub(super) fn is_classic(&self) -> bool {
        self.version == Version::Classic
    }

    /// Whether the GPU's ISA version starts with these numbers.
    pub(super) fn isa_starts_with(&self, numbers: &[i64]) -> bool {
        let isa = self.processor.isa();
        [isa.major, isa.minor, isa.stepping].map(i64::from).starts_with(numbers)
    }
}

impl Table {
    fn capabilities(&self, processor: Processor, version: Version) -> Result<Capabilities, Error> {
        let is_known = |gpu: &Capabilities| !gpu.since_2026 || version == Version::Lite2026;
        let remedy = match self.gpus.get(processor.name()) {
            Some(gpu) if is_known(gpu) => return Ok(*gpu),
            Some(_) => "it came with the 2026 edition, which `--edition 2026` selects".to_owned(),
            None => {
                let known = self.gpus.iter().filter(|(_, gpu)| is_known(gpu)).map(|(name, _)| name);
                format!("choose {}", one_of(known))
            }
        };
        Err(Error::UnknownGpu { processor, remedy })
    }

    fn mfma(&self, letters: &str) -> &[Shape] {
        self.mfma.get(letters).map_or(&[], Vec::as_slice)
    }

    fn listed_shapes(&self, problem: &ProblemType, gpu: Capabilities) -> Option<Vec<Shape>> {
        match problem.data_type().letters() {
            letters if problem.flag("Sparse") && !self.sparse.is_empty() => {
                Some(self.sparse.get(letters).cloned().unwrap_or_default())
            }
            _ if !gpu.mfma => gpu.wmma.then(|| self.wmma.clone()),
            "B" => Some([self.mfma("B"), self.mfma("B1k")].concat()),
            "S" if problem.reduced_type().is_some() => Some(self.mfma("X").to_vec()),
            letters => Some(self.mfma(letters).to_vec()),
        }
    }

    fn absent_shapes(&self, problem: &ProblemType, gpu: Capabilities) -> Vec<Shape> {
        let is_in = |list, shape: &Shape| self.mfma(list).contains(shape);
        let is_absent = |shape: &Shape| match problem.data_type().letters() {
            "B" => {
                (is_in("B", shape) && !gpu.bf16_original) || (is_in("B1k", shape) && !gpu.bf16_1k)
            }
            "I8" => {
                (gpu.i8_908 && !is_in("I8_908", shape)) || (gpu.i8_940 && !is_in("I8_940", shape))
            }
            _ => false,
        };
        self.listed_shapes(problem, gpu)
            .into_iter()
            .flatten()
            .filter(|shape| gpu.mfma && is_absent(shape))
            .collect()
    }
}

impl Element {
    fn of(data_type: &DataType) -> Self {
        match data_type.letters() {
            "S" => Self::Single,
            "D" => Self::Double,
            "C" => Self::Complex,
            "Z" => Self::DoubleComplex,
            "H" => Self::Half,
            "B" => Self::BFloat,
            "I" => Self::Int32,
            "I8" => Self::Int8,
            "F8" | "B8" | "F8N" | "B8N" => Self::Float8,
            _ => Self::Other,
        }
    }
}

impl Problem {
    fn of(problem: &ProblemType, version: Version) -> Self {
        let bytes = |data_type: &DataType| data_type.bytes().map_or(0, i64::from);
        let (data_type, stored) = (problem.data_type(), [problem.a_type(), problem.b_type()]);
        let (data, is_converted) =
            (Element::of(data_type), stored.map(|stored| stored != data_type));
        let is_high_precision = problem.flag("HighPrecisionAccumulate");
        let is_widened = is_high_precision && problem.compute_type() == data_type;
        let (compute, compute_bytes) = match data {
            Element::Half | Element::BFloat if is_widened => (Element::Single, 4),
            Element::Int8 if is_widened => (Element::Int32, 4),
            _ => (Element::of(problem.compute_type()), bytes(problem.compute_type())),
        };
        let unread_in_2026 = ["Sparse", "MXBlockA", "MXBlockB", "SwizzleTensorA", "SwizzleTensorB"];
        let is_plain = is_converted == [false; 2]
            && !matches!(data, Element::Other | Element::Complex | Element::DoubleComplex)
            && problem.multiplied_types() == [data_type; 2]
            && problem.reduced_type().is_none()
            && !unread_in_2026.iter().any(|key| problem.flag(key));
        Self {
            data,
            dest: Element::of(problem.dest_type()),
            compute,
            bytes: bytes(data_type),
            dest_bytes: bytes(problem.dest_type()),
            compute_bytes,
            stored_bytes: stored.map(bytes),
            is_converted,
            is_tile_major: [!problem.flag("TransposeA"), problem.flag("TransposeB")],
            is_high_precision,
            is_sparse: problem.flag("Sparse"),
            is_strided: problem.flag("StridedBatched"),
            is_grouped: problem.flag("GroupedGemm"),
            scales_c_and_d: problem.flag("UseScaleCD"),
            is_understood: problem.operation() == Operation::Gemm
                && (is_plain || version != Version::Lite2026),
        }
    }
}
