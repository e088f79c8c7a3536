//! Whether the library would ask a file about a call. These rules were read in its source.

use gemm_log::{Epilogue, Kind, Operation, bytes_of};
use indexmap::IndexSet;
use tensile_config::{DataType, Edition, ProblemType, Version};
use yamldoc::Value;

use super::Gpu;
use crate::Header;
use crate::files::File;
use crate::read::{Start, is_lite};

/// No call that a log can give uses these.
const NEVER_CALLED: [&str; 10] = [
    "GroupedGemm",
    "Sparse",
    "Gradient",
    "UseE",
    "OutputAmaxD",
    "SwizzleTensorA",
    "SwizzleTensorB",
    "MXBlockA",
    "MXBlockB",
    "StochasticRounding",
];

/// The build leaves such folders out.
pub(super) fn is_experimental(file: &File) -> bool {
    let folders = file.relative().and_then(|path| path.parent());
    folders.into_iter().flatten().any(|name| name.eq_ignore_ascii_case("Experimental"))
}

fn is_for(architecture: &str, gpu: Gpu) -> bool {
    architecture == gpu.processor.name() || architecture == "fallback"
}

/// By what comes before its solutions, which may yet make it of either edition.
pub(super) fn may_serve(start: &Start<'_>, kinds: &IndexSet<&Kind>, gpu: Gpu) -> bool {
    if start.architecture.is_some_and(|architecture| !is_for(architecture, gpu)) {
        return false;
    }
    let Some(keys) = start.problem_keys else { return true };
    let mut versions = vec![Version::CLASSIC];
    if is_lite(keys) {
        versions = Edition::ALL.iter().map(|&edition| Version::lite(edition)).collect();
    }
    versions.into_iter().any(|version| match version.problem_type(keys) {
        Some(problem) => kinds.iter().any(|kind| fits(&problem, version, kind, gpu)),
        None => false,
    })
}

/// The more a file says of its GPU, the sooner it is asked. `None` if it is never asked on this one.
pub(super) fn tier(header: &Header, gpu: Gpu) -> Option<u8> {
    let is_asked = is_for(&header.architecture, gpu)
        && header.cu_count.is_none_or(|count| Some(count) == gpu.compute_units)
        && header.apu.is_none_or(|is_apu| is_apu == gpu.is_apu)
        && header.metric == "DeviceEfficiency"
        && !header.is_fp16_alt;
    if !is_asked {
        return None;
    }
    Some(match (header.apu, header.cu_count) {
        _ if header.architecture == "fallback" => 4,
        (Some(_), Some(_)) => 0,
        (Some(_), None) => 1,
        (None, Some(_)) => 2,
        (None, None) => 3,
    })
}

pub(super) fn serves(header: &Header, kind: &Kind, gpu: Gpu) -> bool {
    header.problem_type.as_ref().is_some_and(|problem| fits(problem, header.tensile, kind, gpu))
}

fn fits(problem: &ProblemType, version: Version, kind: &Kind, gpu: Gpu) -> bool {
    let kind = kind.respelt(|letters| letters_in(version, gpu, letters));
    has_layout(problem, &kind) && has_types(problem, &kind) && has_epilogue(problem, &kind.epilogue)
}

/// The 8-bit floats of gfx942 have an `N` only in a version that also knows the OCP formats.
fn letters_in(version: Version, gpu: Gpu, letters: &'static str) -> &'static str {
    match letters {
        "F8N" if !version.has_ocp_floats() => "F8",
        "B8N" if !version.has_ocp_floats() => "B8",
        "F8" if version.has_ocp_floats() && gpu.processor.has_fnuz_floats() => "F8N",
        "B8" if version.has_ocp_floats() && gpu.processor.has_fnuz_floats() => "B8N",
        _ => letters,
    }
}

fn has_layout(problem: &ProblemType, kind: &Kind) -> bool {
    let [a, b] = kind.operations;
    problem.operation() == tensile_config::Operation::Gemm
        && problem.flag("TransposeA") == a.transposes()
        && problem.flag("TransposeB") == b.transposes()
        && problem.flag("ComplexConjugateA") == (a == Operation::ConjugateTranspose)
        && problem.flag("ComplexConjugateB") == (b == Operation::ConjugateTranspose)
        && problem.flag("Batched")
        && problem.flag("UseBeta")
        && problem.flag("StridedBatched") != kind.has_pointer_batch
        && !NEVER_CALLED.iter().any(|key| problem.flag(key))
}

fn has_types(problem: &ProblemType, kind: &Kind) -> bool {
    let stored = [halves(problem.a_type())[0], halves(problem.b_type())[1]];
    stored == kind.stored
        && problem.data_type().letters() == kind.data_type()
        && problem.dest_type().letters() == kind.dest
        && problem.flag("HighPrecisionAccumulate")
            == (bytes_of(kind.compute) > bytes_of(kind.stored[0]))
        && problem.reduced_type().is_some() == (kind.compute == "X")
}

/// What a type means for A, and for B.
fn halves(data_type: &DataType) -> [&str; 2] {
    match data_type.letters() {
        "F8B8" => ["F8", "B8"],
        "B8F8" => ["B8", "F8"],
        "F8B8N" => ["F8N", "B8N"],
        "B8F8N" => ["B8N", "F8N"],
        letters => [letters; 2],
    }
}

/// A kernel that has more than the call uses will do.
fn has_epilogue(problem: &ProblemType, call: &Epilogue) -> bool {
    let extras = problem.extras();
    let scale = match problem.get("UseScaleAB") {
        Some(Value::Bool(true)) => Some("Scalar"),
        other => other.and_then(Value::as_str),
    };
    // 1 is along M, 2 along N and 3 either.
    let alpha_sides = problem.get("UseScaleAlphaVec").and_then(Value::python_int).unwrap_or(0);
    let has_bias_type =
        |letters: &str| extras.bias_types.iter().any(|one| one.letters() == letters);
    call.bias.as_ref().is_none_or(|(_, letters)| has_bias_type(letters))
        && (call.activation.is_none() || extras.has_activation)
        && (call.scale.is_none() || call.scale == scale)
        && (!call.scales_c_and_d || problem.flag("UseScaleCD"))
        && (!call.scales_alpha || alpha_sides % 2 == 1)
}
