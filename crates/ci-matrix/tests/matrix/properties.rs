//! What holds for any expression.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::document;

/// Expressions whose value the file alone tells.
fn expressions() -> impl Strategy<Value = String> {
    let leaves = ["'a'", "'A'", "'b'", "''", "0", "null", "true", "inputs.off", "inputs.name"];
    prop::sample::select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(
        4,
        16,
        2,
        |inner| {
            let operator = prop::sample::select(vec!["&&", "||", "==", "!=", "&& !"]);
            (inner.clone(), operator, inner)
                .prop_map(|(a, operator, b)| format!("({a} {operator} {b})"))
        },
    )
}

/// A workflow with `expression` both in its matrix and in its label.
fn workflow(expression: &str) -> String {
    format!(
        "on:
  workflow_call:
    inputs: {{off: {{type: boolean, default: false}}, name: {{default: b}}}}
jobs:
  test:
    strategy: {{matrix: {{v: [\"mi300-${{{{ {expression} }}}}\"]}}}}
    runs-on: \"mi300-${{{{ {expression} }}}}\"
"
    )
}

proptest! {
    #![proptest_config(test_support::seeded(200))]

    #[test]
    fn a_rows_label_is_what_expand_works_out(expression in expressions()) {
        let document = document(&workflow(&expression));
        let workflow = document.as_workflow().unwrap();
        let jobs = workflow.jobs()[0].expand(&BTreeMap::new()).unwrap();
        let labels: Vec<String> = workflow.to_matrix_file().rows().map(|row| row.runner()).collect();
        prop_assert_eq!(labels, [jobs[0].get("v").unwrap().as_str().unwrap()]);
    }

    #[test]
    fn a_broken_expression_leaves_the_job_readable(text in "[a1é'()\\[\\]!=&|<.,*{}$ ]{0,16}") {
        let document = document(&workflow(&text));
        let workflow = document.as_workflow().unwrap();
        prop_assert!(workflow.to_matrix_file().rows().count() <= 1);
        let jobs = workflow.jobs()[0].expand(&BTreeMap::new());
        prop_assert!(jobs.is_err() || jobs.is_ok_and(|jobs| jobs.len() == 1));
    }
}
