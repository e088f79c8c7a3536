//! A solution's config is one candidate of the same problem type.

use tensile_library::to_config::{ConfigError, SolutionConfig, to_config};
use tensile_library::{Logic, Source};

use crate::{classic, mapping, read, text};

#[track_caller]
fn check(logic: &Logic) -> SolutionConfig {
    let made = to_config(logic, 0).expect("a config");
    let source = Source::new("made.yaml", made.text.as_str());
    let config =
        tensile_config::parse(&source, &Default::default()).into_result().expect(&made.text);
    assert_eq!(
        (config.dialect(), config.edition()),
        (logic.header().tensile.dialect(), logic.header().tensile.edition())
    );
    assert_eq!(config.candidate_count(), 1);
    assert_eq!(Some(config.groups()[0].problem_type().name()), logic.header().problem_type_name());
    made
}

#[test]
fn it_forks_what_is_not_at_its_default_and_names_what_no_config_may_have() {
    let solution = "DepthU: 64; InnerUnroll: 1; StaggerUStride: 0; LSCA: 8";
    let made =
        check(&text(&[solution], &["1, 2, 1, 3: 0, 5", "1, 2, 1, 3, 9, 9, 9, 9: 0, 5"]).read());
    assert_eq!(made.parameters.keys().collect::<Vec<_>>(), ["DepthU"]);
    assert!(made.text.starts_with("# Left out, as no config may have it: StaggerUStride: 0\n"));
    assert_eq!(made.sizes, [[1, 2, 1, 3]]);
}

#[test]
fn a_bias_and_an_activation_get_their_arguments() {
    let keys = "UseBias: 1, Activation: true, ActivationType: all";
    let made = check(&text(&["DepthU: 64"], &[]).with(keys).read());
    assert!(
        made.text.contains("BiasTypeArgs: [S, H]") && made.text.contains("Enum: none"),
        "{}",
        made.text
    );
    assert!(made.has_stand_in_size);
}

#[test]
fn each_version_reads_its_own() {
    check(&read(&classic("- [{DepthU: 8}]\n- null\n- []\n- null\n")));
    check(&read(
        &mapping("Solutions: [{}]\nLibraryType: FreeSize")
            .replace("TransposeA: true", "TransposeA: 1"),
    ));
}

#[test]
fn a_hand_written_kernel_has_no_parameters() {
    let made = check(&text(&["DepthU: 64; CustomKernelName: mine"], &[]).read());
    assert!(made.parameters.is_empty() && made.text.contains("CustomKernels: [mine]"));
}

#[test]
fn a_position_or_a_problem_type_that_is_not_there_is_refused() {
    assert!(matches!(to_config(&text(&[], &[]).read(), 0), Err(ConfigError::NoSuchSolution(0, 0))));
    let unnamed = text(&["DepthU: 64"], &[]).with("DataType: 99").read();
    assert!(matches!(to_config(&unnamed, 0), Err(ConfigError::NoProblemType)));
}
