//! An entry of a call list: what `HIPBLASLT_LOG_MASK=64` and `ROCBLAS_LAYER=4` write, and people
//! write for `--yaml`.

use super::fields::{Field, Fields};
use super::gemm::{Call, CallError};

const KEYS: [(&str, Field); 38] = [
    ("function", Field::Function),
    ("rocblas_function", Field::Function),
    ("M", Field::M),
    ("N", Field::N),
    ("K", Field::K),
    ("batch_count", Field::Batch),
    ("batch_mode", Field::BatchMode),
    ("lda", Field::Lda),
    ("ldb", Field::Ldb),
    ("ldc", Field::Ldc),
    ("ldd", Field::Ldd),
    ("transA", Field::TransposeA),
    ("transB", Field::TransposeB),
    ("a_type", Field::AType),
    ("b_type", Field::BType),
    ("c_type", Field::CType),
    ("d_type", Field::DType),
    ("compute_type", Field::ComputeType),
    ("compute_input_typeA", Field::ComputeInputTypeA),
    ("compute_input_typeB", Field::ComputeInputTypeB),
    ("math_mode", Field::MathMode),
    ("flags", Field::Flags),
    ("bias_vector", Field::BiasVector),
    ("bias_source", Field::BiasSource),
    ("bias_type", Field::BiasType),
    ("activation_type", Field::Activation),
    ("scaleA", Field::ScaleA),
    ("scaleB", Field::ScaleB),
    ("scaleC", Field::ScaleC),
    ("scaleD", Field::ScaleD),
    ("scaleAlpha_vector", Field::ScaleAlphaVector),
    ("grouped_gemm", Field::GroupedGemm),
    ("swizzleA", Field::SwizzleA),
    ("swizzleB", Field::SwizzleB),
    ("use_e", Field::UseE),
    ("gradient", Field::Gradient),
    ("amaxD", Field::AmaxD),
    ("call_count", Field::CallCount),
];

/// Gives `take` what becomes of each mapping in an entry that names a function.
pub(super) fn read_all(entry: &str, mut take: impl FnMut(Result<Call, CallError>)) {
    for after_brace in entry.split('{').skip(1) {
        let closed = after_brace.split_once('}');
        let mut fields = fields_of(closed.map_or(after_brace, |(inside, _)| inside));
        if !fields.has(Field::Function) {
            continue;
        }
        if closed.is_none() {
            take(Err(CallError::CutOff));
            continue;
        }
        take_apart_function(&mut fields);
        take(fields.call());
    }
}

/// The mappings are flat, and no value that is read holds a comma.
fn fields_of(mapping: &str) -> Fields<'_> {
    let mut fields = Fields::default();
    for entry in mapping.split(',') {
        let Some((key, value)) = entry.split_once(':') else { continue };
        if let Some(&(_, field)) = KEYS.iter().find(|(known, _)| *known == bare(key)) {
            fields.set(field, bare(value));
        }
    }
    fields
}

fn bare(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// In `rocblas_sgemm_64` the letter gives all five types, and `_64` is the width of its integers.
fn take_apart_function(fields: &mut Fields<'_>) {
    let Some(name) = fields.get(Field::Function) else { return };
    let name = name.strip_prefix("rocblas_").unwrap_or(name);
    let name = name.strip_suffix("_64").unwrap_or(name);
    fields.set(Field::Function, name);
    let Some((letter, function)) = name.split_at_checked(1) else { return };
    if !["h", "s", "d", "c", "z"].contains(&letter) || !function.starts_with("gemm") {
        return;
    }
    fields.set(Field::Function, function);
    for field in [Field::AType, Field::BType, Field::CType, Field::DType, Field::ComputeType] {
        fields.set(field, letter);
    }
}
