//! A merge changes the sizes that it is given, and no other byte.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::subsequence;
use tensile_library::merge::{MergeError, Merged, Merging, merge};
use tensile_library::{Logic, Value};

use crate::{Text, classic, mapping, read, text};

fn merged(base: &str, new: &str, adjust: impl Fn(&mut Merging)) -> Merged {
    let mut merging = Merging::default();
    adjust(&mut merging);
    merge(&read(base), &[read(new)], merging).expect("a merge")
}

#[track_caller]
fn check_text(base: &str, new: &str, expected: &str) {
    assert_eq!(merged(base, new, |_| {}).logic.source().text(), expected);
}

#[track_caller]
fn check_with(adjust: fn(&mut Merging), base: &Text, new: &Text, expected: &Text) {
    assert_eq!(merged(&base.yaml(), &new.yaml(), adjust).logic.source().text(), expected.yaml());
}

#[track_caller]
fn check(base: &Text, new: &Text, expected: &Text) {
    check_with(|_| {}, base, new, expected);
}

const A: &str = "DepthU: 16";
const B: &str = "DepthU: 32";
const C: &str = "DepthU: 64";

#[test]
fn a_new_size_is_added_and_an_equal_solution_used_again() {
    check(
        &text(&[A], &["1, 1, 1, 1: 0, 5"]),
        &text(
            &[B, "DepthU: 16.0; SolutionNameMin: x"],
            &["2, 1, 1, 1: 1, 6", "3, 1, 1, 1, 9, 9, 9, 9: 0, 7"],
        ),
        &text(&[A, B], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 0, 6.0", "3, 1, 1, 1: 1, 7.0"]),
    );
}

#[test]
fn a_solution_that_loses_its_last_row_goes_and_the_rest_are_numbered_anew() {
    check(
        &text(&[A, B], &["1, 1, 1, 1, 9, 9, 9, 9: 0, 5", "2, 1, 1, 1: -1, 5"]),
        &text(&[C], &["1, 1, 1, 1: 0, 4"]),
        &text(&[B, C], &["1, 1, 1, 1, 9, 9, 9, 9: 1, 4.0", "2, 1, 1, 1: 0, 5"]),
    );
}

#[test]
fn keeping_the_faster_keeps_a_tie_too() {
    let base = text(&[A], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 0, 5"]);
    let new = text(&[B], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 0, 6"]);
    let expected = text(&[A, B], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 1, 6.0"]);
    check_with(|merging| merging.keep_faster = true, &base, &new, &expected);
    assert_eq!(merged(&new.yaml(), &base.yaml(), |_| {}).report.slower, 1);
}

#[test]
fn the_fastest_input_wins_though_its_figure_is_not_stored() {
    let of = |solution: &str, row: &str| read(&text(&[solution], &[row]).yaml());
    let mut merging = Merging::default();
    merging.keep_faster = true;
    merging.zero_efficiency = true;
    let new = [of(B, "1, 1, 1, 1: 0, 9"), of(C, "1, 1, 1, 1: 0, 6")];
    let result = merge(&of(A, "1, 1, 1, 1: 0, 5"), &new, merging).expect("a merge");
    assert_eq!(result.logic.source().text(), text(&[B], &["1, 1, 1, 1: 0, 0.0"]).yaml());
}

#[test]
fn only_tidying_touches_other_sizes_and_unused_solutions() {
    let rows = ["1, 1, 1, 1, 8, 8, 8, 8: 1, 5", "1, 1, 1, 1, 9, 9, 9, 9: 1, 5", "2, 1, 1, 1: 1, 5"];
    let base = text(&[A, B], &rows);
    let new = text(&[B], &["2, 1, 1, 1: 0, 5"]);
    check(&base, &new, &base);
    let tidied = text(&[B], &["1, 1, 1, 1, 8, 8, 8, 8: 0, 5", "2, 1, 1, 1: 0, 5"]);
    check_with(|merging| merging.tidy = true, &base, &new, &tidied);
}

#[test]
fn without_trimming_leading_dimensions_tell_rows_apart() {
    let expected = text(&[A], &["1, 1, 1, 1: 0, 5", "1, 1, 1, 1, 9, 9, 9, 9: 0, 0.0"]);
    let adjust = |merging: &mut Merging| (merging.no_trim, merging.zero_efficiency) = (true, true);
    check_with(
        adjust,
        &text(&[A], &["1, 1, 1, 1: 0, 5"]),
        &text(&[A], &["1, 1, 1, 1, 9, 9, 9, 9: 0, 6"]),
        &expected,
    );
}

#[test]
fn a_tagged_row_is_added_only_if_no_general_one_is_faster() {
    let base = text(&[A], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 0, 5"]);
    let special = "AssertBetaValue: 1";
    let new = text(&[special], &["1, 1, 1, 1: 0, 4", "2, 1, 1, 1: 0, 6"]);
    let expected =
        text(&[A, special], &["1, 1, 1, 1: 0, 5", "2, 1, 1, 1: 0, 5", "2, 1, 1, 1: 1, 6.0"]);
    check_with(|merging| merging.solution_tags = true, &base, &new, &expected);
}

#[test]
fn an_empty_file_is_filled_in_either_form() {
    let new = text(&[A], &["1, 1, 1, 1: 0, 5.0"]);
    check(&text(&[], &[]), &new, &new);
    let full =
        mapping("Solutions:\n- A: 1\nExactLogic:\n- - [1]\n  - [0, 5.0]\nLibraryType: Equality\n");
    check_text(&mapping("Solutions: []\nExactLogic: []\nLibraryType: Equality\n"), &full, &full);
}

#[test]
fn comments_stay_when_the_items_around_them_go() {
    let file = |solutions: &str, row: &str| {
        classic(&format!("{solutions}- [0]\n- - [[1], [{row}]]  # why\n- null\n"))
    };
    check_text(
        &file("- - A: 1\n  # kept\n  - A: 2\n", "0, 5"),
        &file("- - A: 3\n", "0, 5"),
        &file("- \n  # kept\n  - A: 2\n  - A: 3\n", "1, 5"),
    );
}

#[test]
fn an_alias_is_spelt_out_where_its_anchor_is_gone_or_foreign() {
    let file =
        |solutions: &str, rows: &str| classic(&format!("{solutions}- [0]\n- [{rows}]\n- null\n"));
    check_text(
        &file(
            "- - A: &id001 [1]\n  - B: *id001\n    C: &id002 [2]\n    D: *id002\n",
            "[[1], [0, 5]], [[2], [1, 5]]",
        ),
        &file("- - E: &id002\n    - 3\n    F: *id002\n", "[[1], [0, 5]]"),
        &file(
            "- - B: [1]\n    C: &id002 [2]\n    D: *id002\n  - E:\n    - 3\n    F: [3]\n",
            "[[1], [1, 5]], [[2], [0, 5]]",
        ),
    );
}

#[test]
fn a_solution_keeps_what_its_own_defaults_gave_it() {
    let file = |defaults: &str, solutions: &str, position: usize| {
        let rows = format!("ExactLogic: [[[1], [{position}, 5]]]\nLibraryType: Equality\n");
        mapping(&format!("DefaultSolution: {{{defaults}}}\nSolutions:\n{solutions}{rows}"))
    };
    check_text(
        &file("A: 1, B: 1", "- C: 1\n", 0),
        &file("A: 1, B: 2", "- C: 2\n", 0),
        &file("A: 1, B: 1", "- C: 2\n  B: 2\n", 0),
    );
}

#[test]
fn files_that_do_not_belong_together_are_refused() {
    let refusal = |new: Text, force| {
        let mut merging = Merging::default();
        merging.force = force;
        merge(&text(&[], &[]).read(), &[new.read()], merging).err()
    };
    let empty = || text(&[], &[]);
    assert!(matches!(
        refusal(empty().with("TransposeB: true"), true),
        Some(MergeError::Incompatible(_))
    ));
    assert!(matches!(refusal(empty().of_type("Range"), true), Some(MergeError::Incompatible(_))));
    assert!(matches!(refusal(empty().of_type("FreeSize"), true), Some(MergeError::NoTable(..))));
    assert!(matches!(refusal(empty().on("gfx90a"), false), Some(MergeError::Doubtful(_))));
    assert!(refusal(empty().on("gfx90a"), true).is_none());
}

/// A file with distinct solutions and sizes, saved in one of many ways.
fn files() -> impl Strategy<Value = String> {
    let solutions = subsequence(vec![8, 16, 32, 64, 128], 1..5).prop_shuffle();
    let rows = prop::collection::btree_map(1..8_i32, (0..99_usize, 0..4_i32, any::<bool>()), 0..6);
    (solutions, rows, 0..7_usize).prop_map(|(depths, rows, saving)| {
        let mut file = text(&[], &[]);
        for (number, depth) in depths.iter().enumerate() {
            let tile = if number == 0 { "&tile [4, 4]" } else { "*tile" };
            file.solutions.push(format!("DepthU: {depth}; Tile: {tile}"));
        }
        for (m, (solution, efficiency, is_padded)) in rows {
            let leading = if is_padded { ", 9, 9, 9, 9" } else { "" };
            file.rows.push(format!(
                "{m}, 1, 1, 1{leading}: {}, {efficiency}.5",
                solution % depths.len()
            ));
        }
        saved(&file.yaml(), saving)
    })
}

fn saved(yaml: &str, saving: usize) -> String {
    let source = tensile_library::Source::new("f", yaml);
    let tree = yamldoc::Loader::new(&source, yamldoc::Dialect::Libyaml)
        .parse()
        .into_result()
        .expect("YAML");
    match saving {
        0 => yaml.replace('\n', "\r\n"),
        1 => yaml.replace("\n  - ", "  # end\n  # next\n  - "),
        2 => tree.root().to_value().to_string(),
        3 => yamldoc::write::document(&tree.root().to_value()),
        4 => yaml.replace("\n- - ", "\n-\n  - ").trim_end().to_owned(),
        5 => yaml.replace("  ", "    ").replace("- ", "-   "),
        _ => yaml.to_owned(),
    }
}

/// A row's numbers, its kernel and its efficiency.
type Meaning = (Vec<i64>, [Option<Value>; 2], f64);

/// The rows by their M.
fn rows_of(logic: &Logic) -> BTreeMap<i64, Meaning> {
    let mut rows = BTreeMap::new();
    for row in logic.rows() {
        let kernel =
            ["DepthU", "Tile"].map(|key| logic.solutions()[row.solution()].get(key).cloned());
        rows.insert(row.size()[0], (row.leading().to_vec(), kernel, row.efficiency()));
    }
    rows
}

proptest! {
    #![proptest_config(test_support::seeded(400))]

    #[test]
    fn merging_a_file_into_itself_changes_no_byte(file in files()) {
        let merged = merged(&file, &file, |_| {});
        prop_assert_eq!(merged.logic.source().text(), file);
    }

    #[test]
    fn a_merge_takes_the_new_rows_and_leaves_the_others(base in files(), new in files(), tidy: bool) {
        let mut expected = rows_of(&read(&base));
        for (m, (_, kernel, efficiency)) in rows_of(&read(&new)) {
            let leading = expected.remove(&m).map(|(leading, ..)| leading).unwrap_or_default();
            expected.insert(m, (leading, kernel, efficiency));
        }
        let merged = merged(&base, &new, |merging| merging.tidy = tidy);
        prop_assert_eq!(rows_of(&merged.logic), expected);
        let text = merged.logic.source().text();
        prop_assert!(text.matches("# next").count() >= base.matches("# next").count());
        prop_assert_eq!(text.matches('\r').count() > 0, base.contains('\r'));
    }
}

#[test]
fn rows_that_are_not_chosen_go_with_the_solutions_that_only_they_named() {
    let solutions = ["DepthU: 8", "DepthU: 16", "DepthU: 32"];
    let base = text(&solutions, &["1, 1, 1, 1: 0, 5.0", "2, 2, 1, 2: 1, 5.0"]).read();
    let new = text(&["DepthU: 64"], &["1, 1, 1, 1: 0, 9.0", "3, 3, 1, 3: 0, 9.0"]).read();
    let kept = |new: &[tensile_library::Logic], least: i64| {
        let takes = |_, row: &tensile_library::Row| row.size()[0] >= least;
        let merged = tensile_library::merge::merge_some(&base, new, Merging::default(), &takes);
        let logic = merged.unwrap().logic;
        let depths = logic.solutions().iter().map(|one| one.get("DepthU").unwrap().to_string());
        (
            logic.rows().iter().map(|row| row.size()[0]).collect::<Vec<_>>(),
            depths.collect::<Vec<_>>().join(" "),
        )
    };
    assert_eq!(kept(&[], 2), (vec![2], "16 32".to_owned()));
    assert_eq!(kept(&[new], 3), (vec![3], "32 64".to_owned()));
}

#[test]
fn a_solution_whose_problem_type_the_header_would_contradict_is_refused() {
    let file = |types: &str, depth: &str| {
        let keys = format!("BiasDataTypeList: {types}");
        let yaml = text(&[depth], &["1, 1, 1, 1: 0, 5.0"]).with(&keys).yaml();
        read(&yaml.replace("derive", &format!("{{{keys}}}")))
    };
    let outcome = |new| merge(&file("[4]", "DepthU: 8"), &[new], Merging::default());
    assert!(outcome(file("[4]", "DepthU: 16")).is_ok());
    let message = outcome(file("[]", "DepthU: 16")).unwrap_err().to_string();
    assert!(message.contains("is `BiasDataTypeList: []`"), "{message}");
}
