//! Files of `extra_counters`.

use hwcounters::{Definitions, Source};

use crate::table;

/// Compares the start of each finding of a file with these counters, in YAML's flow style.
#[track_caller]
fn check(counters: &[String], expected: &[&str]) {
    let text = format!("rocprofiler-sdk: {{counters: [{}]}}", counters.join(", "));
    let found = Definitions::built_in().add_extra(&Source::new("extra.yaml", text));
    let starts: Vec<&str> =
        found.iter().filter_map(|each| each.message().split(", so").next()).collect();
    assert_eq!(starts, expected);
}

fn counter(name: &str, architectures: &str, expression: &str) -> String {
    let definition = format!("{{architectures: [{architectures}], expression: '{expression}'}}");
    format!("{{name: {name}, description: some, definitions: [{definition}]}}")
}

#[test]
fn an_expression_may_name_counters_constants_and_later_counters_of_the_file() {
    let first = counter("A", "gfx942", "B * simd_count / CU_NUM");
    check(&[first, counter("B", "gfx942", "accumulate(SQ_LEVEL_WAVES, LOW_RES)")], &[]);
}

#[test]
fn an_operand_must_exist_on_each_architecture_that_has_a_table() {
    let counters = [counter("A", "gfx9, gfx942, gfx1100, gfx1103", "reduce(TCC_HIT, sum)")];
    check(&counters, &["`TCC_HIT` is no counter or constant of gfx1100"]);
}

#[test]
fn a_counter_needs_a_description() {
    check(&["{name: A}".to_owned()], &["the counter `A` has no `description`"]);
}

#[test]
fn a_file_of_the_older_layout_adds_nothing() {
    let mut definitions = Definitions::built_in();
    let text = "A: {architectures: {gfx942: {expression: SQ_WAVES}}}";
    let found = definitions.add_extra(&Source::new("extra.yaml", text));
    assert!(!found.has_errors() && found[0].message().contains("rocprofiler-sdk"));
    assert!(!table(&definitions, "gfx942").contains("A"));
}
