//! Element types, indices and the names that upstream files results under.

use crate::Version::*;
use crate::{Version, check, config, first_group, read, typed};

const REFUSED: &[&str] = &["error[bad-problem-type]"];
const MIXED: &str = "DataType: h, HighPrecisionAccumulate: True";

fn name(version: Version, keys: &str) -> String {
    first_group(version, &typed(keys)).problem_type().name().to_owned()
}

/// The name without the indices, which are those of the defaults.
#[track_caller]
fn suffix(version: Version, keys: &str) -> String {
    let name = name(version, keys);
    name.strip_prefix("Cij_Aik_Bjk_").expect("the default indices").to_owned()
}

fn contraction(a: &str, b: &str, in_c: usize) -> String {
    format!(
        "OperationType: TensorContraction, DataType: s, \
         IndexAssignmentsA: {a}, IndexAssignmentsB: {b}, NumIndicesC: {in_c}"
    )
}

#[test]
fn transposes_and_the_batch_order_the_indices() {
    assert_eq!(name(Classic, "DataType: s"), "Cij_Aik_Bjk_SB");
    let keys = "DataType: s, TransposeA: True, TransposeB: False, Batched: True";
    assert_eq!(name(Classic, keys), "Cijk_Alik_Bljk_SB");
}

#[test]
fn swizzling_shows_before_the_flags() {
    let keys = format!("{MIXED}, SwizzleTensorA: True, SwizzleTensorB: True");
    assert_eq!(suffix(Lite2024, &keys), "HHS_STA_STB_BH_UserArgs");
    assert_eq!(suffix(Lite2024, "DataType: s, SwizzleTensorB: True"), "SSTB_B_UserArgs");
    assert_eq!(suffix(Lite2026, "DataType: s, SwizzleTensorB: True"), "S_STB_B_UserArgs");
}

#[test]
fn a_data_type_is_a_number_or_a_spelling_in_any_case() {
    for spelling in ["1", "d", "D", "Double"] {
        assert_eq!(suffix(Classic, &format!("DataType: {spelling}")), "DB");
    }
    check(Classic, &typed("DataType: quad"), REFUSED);
    check(Classic, &typed("Batched: True"), &["error[missing-key]"]);
}

#[test]
fn high_precision_widens_the_compute_type_except_in_legacy() {
    assert_eq!(suffix(Legacy, MIXED), "HBH");
    assert_eq!(suffix(Classic, MIXED), "HHS_BH");
    let bytes = "DataType: I8, HighPrecisionAccumulate: True";
    assert_eq!(first_group(Lite2024, &typed(bytes)).problem_type().compute_type().letters(), "I");
    check(Classic, &typed(bytes), REFUSED);
}

#[test]
fn only_a_gemm_is_held_to_the_listed_combinations() {
    check(Classic, &typed("DataType: s, DestDataType: d"), REFUSED);
    let keys = contraction("[0, 2]", "[1, 2]", 2);
    check(Classic, &typed(&format!("{keys}, DestDataType: d")), &[]);
    check(Lite2024, &typed(&keys), REFUSED);
}

#[test]
fn a_convolution_is_noted_but_not_expanded() {
    let text = typed("OperationType: ConvolutionForward, DataType: s");
    check(Classic, &text, &["warning[unchecked-convolution]"]);
    let config = read(Classic, &text);
    assert_eq!(config.convolutions().len(), 1);
    assert!(config.groups().is_empty());
}

#[test]
fn a_contraction_needs_a_summed_index_and_a_free_one_in_each_tensor() {
    check(Classic, &typed(&contraction("[0, 0, 2]", "[1, 2]", 2)), REFUSED);
    check(Classic, &typed(&contraction("[0, 2]", "[1]", 2)), REFUSED);
    check(Classic, &typed(&contraction("[0]", "[1]", 2)), REFUSED);
    check(Classic, &typed(&contraction("[0, 3]", "[1, 3]", 3)), REFUSED);
    let batch_only = contraction("[0, 1, 2]", "[1, 2]", 2);
    check(Classic, &typed(&batch_only), REFUSED);
    check(Classic, &typed(&format!("{batch_only}, AllowNoFreeDims: True")), &[]);
}

#[test]
fn pads_and_strides_name_indices_of_their_own_tensor() {
    check(Classic, &typed("DataType: s, ZeroPadA: [[0, 2, 1, 1]], SetConstStrideB: [[1, 1]]"), &[]);
    check(Classic, &typed("DataType: s, ZeroPadA: [[1, 2, 1, 1]]"), REFUSED);
    check(Classic, &typed("DataType: s, ZeroPadA: [[0, 2, 1, 1], [0, 2, 1, 1]]"), REFUSED);
    check(Classic, &typed("DataType: s, SetConstStrideB: [[0, 1]]"), REFUSED);
}

#[test]
fn text_where_a_boolean_belongs_counts_as_true() {
    check(Classic, &typed("DataType: s, TransposeA: N"), &["warning[surprising-setting]"]);
    assert_eq!(name(Classic, "DataType: s, TransposeA: N"), "Cij_Aki_Bjk_SB");
    check(Lite2026, &typed("DataType: s, TransposeA: 1"), &["error[mistyped-value]"]);
}

#[test]
fn classic_names_show_mirrors_conjugates_and_flags() {
    assert_eq!(name(Classic, "DataType: s, MirrorDimsA: [2]"), "Cij_AiK_Bjk_SB");
    assert_eq!(name(Classic, "DataType: c, ComplexConjugateB: True"), "Cij_Aik_BjkC_CB");
    let keys = "DataType: s, UseBeta: False, StridedBatched: False, F32XdlMathOp: x";
    assert_eq!(suffix(Classic, keys), "S_GB_MX");
}

#[test]
fn names_of_2026_separate_every_part() {
    assert_eq!(suffix(Lite2024, "DataType: s"), "SB_UserArgs");
    assert_eq!(suffix(Lite2026, "DataType: s"), "S_B_UserArgs");
    let keys =
        format!("{MIXED}, Activation: True, ActivationType: hipblaslt_all, UseScaleAlphaVec: 1");
    assert_eq!(suffix(Lite2024, &keys), "HHS_BH_HAS_SAV_UserArgs");
    assert_eq!(suffix(Lite2026, &keys), "HHS_BH_HA_S_SAV_UserArgs");
}

#[test]
fn a_name_of_2024_can_hold_two_underscores_in_a_row() {
    let keys = "DataType: h, ComputeDataType: s, UseBeta: False";
    assert_eq!(suffix(Lite2024, keys), "HHS__UserArgs");
}

#[test]
fn activation_goes_by_its_key_and_type_and_not_by_its_value() {
    let on = "DataType: s, Activation: False, ActivationType: hipblaslt_all";
    let off = "DataType: s, Activation: True";
    assert_eq!(suffix(Lite2024, on), "SB_HAS_UserArgs");
    assert_eq!(suffix(Lite2024, off), "SB_UserArgs");
    check(Lite2024, &typed(on), &["warning[surprising-setting]"]);
    check(Lite2024, &typed(off), &["warning[surprising-setting]"]);
}

#[test]
fn the_tensor_e_needs_an_activation() {
    assert_eq!(suffix(Lite2024, "DataType: s, UseE: True"), "SB_UserArgs");
    let active = "DataType: s, Activation: True, ActivationType: hipblaslt_all";
    assert_eq!(suffix(Lite2024, &format!("{active}, UseE: True")), "SB_AuxS_HAS_UserArgs");
    assert_eq!(suffix(Lite2024, &format!("{active}, Gradient: True")), "SB_GradS_HAS_UserArgs");
}

#[test]
fn a_mixed_type_gives_each_operand_its_half_in_2026() {
    let text = typed("DataType: F8B8, DestDataType: s");
    for (version, expected) in [(Lite2024, ["F8B8", "F8B8"]), (Lite2026, ["F8", "B8"])] {
        let group = first_group(version, &text);
        assert_eq!(group.problem_type().multiplied_types().map(|half| half.letters()), expected);
    }
}

#[test]
fn sparse_and_gated_problems_say_so_in_their_names() {
    assert_eq!(suffix(Lite2024, &format!("{MIXED}, Sparse: 2")), "HHS_BH_SPB_UserArgs");
    assert_eq!(suffix(Lite2026, &format!("{MIXED}, Sparse: 1")), "HHS_BH_SPAML0_UserArgs");
    let gated = "DataType: s, UseGateResidual: True, GateResidualDataTypeList: [b]";
    assert_eq!(suffix(Lite2026, gated), "S_B_GateRes_B_UserArgs");
}

#[test]
fn the_source_of_a_bias_counts_only_for_a_gradient() {
    let keys = "DataType: s, UseBias: 1, BiasSrc: A";
    let gradient = format!("{keys}, Gradient: True");
    assert_eq!(suffix_with_bias(Lite2024, keys), "SB_Bias_UserArgs");
    assert_eq!(suffix_with_bias(Lite2024, &gradient), "SB_Bias_BiasSrcA_UserArgs");
    assert_eq!(suffix_with_bias(Lite2026, &gradient), "S_B_Bias_A_UserArgs");
    check(Lite2024, &typed("DataType: s, BiasSrc: C"), &[]);
    check(Lite2024, &typed("DataType: s, BiasSrc: C, Gradient: True"), REFUSED);
}

/// As [`suffix`], for a problem type that needs `BiasTypeArgs`.
fn suffix_with_bias(version: Version, keys: &str) -> String {
    let sections = "ForkParameters: [DepthU: [16]], \
        BenchmarkFinalParameters: [ProblemSizes: [Exact: [8, 8, 8]], BiasTypeArgs: [s]]";
    let group = first_group(version, &config(keys, sections));
    group.problem_type().name().replace("Cij_Aik_Bjk_", "")
}

#[test]
fn eight_bit_floats_are_default_bias_types_only_in_2024() {
    let keys = "DataType: F8, DestDataType: s, UseBias: 1, BiasDataTypeList: [s]";
    assert_eq!(suffix_with_bias(Lite2024, keys), "F8SS_B_BiasS_UserArgs");
    assert_eq!(suffix_with_bias(Lite2026, keys), "F8SS_B_Bias_UserArgs");
}

/// The letter of the type that the activation runs in, where half precision is asked for.
fn activation_type(version: Version, keys: &str) -> char {
    let activation =
        "Activation: True, ActivationType: hipblaslt_all, ActivationComputeDataType: h";
    let name = name(version, &format!("{keys}, ComputeDataType: s, {activation}"));
    name.trim_end_matches("_UserArgs").chars().next_back().expect("a letter")
}

#[test]
fn an_activation_runs_in_the_destination_type_only_if_the_input_is_as_wide() {
    assert_eq!(activation_type(Lite2024, "DataType: h"), 'H');
    assert_eq!(activation_type(Lite2024, "DataType: b"), 'S');
    assert_eq!(activation_type(Lite2024, "DataType: F8, DestDataType: h"), 'S');
}

#[test]
fn amax_makes_it_run_in_the_compute_type_only_in_2026() {
    assert_eq!(activation_type(Lite2024, "DataType: h, OutputAmaxD: True"), 'H');
    assert_eq!(activation_type(Lite2026, "DataType: h, OutputAmaxD: True"), 'S');
    assert_eq!(activation_type(Lite2026, "DataType: h"), 'H');
}
