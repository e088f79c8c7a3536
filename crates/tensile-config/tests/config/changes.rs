//! Comparing two configs, and drawing one.

use tensile_config::PlanGraph;
use tensile_config::diff::Diff;

use crate::Version::Classic;
use crate::{config, forking, read};

fn diff(old: &str, new: &str) -> Diff {
    Diff::between(&read(Classic, old), &read(Classic, new))
}

#[test]
fn order_spelling_and_written_defaults_are_no_difference() {
    let old = forking("DepthU: [8, 16], SourceSwap: [True]");
    let new = forking("SourceSwap: [1], InnerUnroll: [1], DepthU: [16, 8]");
    assert!(diff(&old, &new).is_empty());
}

#[test]
fn values_that_came_and_went_are_listed() {
    let diff = diff(&forking("DepthU: [8, 16]"), &forking("DepthU: [16, 32, 64]"));
    let delta = diff.groups[0].settings[0].delta();
    assert_eq!(delta.removed, [tensile_config::Value::Int(8)]);
    assert_eq!(delta.added.len(), 2);
    assert_eq!(diff.candidates.new, 3);
}

#[test]
fn an_inserted_problem_does_not_shift_those_after_it() {
    let old = "BenchmarkProblems: [[{DataType: s}]]";
    let diff = diff(old, "BenchmarkProblems: [[{DataType: d}], [{DataType: s}]]");
    assert_eq!(diff.groups.len(), 1);
    assert_eq!(diff.groups[0].position.old, None);
}

#[test]
fn sizes_are_compared_however_they_are_written() {
    let range = config("DataType: s", "BenchmarkFinalParameters: [ProblemSizes: [Range: [[4]]]]");
    let exact = range.replace("Range: [[4]]", "Exact: [4, 4, 4]");
    assert!(diff(&range, &exact).is_empty());
    assert!(!diff(&range, &exact.replace("4]", "5]")).is_empty());
}

#[test]
fn every_form_of_the_graph_has_the_forks_and_the_steps() {
    let graph = PlanGraph::of(&read(Classic, &forking("DepthU: [8, 16]")));
    for form in [graph.to_text(), graph.to_dot(), graph.to_mermaid()] {
        assert!(form.contains("fork DepthU"), "{form}");
        assert!(form.contains("2 candidates x 4 sizes"), "{form}");
    }
}
