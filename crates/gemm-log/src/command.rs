//! A command of `hipblaslt-bench` or `rocblas-bench`, read as that program would read it.

use super::fields::{Field, Fields};
use super::gemm::{Call, CallError};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Program {
    HipBlasLt,
    RocBlas,
}

const PROGRAMS: [(&str, Program); 2] =
    [("hipblaslt-bench", Program::HipBlasLt), ("rocblas-bench", Program::RocBlas)];

/// The options that bear on the problem. All others are passed over.
const OPTIONS: [(&str, Field); 45] = [
    ("-m", Field::M),
    ("--sizem", Field::M),
    ("-n", Field::N),
    ("--sizen", Field::N),
    ("-k", Field::K),
    ("--sizek", Field::K),
    ("--batch_count", Field::Batch),
    ("--batch", Field::Batch),
    ("--batch_mode", Field::BatchMode),
    ("--lda", Field::Lda),
    ("--ldb", Field::Ldb),
    ("--ldc", Field::Ldc),
    ("--ldd", Field::Ldd),
    ("--transA", Field::TransposeA),
    ("--transposeA", Field::TransposeA),
    ("--transB", Field::TransposeB),
    ("--transposeB", Field::TransposeB),
    ("-f", Field::Function),
    ("--function", Field::Function),
    ("-r", Field::Precision),
    ("--precision", Field::Precision),
    ("--a_type", Field::AType),
    ("--b_type", Field::BType),
    ("--c_type", Field::CType),
    ("--d_type", Field::DType),
    ("--compute_type", Field::ComputeType),
    ("--compute_input_typeA", Field::ComputeInputTypeA),
    ("--compute_input_typeB", Field::ComputeInputTypeB),
    ("--math_mode", Field::MathMode),
    ("--flags", Field::Flags),
    ("--bias_vector", Field::BiasVector),
    ("--bias_source", Field::BiasSource),
    ("--bias_type", Field::BiasType),
    ("--activation_type", Field::Activation),
    ("--scaleA", Field::ScaleA),
    ("--scaleB", Field::ScaleB),
    ("--scaleC", Field::ScaleC),
    ("--scaleD", Field::ScaleD),
    ("--scaleAlpha_vector", Field::ScaleAlphaVector),
    ("--grouped_gemm", Field::GroupedGemm),
    ("--swizzleA", Field::SwizzleA),
    ("--swizzleB", Field::SwizzleB),
    ("--use_e", Field::UseE),
    ("--gradient", Field::Gradient),
    ("--amaxD", Field::AmaxD),
];

const SIZES: [Field; 3] = [Field::M, Field::N, Field::K];
const DEFAULT_SIZE: &str = "128";
const MATRIX_TYPES: [Field; 4] = [Field::AType, Field::BType, Field::CType, Field::DType];

/// Gives `take` what becomes of each command in an entry that names a size.
pub(super) fn read_all(entry: &str, mut take: impl FnMut(Result<Call, CallError>)) {
    if find_program(entry).is_none() {
        if let Some(call) = read_without_program(entry) {
            take(call);
        }
        return;
    }
    let mut rest = entry;
    while let Some((program, after_name)) = find_program(rest) {
        let (arguments, after_command) = split_at_end_of_command(after_name);
        if let Some(call) = read(program, arguments) {
            take(call);
        }
        rest = after_command;
    }
}

/// The first program that is named, and what follows its name.
fn find_program(text: &str) -> Option<(Program, &str)> {
    for (start, ending) in text.match_indices("-bench") {
        let (through_name, after) = text.split_at(start + ending.len());
        let after = after.strip_prefix(".exe").unwrap_or(after);
        let after = after.strip_prefix(['"', '\'']).unwrap_or(after);
        for (name, program) in PROGRAMS {
            if through_name.ends_with(name) && after.starts_with([' ', '\t']) {
                return Some((program, after));
            }
        }
    }
    None
}

/// A comment is in neither part.
fn split_at_end_of_command(text: &str) -> (&str, &str) {
    let comment = text.find(" #").or_else(|| text.find("\t#"));
    let text = &text[..comment.unwrap_or(text.len())];
    let Some(end) = text.find(['|', ';', '&', '>', '<']) else { return (text, "") };
    let (mut arguments, rest) = text.split_at(end);
    // The 2 of `2>` is no argument.
    if rest.starts_with('>') {
        for stream in [" 1", " 2"] {
            arguments = arguments.strip_suffix(stream).unwrap_or(arguments);
        }
    }
    (arguments, rest)
}

/// `grep -o` cuts the name off, and a script has `$BENCH` for it. Other programs take sizes too,
/// so an option must tell which it is.
fn read_without_program(entry: &str) -> Option<Result<Call, CallError>> {
    let start = if entry.starts_with('-') { 0 } else { entry.find(" -")? };
    let (arguments, _) = split_at_end_of_command(&entry[start..]);
    let words = words_of(arguments);
    let fields = fields_of(Program::RocBlas, &words);
    if !SIZES.into_iter().all(|size| fields.has(size)) {
        return None;
    }
    let has_any = |options: &[&str]| words.iter().any(|word| options.contains(word));
    if has_any(&["--api_method", "--transA", "--transB"]) {
        read(Program::HipBlasLt, arguments)
    } else if has_any(&["--transposeA", "--transposeB"]) || fields.names_a_gemm() {
        read(Program::RocBlas, arguments)
    } else {
        None
    }
}

/// `None` without a size, as for prose, `--help` and `--yaml FILE`: defaults must not invent a call.
fn read(program: Program, arguments: &str) -> Option<Result<Call, CallError>> {
    let words = words_of(arguments);
    let fields = fields_of(program, &words);
    let misspelling = words.iter().find_map(|word| misspelling(word));
    let names_a_size = SIZES.into_iter().any(|size| fields.has(size))
        || misspelling.is_some_and(|(_, field)| SIZES.contains(&field));
    if !names_a_size {
        return None;
    }
    if find_program(arguments).is_some() {
        return Some(Err(CallError::Interleaved));
    }
    if let Some((word, _)) = misspelling {
        return Some(Err(CallError::MisspeltOption(word.to_owned())));
    }
    let is_logged = words.first() == Some(&"--api_method") && !fields.has(Field::Precision);
    if is_logged && !is_whole(&fields) {
        return Some(Err(CallError::CutOff));
    }
    Some(with_defaults(program, fields))
}

/// Without the shell's quotes, and the marks that prose or a script puts round a command.
fn words_of(arguments: &str) -> Vec<&str> {
    arguments.split_whitespace().map(|word| word.trim_matches(['"', '\'', '`', ')'])).collect()
}

fn fields_of<'a>(program: Program, words: &[&'a str]) -> Fields<'a> {
    let mut fields = Fields::default();
    for (position, word) in words.iter().enumerate() {
        let Some(field) = field_of(word) else { continue };
        let value = match words.get(position + 1) {
            Some(next) if !is_option(next) => next,
            _ => "true",
        };
        // hipblaslt-bench collects these for a grouped GEMM, and a plain one takes the first.
        let is_collected = SIZES.contains(&field)
            || matches!(field, Field::Lda | Field::Ldb | Field::Ldc | Field::Ldd);
        if program == Program::HipBlasLt && is_collected {
            fields.set_default(field, value);
        } else {
            fields.set(field, value);
        }
    }
    fields
}

fn field_of(word: &str) -> Option<Field> {
    if !word.starts_with('-') {
        return None;
    }
    OPTIONS.iter().find(|(option, _)| *option == word).map(|&(_, field)| field)
}

/// A negative number is a value.
fn is_option(word: &str) -> bool {
    word.starts_with('-') && word.parse::<f64>().is_err()
}

/// An option with `=`, too many or too few dashes, or cut short. Both programs refuse those, and
/// passing one over would put a default in its place.
fn misspelling(word: &str) -> Option<(&str, Field)> {
    if !word.starts_with('-') || field_of(word).is_some() {
        return None;
    }
    let (written, _) = word.split_once('=').unwrap_or((word, ""));
    let name = written.trim_start_matches('-');
    for (option, field) in OPTIONS {
        let is_abbreviated = name.len() >= 3 && option.starts_with(written);
        if is_abbreviated || option.trim_start_matches('-') == name {
            return Some((word, field));
        }
    }
    None
}

/// hipBLASLt's logger writes all of these.
fn is_whole(fields: &Fields<'_>) -> bool {
    let others = [Field::TransposeA, Field::TransposeB, Field::ComputeType];
    SIZES.into_iter().chain(MATRIX_TYPES).chain(others).all(|field| fields.has(field))
}

fn with_defaults(program: Program, mut fields: Fields<'_>) -> Result<Call, CallError> {
    let mut has_default_size = false;
    for size in SIZES {
        has_default_size |= !fields.has(size);
        fields.set_default(size, DEFAULT_SIZE);
    }
    fields.set_default(Field::TransposeA, "N");
    fields.set_default(Field::TransposeB, "N");

    let usual_precision = if program == Program::HipBlasLt { "f16_r" } else { "f32_r" };
    let precision = fields.get(Field::Precision).unwrap_or(usual_precision);
    for field in MATRIX_TYPES {
        fields.set_default(field, precision);
    }
    match program {
        Program::HipBlasLt => {
            fields.set_default(Field::Function, "matmul");
            fields.set_default(Field::ComputeType, "f32_r");
        }
        Program::RocBlas => fields.set_default(Field::ComputeType, precision),
    }
    Ok(Call { has_default_size, ..fields.call()? })
}
