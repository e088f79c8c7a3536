//! The config that is made from a log serves the log's calls, and runs.

use std::io::{self, Read};

use gfxspec_diagnostics::Source;
use tensile_config::{Options, Value};
use tensile_tune::log::{Log, Made, to_config};

const LITE: &str = "
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: h, ComputeDataType: s, HighPrecisionAccumulate: true}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [64]
        - VectorWidthA: [1]
      BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [64, 64, 64]]
        - ICacheFlush: [true]
LibraryLogic: {ArchitectureName: gfx942}
";

const CLASSIC: &str = "
GlobalParameters: {MinimumRequiredVersion: 4.33.0}
BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s}
    - ForkParameters: [ThreadTile: [[4, 4]], EdgeType: [ShiftPtr], DepthU: [8]]
      BenchmarkFinalParameters: [ProblemSizes: [Exact: [64, 64, 64]]]
";

/// A call of halves that are summed in single precision. Later flags replace earlier ones.
fn hipblaslt(more: &str) -> String {
    format!(
        "hipblaslt-bench -m 128 -n 64 -k 256 --transA T --transB N --a_type f16_r --b_type f16_r \
         --compute_type f32_r {more}\n"
    )
}

fn rocblas(more: &str) -> String {
    format!("./rocblas-bench -f gemm -m 128 -n 64 -k 256 --transposeA N --transposeB N {more}\n")
}

fn make(log: &str, template: &str) -> Made {
    let log = Log::read(log.as_bytes()).expect("a log");
    assert_eq!(log.first_unusable(), []);
    to_config(&log, &Source::new("template.yaml", template), &Options::default()).expect("a config")
}

/// What the first problem type says for these keys, with `-` for one that it lacks.
fn problem_type(log: &str, template: &str, keys: &[&str]) -> String {
    let source = Source::new("made.yaml", make(log, template).text);
    let document = yamldoc::Loader::new(&source, yamldoc::Dialect::PyYaml).parse();
    let root = document.into_result().expect("YAML").root().to_value();
    let problems = root.get("BenchmarkProblems").and_then(Value::as_list).expect("problems");
    let problem_type = &problems[0].as_list().expect("a problem")[0];
    let mut words = Vec::new();
    for key in keys {
        words.push(problem_type.get(key).map_or("-".to_owned(), Value::to_string));
    }
    words.join(" ")
}

#[test]
fn data_type_is_the_type_that_is_multiplied() {
    let cases = [
        ("", "H - - S"),
        ("--a_type f8_r --compute_type f32_f16_r", "H F8 H S"),
        ("--a_type f32_r --b_type f32_r --compute_type c_f32_fast_bf16_r", "B S S S"),
        ("--compute_input_typeA f8_r --compute_input_typeB bf8_r", "F8B8 H H S"),
        ("--compute_input_typeA f8_r --compute_input_typeB f16_r", "H - - S"),
        ("--a_type f32_r", "H S H S"),
        ("--b_type f8_r", "F8 H F8 S"),
    ];
    let keys = ["DataType", "DataTypeA", "DataTypeB", "ComputeDataType"];
    for (flags, expected) in cases {
        assert_eq!(problem_type(&hipblaslt(flags), LITE, &keys), expected, "{flags}");
    }
}

#[test]
fn what_a_library_chooses_its_kernels_by_is_in_the_problem_type() {
    let halves = "-f gemm_ex -r f16_r --compute_type f32_r --flags 4";
    let cases = [
        ("-f gemm_batched -r f32_r", "StridedBatched", "false"),
        ("-f gemm_strided_batched -r f32_r", "StridedBatched", "-"),
        ("-r f32_c --transposeA C", "ComplexConjugateA", "true"),
        ("-r f32_r --transposeA C", "ComplexConjugateA", "-"),
        ("-r f32_r --math_mode 1", "F32XdlMathOp", "X"),
        (halves, "Fp16AltImpl", "true"),
    ];
    for (flags, key, expected) in cases {
        assert_eq!(problem_type(&rocblas(flags), CLASSIC, &[key]), expected, "{flags}");
    }
    assert_eq!(problem_type(&hipblaslt("--batch_mode 1"), LITE, &["StridedBatched"]), "false");
}

#[test]
fn the_final_parameters_are_the_calls_and_what_else_the_template_has() {
    let text = make(&hipblaslt("--activation_type swish"), LITE).text;
    assert!(text.contains("Enum: silu") && text.contains("ICacheFlush: [true]"), "{text}");
}

#[test]
fn a_problem_without_a_kernel_is_commented_out_so_that_the_rest_runs() {
    let singles = hipblaslt("--a_type f32_r --b_type f32_r -r f32_r");
    let made = make(&(hipblaslt("") + &singles), LITE);
    assert_eq!(made.commented_out.len(), 1);
    assert!(!made.findings.has_errors());
    let source = Source::new("made.yaml", made.text.as_str());
    let config = tensile_config::parse(&source, &Options::default()).into_result().unwrap();
    assert_eq!(config.groups().len(), 1);
    assert_eq!(config.groups()[0].problem_type().data_type().to_string(), "H");

    let hopeless = make(&singles, LITE);
    assert!(hopeless.findings.has_errors() && hopeless.commented_out.is_empty());

    let for_any_gpu = make(&singles, &LITE.replace("{ArchitectureName: gfx942}", "{}"));
    assert!(for_any_gpu.findings.iter().any(|found| found.rule().id() == "no-kernel"));
    assert!(!for_any_gpu.findings.has_errors());
}

#[test]
fn a_problem_takes_the_parameters_that_give_it_a_kernel() {
    let for_singles = "
  - - {OperationType: GEMM, DataType: d}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 2]]
        - DepthU: [16]
      BenchmarkFinalParameters: [ProblemSizes: [Exact: [64, 64, 64]]]
LibraryLogic";
    let template = LITE.replace("\nLibraryLogic", for_singles);
    let made = make(&hipblaslt("--a_type f32_r --b_type f32_r -r f32_r"), &template);
    assert!(made.findings.is_empty(), "{}", made.findings);
    assert!(made.text.contains("[16, 16, 4, "), "{}", made.text);
}

#[test]
fn a_log_may_be_larger_than_any_config() {
    let call = hipblaslt("");
    let noise = io::repeat(b'.').take(65 << 20).chain(&b"\n"[..]);
    let log = Log::read(call.as_bytes().chain(noise).chain(call.as_bytes())).unwrap();
    assert_eq!((log.len(), log.other_lines()), (1, 1));
}

#[test]
fn only_the_first_unusable_calls_are_kept() {
    let log = Log::read(hipblaslt("--swizzleA").repeat(1000).as_bytes()).unwrap();
    assert_eq!((log.unusable_calls(), log.first_unusable().len()), (1000, 10));
}

#[test]
fn classic_tensile_gets_no_problem_of_mixed_types() {
    let mixed = hipblaslt("--a_type f8_r --compute_type f32_f16_r");
    let made = make(&(rocblas("-r f32_r") + &mixed), CLASSIC);
    assert!(made.of_mixed_types == 1 && !made.text.contains("DataTypeA"), "{}", made.text);

    let log = Log::read(mixed.as_bytes()).unwrap();
    let refused = to_config(&log, &Source::new("template.yaml", CLASSIC), &Options::default());
    assert!(matches!(refused, Err(tensile_tune::Error::NeedsLite)));
}

#[test]
fn each_size_has_its_calls_in_a_comment() {
    let log = format!("  1200 {}{}{}", hipblaslt(""), hipblaslt("--batch 2"), hipblaslt(""));
    let text = make(&log, LITE).text;
    assert!(text.contains("- Exact: [128, 64, 1, 256]  # 1,201 calls\n"), "{text}");
    assert!(text.contains("- Exact: [128, 64, 2, 256]  # 1 call\n"), "{text}");
}
