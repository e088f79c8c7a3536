//! Counters, slots and passes, through the public API.

mod extra;
mod properties;
mod versions;

use hwcounters::{CounterKind, CounterTable, Definitions, Source, SplitError, Version};

/// Counters of gfx942's TCC block, which has four slots, and some for GPUs without a table.
const EXTRA: &str = "
rocprofiler-sdk:
  counters:
    - {name: A, definitions: [{architectures: [gfx942, gfx90c], block: TCC, event: 901}]}
    - {name: T, definitions: [{architectures: [gfx1103, gfx1100], block: TCP, event: 901}]}
    - {name: B, definitions: [{architectures: [gfx942], block: TCC, event: 902}]}
    - {name: C, definitions: [{architectures: [gfx942], block: TCC, event: 903}]}
    - {name: SUM, definitions: [{architectures: [gfx942], expression: 'reduce(A, sum) + 2 * B'}]}
    - {name: HIGH, definitions: [{architectures: [gfx942], expression: 'accumulate(A, HIGH_RES)'}]}
    - {name: LOW, definitions: [{architectures: [gfx942], expression: 'accumulate(A, LOW_RES)'}]}
    - {name: BIG, definitions: [{architectures: [gfx942], expression: HIGH + LOW + C}]}
    - {name: LOOP, definitions: [{architectures: [gfx942], expression: LOOP + C}]}
";

fn with(text: &str) -> Definitions {
    let mut definitions = Definitions::built_in();
    let found = definitions.add(&Source::new("defs.yaml", text));
    assert!(found.is_empty(), "{found}");
    definitions
}

fn table<'a>(definitions: &'a Definitions, processor: &str) -> CounterTable<'a> {
    definitions.table(processor.parse().expect("a processor")).expect("data")
}

#[track_caller]
fn check(processor: &str, names: &str, expected: &str) {
    let definitions = with(EXTRA);
    let usage = table(&definitions, processor).usage(names.split(' '));
    let blocks: Vec<String> = usage.iter().map(ToString::to_string).collect();
    assert_eq!(blocks.join(", "), expected);
}

#[test]
fn a_shared_need_takes_one_slot() {
    check("gfx942", "SUM", "TCC 2/4");
    check("gfx942", "SUM A C", "TCC 3/4");
}

#[test]
fn an_accumulated_need_takes_two_slots_and_its_plain_event_gives_one_back_once() {
    check("gfx942", "HIGH", "TCC 2/4");
    check("gfx942", "HIGH A", "TCC 2/4");
    check("gfx942", "HIGH LOW A", "TCC 4/4");
}

#[test]
fn constants_and_unknown_names_take_no_slot() {
    check("gfx942", "simd_count sq_waves", "");
}

#[test]
fn a_counter_that_needs_itself_is_followed_once() {
    check("gfx942", "LOOP", "TCC 1/4");
}

#[test]
fn a_gpu_or_block_that_only_a_file_knows_has_the_slots_of_its_prefix() {
    assert!(Definitions::built_in().table("gfx1103".parse().unwrap()).is_none());
    check("gfx1103", "T SQ_WAVES", "TCP 1/4");
    check("gfx1100", "T", "TCP 1/4");
    check("gfx90c", "A", "TCC 1/?");
}

#[test]
fn the_first_prefix_that_fits_gives_the_slots() {
    let definitions = with("T: {architectures: {gfx1250/gfx1201: {block: TCP, event: 1}}}");
    assert_eq!(table(&definitions, "gfx1250").usage(["T"])[0].slots, Some(8));
    assert_eq!(table(&definitions, "gfx1201").usage(["T"])[0].slots, Some(4));
}

#[test]
fn the_sq_block_of_gfx12_has_eight_slots() {
    check("gfx1200", "SQ_WAVES", "SQ 1/8");
}

#[test]
fn the_older_layout_is_read_and_replaces_a_built_in_counter() {
    let definitions = with("SQ_WAVES: {architectures: {gfx90a/gfx942: {expression: GRBM_COUNT}}}");
    let counter = table(&definitions, "gfx90a").get("SQ_WAVES").unwrap();
    assert_eq!(counter.kind, CounterKind::Derived);
    assert_eq!(counter.needs[0].counter, "GRBM_COUNT");
    assert_eq!(table(&definitions, "gfx908").get("SQ_WAVES").unwrap().kind, CounterKind::Basic);
}

#[test]
fn a_file_without_counters_is_an_error() {
    assert!(Definitions::built_in().add(&Source::new("defs.yaml", "jobs: []")).has_errors());
}

#[test]
fn passes_keep_the_given_order_and_each_name_once() {
    let definitions = with(EXTRA);
    let names = ["B", "HIGH", "LOW", "B", "C"];
    let split = hwcounters::split(&[table(&definitions, "gfx942")], &names).unwrap();
    assert_eq!(split.passes, [vec!["B", "HIGH", "C"], vec!["LOW"]]);
    assert!(split.is_minimal);
}

#[test]
fn an_unknown_or_oversized_counter_cannot_be_split() {
    let definitions = with(EXTRA);
    let tables = [table(&definitions, "gfx942")];
    let unknown = hwcounters::split(&tables, &["SQ_WAVSE"]).unwrap_err();
    assert_eq!(unknown.to_string(), "gfx942 has no counter `SQ_WAVSE`; did you mean `SQ_WAVES`?");
    let oversized = hwcounters::split(&tables, &["BIG"]).unwrap_err();
    assert!(matches!(oversized, SplitError::TooBig { used: 5, slots: 4, .. }));
}

#[test]
fn added_counters_outlast_a_change_of_version_and_leave_a_clone_alone() {
    let mut definitions = Definitions::of(Version::Y2025);
    let before = definitions.clone();
    assert!(definitions.add(&Source::new("defs.yaml", EXTRA)).is_empty());
    assert!(table(&definitions.with_version(Version::NEWEST), "gfx942").contains("SUM"));
    assert!(!table(&before, "gfx942").contains("SUM"));
}

#[test]
fn nothing_is_split_for_a_gpu_whose_slots_are_unknown() {
    let definitions = with(EXTRA);
    let result = hwcounters::split(&[table(&definitions, "gfx90c")], &["A"]);
    assert!(matches!(result, Err(SplitError::UnknownSlots { .. })));
}

/// Splits counters of the TCC block that are named for the events they need: `AB` needs A and B.
#[track_caller]
fn check_split(names: &str, expected: &[&str]) {
    let mut text = String::new();
    for event in 'A'..='P' {
        let number = 900 + u32::from(event);
        text +=
            &format!("{event}: {{architectures: {{gfx942: {{block: TCC, event: {number}}}}}}}\n");
    }
    let names: Vec<&str> = names.split(' ').collect();
    for name in names.iter().filter(|name| name.len() > 1) {
        let sum: String = name.chars().map(|event| format!("{event} + ")).collect();
        text += &format!("{name}: {{architectures: {{gfx942: {{expression: {sum}0}}}}}}\n");
    }
    let definitions = with(&text);
    let split = hwcounters::split(&[table(&definitions, "gfx942")], &names).expect("a split");
    let passes: Vec<String> = split.passes.iter().map(|pass| pass.join(" ")).collect();
    assert_eq!(passes, expected);
    assert!(split.is_minimal);
}

#[test]
fn the_search_finds_the_sharing_that_first_fit_misses() {
    check_split("AB EF CD GH AC", &["AB CD AC", "EF GH"]);
}

#[test]
fn the_largest_counters_are_placed_first_where_that_saves_a_pass() {
    check_split("A B CDE FGH", &["A CDE", "B FGH"]);
    check_split("A BC DEF GH", &["A DEF", "BC GH"]);
}

#[test]
fn a_counter_may_fill_a_pass_by_itself() {
    check_split("ABCD E A", &["ABCD A", "E"]);
}

#[test]
fn every_unknown_counter_is_named_with_why() {
    let definitions = Definitions::built_in();
    let tables = [table(&definitions, "gfx940"), table(&definitions, "gfx942")];
    let error = hwcounters::split(&tables, &["Wavefronts", "SQ_WAVES", "zzz"]).unwrap_err();
    let expected = [
        "gfx940, gfx942 have no counter `Wavefronts`; the nearest GPU that has it is gfx90a",
        "gfx940, gfx942 have no counter `zzz`",
    ];
    assert_eq!(error.to_string(), expected.join("\n"));
}

#[track_caller]
fn check_on_gfx942(names: &str, expected: &[&str]) {
    let definitions = Definitions::built_in();
    let names: Vec<&str> = names.split(' ').collect();
    let split = hwcounters::split(&[table(&definitions, "gfx942")], &names).expect("a split");
    let passes: Vec<String> = split.passes.iter().map(|pass| pass.join(" ")).collect();
    assert_eq!(passes, expected);
}

#[test]
fn hits_and_misses_share_a_pass() {
    check_on_gfx942(
        "TCC_REQ TCC_READ TCC_WRITE TCC_HIT TCC_MISS_sum",
        &["TCC_REQ TCC_READ TCC_WRITE", "TCC_HIT TCC_MISS_sum"],
    );
}

#[test]
fn hits_and_misses_are_parted_where_that_saves_a_pass() {
    let text = "THREE: {architectures: {gfx942: {expression: TCC_REQ + TCC_READ + TCC_WRITE}}}";
    let definitions = with(text);
    let names = ["FETCH_SIZE", "THREE", "TCC_HIT", "TCC_MISS"];
    let split = hwcounters::split(&[table(&definitions, "gfx942")], &names).unwrap();
    assert_eq!(split.passes, [["FETCH_SIZE", "TCC_HIT"], ["THREE", "TCC_MISS"]]);
}

fn found(definitions: &Definitions, gpu: &str, words: &str) -> Vec<String> {
    let table = table(definitions, gpu);
    let query = hwcounters::Query::new(words);
    let names = table.names().filter(|name| table.get(name).is_some_and(|one| query.matches(&one)));
    names.map(str::to_owned).collect()
}

#[test]
fn words_are_found_in_a_name_or_in_what_its_block_is() {
    let definitions = Definitions::built_in();
    assert_eq!(found(&definitions, "gfx942", "L2 cache misses"), ["TCC_MISS", "TCC_MISS_sum"]);
    assert_eq!(
        found(&definitions, "gfx1100", "l2 hit"),
        ["GL2C_HIT", "GL2C_HIT_sum", "L2CacheHit"]
    );
    assert!(!found(&definitions, "gfx942", "l2 cache").iter().any(|name| name.starts_with("TCP")));
}

#[test]
fn a_files_descriptions_and_formulas_are_searched_too() {
    let definitions = with(&EXTRA.replace("name: B,", "name: B, description: Zebra crossings,"));
    assert_eq!(found(&definitions, "gfx942", "zebra"), ["B"]);
    assert_eq!(found(&definitions, "gfx942", "LOW_RES"), ["LOW"]);
}

#[test]
fn counters_that_cannot_share_a_pass_are_told_with_their_slots() {
    let definitions = Definitions::built_in();
    let groups = [vec!["FETCH_SIZE", "SQ_WAVES"], vec!["SQ_WAVES", "WRITE_SIZE"]];
    let error =
        hwcounters::split_together(&[table(&definitions, "gfx942")], &[], &groups).unwrap_err();
    let expected = "`FETCH_SIZE` (3) and `WRITE_SIZE` (2) cannot share a pass: together they need 5 slots of TCC, and gfx942 has 4";
    assert_eq!(error.to_string(), expected);
}
