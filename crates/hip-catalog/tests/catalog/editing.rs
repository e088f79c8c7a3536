//! An edit changes the test that it names, and nothing else.

use hip_catalog::edit::{self, Change};
use hip_catalog::triage::{Outcome, Run, Triage};
use hip_catalog::{Catalog, Files, Machine, Options, Platform, SkipTarget, Source};
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// The forms in which maintainers write an entry. The first two are bare aliases.
const ENTRIES: [&str; 8] = [
    " *level_2\n",
    " *level_0  # quick\n",
    "\n    <<: *level_1\n    tags: [multigpu]\n",
    "\n    <<: *level_2\n    # flaky since spring\n    disabled: [amd_wsl]\n",
    "\n    <<: *level_2\n    disabled:\n      targets:\n        - nvidia_linux\n      reason: ROCM-1 hangs\n",
    " {<<: *level_2, disabled: {targets: [amd_wsl], reason: ROCM-2}}\n",
    " *shared\n",
    "\n    level: [1]\n\n",
];

fn group(forms: &[usize], line_end: &str) -> String {
    let mut entries = String::new();
    for (index, &form) in forms.iter().enumerate() {
        entries += &format!("  Unit_{index}:{}", ENTRIES[form]);
    }
    let shared = "  Unit_first: &shared\n    <<: *level_2\n    disabled: [nvidia_windows]\n";
    format!("memory:\n{shared}{entries}").replace('\n', line_end)
}

fn files(text: &str) -> Files {
    Files::of_group(Source::new("memory.yaml", text))
}

fn read(text: &str) -> Catalog {
    hip_catalog::parse_files(&files(text), &Options::default())
        .into_result()
        .expect("a valid catalog")
}

fn text_after(changes: Result<Vec<Change>, edit::EditError>) -> String {
    changes.expect("an edit").pop().expect("a change").text
}

/// All that is known of the other tests but their lines, which an edit may move.
fn others(catalog: &Catalog, name: &str) -> Vec<serde_json::Value> {
    let mut rows = Vec::new();
    for test in catalog.tests().filter(|test| test.name() != name) {
        let mut fields = serde_json::to_value(test).expect("JSON");
        fields["line"].take();
        rows.push(fields);
    }
    rows
}

proptest! {
    #![proptest_config(test_support::seeded(192))]

    #[test]
    fn disable_and_enable_touch_one_test(
        forms in prop::collection::vec(0..ENTRIES.len(), 1..6),
        pick: Index,
        line_end in select(vec!["\n", "\r\n"]),
        reason in "ROCM-9 [a-z:#'\"{\\[, ]{0,10}x",
    ) {
        let original = group(&forms, line_end);
        let index = pick.index(forms.len());
        let name = format!("Unit_{index}");
        let windows = Machine::new(Platform::AmdWindows);
        let targets: [SkipTarget; 1] = ["amd_windows".parse().unwrap()];

        let disabled = text_after(edit::disable(&files(&original), &[&name], &targets, &reason));
        let before = read(&original);
        let after = read(&disabled);
        let old = before.find(&name).unwrap()[0];
        let new = after.find(&name).unwrap()[0];
        prop_assert_eq!(others(&after, &name), others(&before, &name));
        prop_assert!(windows.skips(new));
        prop_assert_eq!((new.levels(), new.tags()), (old.levels(), old.tags()));
        prop_assert_eq!(new.disabled().targets().len(), old.disabled().targets().len() + 1);
        prop_assert!(new.disabled().reason().unwrap().contains(old.disabled().reason().unwrap_or("ROCM-9")));

        let lines_before = original.find(&format!("  {name}:")).unwrap();
        let lines_after = original.find(&format!("  Unit_{}:", index + 1)).unwrap_or(original.len());
        prop_assert!(disabled.starts_with(&original[..lines_before]) && disabled.ends_with(&original[lines_after..]));

        let enabled = text_after(edit::enable(&files(&disabled), &[&name], &targets));
        prop_assert!(!windows.skips(read(&enabled).find(&name).unwrap()[0]));
        prop_assert_eq!(others(&read(&enabled), &name), others(&before, &name));
        if forms[index] < 2 {
            prop_assert_eq!(enabled, original);
        }
    }
}

#[test]
fn an_anchor_that_others_share_is_not_edited_for_one() {
    let original = group(&[6], "\n");
    let outcome =
        edit::disable(&files(&original), &["Unit_first"], &["asan".parse().unwrap()], "ROCM-3");
    match outcome {
        Ok(changes) => assert_eq!(
            others(&read(&changes[0].text), "Unit_first"),
            others(&read(&original), "Unit_first")
        ),
        Err(refusal) => assert!(refusal.to_string().ends_with("edit it by hand"), "{refusal}"),
    }
}

proptest! {
    #![proptest_config(test_support::seeded(64))]

    #[test]
    fn editing_tests_together_is_editing_them_one_by_one(
        forms in prop::collection::vec(0..ENTRIES.len(), 2..7),
    ) {
        // A skip in the mapping form outweighs the others, so that the usual form stays the same.
        let ballast: String = (0..20).map(|n| format!("  Other_{n}: {{level: [1], disabled: {{targets: [asan], reason: ROCM-3}}}}\n")).collect();
        let original = group(&forms, "\n") + &ballast;
        let names: Vec<String> = (0..forms.len()).map(|index| format!("Unit_{index}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let targets: [SkipTarget; 2] = ["amd_wsl".parse().unwrap(), "gfx942".parse().unwrap()];

        let disabled = text_after(edit::disable(&files(&original), &names, &targets, "ROCM-9"));
        let mut one_by_one = original;
        for name in &names {
            one_by_one = text_after(edit::disable(&files(&one_by_one), &[name], &targets, "ROCM-9"));
        }
        prop_assert_eq!(&disabled, &one_by_one);

        let enabled = text_after(edit::enable(&files(&disabled), &names, &targets));
        for name in &names {
            one_by_one = text_after(edit::enable(&files(&one_by_one), &[name], &targets));
        }
        prop_assert_eq!(enabled, one_by_one);
    }
}

proptest! {
    #![proptest_config(test_support::seeded(96))]

    #[test]
    fn triage_disables_only_the_tests_that_failed(
        tests in prop::collection::vec((0..ENTRIES.len(), 0..3_usize), 1..7),
    ) {
        let forms: Vec<usize> = tests.iter().map(|(form, _)| *form).collect();
        let original = group(&forms, "\n");
        let mut log = "Test #1: Unit_unlisted ...***Failed\n".to_owned();
        for (index, (_, result)) in tests.iter().enumerate() {
            let status = ["***Failed", "   Passed", "***Skipped"][*result];
            log += &format!("Test #1: Unit_{index} - int ...{status}\n");
        }
        let before = read(&original);
        let target: SkipTarget = "gfx942".parse().unwrap();
        let triage = Triage::of(&before, &[Run::read(log.as_bytes()).unwrap()], &target);
        let failed = triage.to_disable(&[Outcome::Failed], &before, &target);
        let changes = edit::disable_and_lift(&files(&original), &failed, &[], &target, "ROCM-9").unwrap();

        let after = read(changes.first().map_or(&original, |change| &change.text));
        let rows = others(&before, "").into_iter().zip(others(&after, ""));
        let results = [1].into_iter().chain(tests.iter().map(|(_, result)| *result));
        for ((mut old, mut new), result) in rows.zip(results) {
            if result == 0 {
                old["disabled"].as_array_mut().unwrap().push("gfx942".into());
                old["disabled_reason"].take();
                prop_assert!(new["disabled_reason"].take().as_str().unwrap().ends_with("ROCM-9"));
            }
            prop_assert_eq!(old, new);
        }
    }

    #[test]
    fn a_tag_reaches_one_test_and_its_removal_gives_the_text_back(
        forms in prop::collection::vec(0..ENTRIES.len(), 1..6),
        pick: Index,
    ) {
        let original = group(&forms, "\n");
        let before = read(&original);
        let name = pick.get(&before.tests().collect::<Vec<_>>()).name();
        let tagged = text_after(edit::retag(&files(&original), &[name], &["slow".parse().unwrap()], &[]));
        let after = read(&tagged);
        prop_assert_eq!(others(&after, name), others(&before, name));
        prop_assert_eq!(after.find(name).unwrap()[0].tags().last().unwrap(), "slow");
        prop_assert_eq!(text_after(edit::retag(&files(&tagged), &[name], &[], &["slow".into()])), original);
    }

    #[test]
    fn enabling_everywhere_leaves_no_skip(forms in prop::collection::vec(0..ENTRIES.len(), 1..6), pick: Index) {
        let original = group(&forms, "\n");
        let before = read(&original);
        let name = pick.get(&before.tests().collect::<Vec<_>>()).name();
        let changes = edit::enable_everywhere(&files(&original), &[name]).unwrap();
        let after = read(changes.first().map_or(&original, |change| &change.text));
        prop_assert_eq!(others(&after, name), others(&before, name));
        prop_assert_eq!(after.find(name).unwrap()[0].skips().count(), 0);
    }
}

#[test]
fn an_inherited_tag_is_removed_from_the_one_test() {
    let text = "memory:\n  A: &a {level: [1], tags: [x, y]}\n  B: *a\n";
    let after = read(&text_after(edit::retag(&files(text), &["B"], &[], &["x".into()])));
    let tags: Vec<String> = after.tests().map(|test| test.tags().concat()).collect();
    assert_eq!(tags, ["xy", "y"]);
    assert!(
        ["a b", "[a]", "Disabled", ".", "", "!hide", "@a"]
            .iter()
            .all(|word| word.parse::<edit::Tag>().is_err())
    );
}

#[test]
fn a_ticket_is_added_though_a_longer_one_starts_with_it() {
    let text = "memory:\n  A: {level: 1, disabled: {targets: [asan], reason: ROCM-1984 hangs}}\n";
    let targets = ["amd_wsl".parse().unwrap()];
    let after = |reason| text_after(edit::disable(&files(text), &["A"], &targets, reason));
    assert!(after("ROCM-198").contains("hangs; ROCM-198"));
    assert!(!after("ROCM-1984").contains("hangs;"));
}
