//! What is the same for all candidates of a group: the version, the GPU and the problem type.

use hwtarget::Processor;
use tensile_config::{Config, InstructionShape, ProblemType, Value};

use super::capabilities::Capabilities;
use super::inputs::Input;
use super::problem::Problem;
use super::version::{self, Version};
use crate::{Error, UnknownGpu};

pub(super) struct Context {
    pub(super) version: &'static Version,
    pub(super) processor: Processor,
    pub(super) gpu: Capabilities,
    pub(super) problem: Problem,
    pub(super) is_problem_covered: bool,
    /// A parameter that the rules read, and a user's own table lacks.
    pub(super) missing_input: Option<&'static str>,
    /// The shapes that upstream lists for the type, if it looks them up at all.
    pub(super) listed_shapes: Option<Vec<InstructionShape>>,
    /// Those of them that it knows this GPU to lack.
    pub(super) absent_shapes: &'static [InstructionShape],
    /// The bytes of LDS that one kernel may use.
    pub(super) max_lds: i64,
    /// The bytes that the kernels on one compute unit share.
    pub(super) device_lds: i64,
    /// The global `SplitGSU`.
    pub(super) splits_gsu: bool,
}

impl Context {
    pub(super) fn new(
        config: &Config,
        problem_type: &ProblemType,
        processor: Processor,
    ) -> Result<Self, Error> {
        let version = Version::of(config).ok_or(Error::Legacy)?;
        let Some(gpu) = version.gpus.get(processor) else {
            return Err(unknown_gpu(version, processor).into());
        };
        let mut max_lds = processor.lds_bytes().into();
        let mut device_lds = max_lds;
        if version.takes_lds_from_globals {
            max_lds = bytes_in_global(config, "MaxLDS").unwrap_or(max_lds);
            device_lds = bytes_in_global(config, "DeviceLDS").unwrap_or(device_lds);
        }
        Ok(Self {
            version,
            processor,
            gpu,
            problem: Problem::of(problem_type),
            is_problem_covered: (version.covers_problem)(problem_type),
            missing_input: missing_input(config),
            listed_shapes: listed_shapes(config, problem_type, gpu),
            absent_shapes: version
                .gpus
                .absent_shapes(processor, problem_type.data_type().letters()),
            max_lds,
            device_lds,
            splits_gsu: config.global("SplitGSU").is_some_and(Value::is_truthy),
        })
    }

    pub(super) fn has_waves_of_32(&self) -> bool {
        self.processor.wavefront_sizes().contains(&32)
    }

    pub(super) fn default_wavefront_size(&self) -> i64 {
        self.processor.wavefront_sizes().first().map_or(64, |&size| size.into())
    }

    /// Whether the GPU's ISA version starts with these numbers.
    pub(super) fn isa_starts_with(&self, numbers: &[u8]) -> bool {
        let isa = self.processor.isa();
        [isa.major, isa.minor, isa.stepping].starts_with(numbers)
    }
}

fn missing_input(config: &Config) -> Option<&'static str> {
    config.missing_defaults().into_iter().find(|name| Input::named(name).is_some())
}

fn bytes_in_global(config: &Config, name: &str) -> Option<i64> {
    let bytes = config.global_or_default(name)?.python_int()?;
    Some(bytes.clamp(0, 1 << 40) as i64)
}

fn listed_shapes(
    config: &Config,
    problem: &ProblemType,
    gpu: Capabilities,
) -> Option<Vec<InstructionShape>> {
    if gpu.mfma || problem.flag("Sparse") {
        Some(config.mfma_shapes(problem).to_vec())
    } else if gpu.wmma {
        Some(config.wmma_shapes().to_vec())
    } else {
        None
    }
}

fn unknown_gpu(version: &Version, processor: Processor) -> UnknownGpu {
    let later_edition = version::ALL.into_iter().find(|other| {
        other.reads.dialect == version.reads.dialect
            && other.reads.edition > version.reads.edition
            && other.gpus.get(processor).is_some()
    });
    UnknownGpu {
        processor,
        known: version.gpus.names().collect(),
        edition_with_it: later_edition.and_then(|other| other.reads.edition),
    }
}
