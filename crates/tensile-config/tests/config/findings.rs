//! What reading a config reports, and what it works out of a group.

use tensile_config::{Edition, Group, Options, Source};

/// The findings of one rule, each with `[fix]` after it if it has one.
fn findings(text: &str, options: &Options, rule: &str) -> Vec<String> {
    let (_, found) = tensile_config::parse(&Source::new("c.yaml", text), options).into_parts();
    let mut messages = Vec::new();
    for finding in found.iter().filter(|finding| finding.rule().id() == rule) {
        let fix = if finding.fix().is_some() { " [fix]" } else { "" };
        messages.push(format!("{}{fix}", finding.message()));
    }
    messages
}

fn options(edition: Edition, gpus: &[&str]) -> Options {
    let mut options = Options::default();
    options.edition = Some(edition);
    options.architectures = gpus.iter().map(|gpu| gpu.parse().expect("a GPU")).collect();
    options
}

/// What becomes of `F8` in a config with these marks.
fn float8(marks: &str, gpus: &[&str]) -> &'static str {
    float8_beside(&format!("TestParameters: {{marks: [{marks}]}}"), gpus)
}

/// The same, in a config with this at its top.
fn float8_beside(top: &str, gpus: &[&str]) -> &'static str {
    let text = format!("{top}\nBenchmarkProblems: [[{{DataType: F8, DestDataType: s}}]]");
    match findings(&text, &options(Edition::Y2026, gpus), "changed-data-type").first() {
        Some(finding) if finding.ends_with("[fix]") => "renamed",
        Some(_) => "doubted",
        None => "kept",
    }
}

#[test]
fn eight_bit_floats_are_renamed_only_in_a_config_that_runs_on_gfx942() {
    assert_eq!(float8("", &["gfx942"]), "renamed");
    assert_eq!(float8("skip-gfx940, skip-gfx90a", &["gfx942"]), "renamed");
    assert_eq!(float8("skip-gfx942", &["gfx942"]), "kept");
    assert_eq!(float8("skip-gfx940, skip-gfx941, skip-gfx942", &[]), "kept");
    assert_eq!(float8("skip-gfx942", &["gfx941", "gfx942"]), "doubted");
}

#[test]
fn they_are_doubted_where_no_gpu_or_a_gpu_of_either_kind_is_meant() {
    assert_eq!(float8("", &[]), "doubted");
    assert_eq!(float8("", &["gfx942", "gfx950"]), "doubted");
    assert_eq!(float8("", &["gfx950"]), "kept");
}

#[test]
fn the_configs_own_gpu_must_agree_with_the_one_asked_for() {
    let for_gfx942 = "GlobalParameters: {Architecture: gfx942}";
    let for_gfx1201 = "GlobalParameters: {Architecture: gfx1201}";
    assert_eq!(float8_beside(for_gfx942, &["gfx942"]), "renamed");
    assert_eq!(float8_beside(for_gfx942, &["gfx1201"]), "doubted");
    assert_eq!(float8_beside(for_gfx1201, &["gfx942"]), "doubted");
    assert_eq!(float8_beside(for_gfx1201, &[]), "kept");
}

fn unsuited(data_type: &str, gpus: &[&str]) -> Vec<String> {
    let text = format!(
        "BenchmarkProblems: [[{{DataType: {data_type}}}, {{ForkParameters: [MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 2]]]}}]]"
    );
    findings(&text, &options(Edition::Y2024, gpus), "unsuited-instruction")
}

#[test]
fn a_wmma_shape_suits_neither_a_wide_type_nor_a_gpu_without_wmma() {
    assert!(unsuited("s", &[])[0].starts_with("no GPU has"));
    assert!(unsuited("F8", &["gfx942"])[0].contains("for F8 on gfx942"));
    assert!(unsuited("F8", &["gfx1201"]).is_empty());
    assert!(unsuited("h", &["gfx942"]).is_empty());
}

#[test]
fn a_global_number_or_boolean_in_quotes_is_text() {
    assert_eq!(
        mistyped("NumWarmups: '2'"),
        ["`NumWarmups` is a number, but the quotes make this text [fix]"]
    );
    assert_eq!(mistyped("KernelTime: \"False\"").len(), 1);
    assert!(mistyped("NumWarmups: 2, CodeObjectVersion: '4'").is_empty());
}

fn mistyped(globals: &str) -> Vec<String> {
    let text = format!("GlobalParameters: {{{globals}}}\nBenchmarkProblems: []");
    findings(&text, &Options::default(), "mistyped-value")
}

fn three_sizes(is_grouped: bool) -> Group {
    let text = format!(
        "BenchmarkProblems:
  - - {{DataType: s, Batched: True, GroupedGemm: {is_grouped}}}
    - ForkParameters: [DepthU: [16, 32]]
      BenchmarkFinalParameters: [ProblemSizes: [Exact: [1, 1, 1, 1], Exact: [2, 2, 1, 2], Exact: [3, 3, 1, 3]]]"
    );
    let read = tensile_config::parse(&Source::new("c.yaml", text), &options(Edition::Y2024, &[]));
    read.into_result().expect("a valid config").groups()[0].clone()
}

#[test]
fn the_sizes_of_a_grouped_gemm_are_one_run_and_lie_in_memory_together() {
    // Four square matrices of four-byte numbers.
    let apart = three_sizes(false);
    assert_eq!(apart.runs(), Some(6));
    assert_eq!(apart.footprint().unwrap().bytes, 16 * 9);
    let together = three_sizes(true);
    assert_eq!(together.runs(), Some(2));
    assert_eq!(together.footprint().unwrap().bytes, 16 * (1 + 4 + 9));
}
