//! What `prune` takes out of a text, and what it leaves.

use std::time::Duration;

use tensile_config::GroupId;
use tensile_tune::Source;
use tensile_tune::prune::{Pruned, Pruning, prune};

use crate::Version::Lite2026;
use crate::{HALF_TN, TILE_128};

/// A config from the fork parameters of each group of each problem.
fn text(problems: &[&[&str]]) -> String {
    let mut text = "BenchmarkProblems:\n".to_owned();
    for groups in problems {
        text += &format!("- - {{{HALF_TN}}}\n");
        for parameters in *groups {
            text += &format!("  - ForkParameters: [{TILE_128}, {parameters}]\n");
        }
    }
    text
}

#[track_caller]
fn check_with(pruning: Pruning, before: &[&[&str]], after: &[&[&str]]) -> Pruned {
    let source = Source::new("c.yaml", text(before));
    let gpu = "gfx942".parse().expect("a GPU");
    let pruned = prune(&source, &Lite2026.options(), gpu, pruning).expect("a pruned config");
    assert_eq!(pruned.text, text(after));
    pruned
}

#[track_caller]
fn check(before: &[&str], after: &[&str]) {
    check_with(Pruning::default(), &[before], &[after]);
}

fn dropping() -> Pruning {
    let mut pruning = Pruning::default();
    pruning.drops_groups = true;
    pruning
}

const ALIVE: &str = "DepthU: [32]";
const HOPELESS: &str = "DepthU: [256, 512]";

#[test]
fn a_value_goes_if_it_never_survives_or_only_makes_duplicates() {
    check(
        &["DepthU: [32, 512], StaggerUStride: [16, 32, 64, 128]"],
        &["DepthU: [32], StaggerUStride: [16, 128]"],
    );
}

#[test]
fn a_value_stays_if_one_kernel_needs_it() {
    let parameters = "DepthU: [32, 16], LocalReadVectorWidth: [4], StaggerUStride: [32, 64]";
    check(&[parameters], &[parameters]);
}

#[test]
fn an_alternative_that_only_makes_duplicates_goes() {
    check(
        &["DepthU: [32], Groups: [[{VectorWidthA: 4}, {VectorWidthA: -1}, {VectorWidthA: 1}]]"],
        &["DepthU: [32], Groups: [[{VectorWidthA: 4}, {VectorWidthA: 1}]]"],
    );
}

#[test]
fn a_list_that_an_alternative_shares_stays_whole() {
    let groups = ["DepthU: &d [32, 64]", "1LDSBuffer: [1], Groups: [[{DepthU: *d}]]"];
    check(&groups, &groups);
}

#[test]
fn the_last_sign_of_the_version_stays() {
    let lite = "ActivationFused: [true], DepthU: [32, 512]";
    let source = Source::new(
        "c.yaml",
        text(&[&[&format!("{lite}, GlobalSplitU: [0, 1], StaggerUStride: [64, 0]")]]),
    );
    let pruned =
        prune(&source, &Default::default(), "gfx942".parse().unwrap(), dropping()).unwrap();
    let kept = "ActivationFused: [true], DepthU: [32], GlobalSplitU: [1], StaggerUStride: [64, 0]";
    assert_eq!(pruned.text, text(&[&[kept]]));
    assert_eq!(pruned.kept_signs[0].text(), "0");
}

#[test]
fn a_group_without_a_kernel_stays_unless_groups_are_dropped() {
    let problems: &[&[&str]] = &[&[HOPELESS, ALIVE]];
    let first = [GroupId { problem: 0, group: 0 }];
    assert_eq!(check_with(Pruning::default(), problems, problems).hopeless, first);
    let pruned = check_with(dropping(), problems, &[&[ALIVE]]);
    assert_eq!((pruned.dropped, pruned.hopeless, pruned.remaining), (first.to_vec(), vec![], 1));
}

#[test]
fn a_problem_goes_with_its_last_group() {
    let before: &[&[&str]] = &[&[HOPELESS, HOPELESS], &[ALIVE, HOPELESS, HOPELESS], &[HOPELESS]];
    assert_eq!(check_with(dropping(), before, &[&[ALIVE]]).dropped.len(), 5);
}

#[test]
fn a_config_is_never_emptied() {
    let problems: &[&[&str]] = &[&[HOPELESS], &[HOPELESS]];
    assert_eq!(check_with(dropping(), problems, problems).hopeless.len(), 2);
}

#[test]
fn a_group_stays_if_another_names_its_anchor() {
    let problems: &[&[&str]] =
        &[&["DepthU: [512], StaggerU: &s [0]", "DepthU: [32], StaggerU: *s"]];
    assert_eq!(check_with(dropping(), problems, problems).hopeless.len(), 1);
}

#[test]
fn a_group_that_cannot_be_counted_in_time_stays_whole() {
    let mut pruning = dropping();
    pruning.budget = Duration::ZERO;
    let problems: &[&[&str]] = &[&["DepthU: [32, 512]"]];
    assert_eq!(check_with(pruning, problems, problems).uncounted.len(), 1);
}
