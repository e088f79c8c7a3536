//! Values, merges, places and faults, through the public API.

use gfxspec_diagnostics::{Edit, Source};
use proptest::prelude::*;
use yamldoc::{Dialect, Loader};

fn json_in(dialect: Dialect, text: &str) -> String {
    match Loader::new(&Source::new("f", text), dialect).parse().into_result() {
        Ok(document) => serde_json::to_string(&document.root()).expect("JSON"),
        Err(faults) => faults.to_string(),
    }
}

fn json(text: &str) -> String {
    json_in(Dialect::Libyaml, text)
}

fn faults(loader: Loader<'_>) -> String {
    loader.parse().diagnostics().to_string()
}

#[test]
fn each_dialect_types_plain_scalars_its_own_way() {
    let text = "[on, 010, 0o17, 1_000, 1e3, 1.5e+3, 4:05, 22.10, 2024-02-29, -.5, ~]";
    assert_eq!(json(text), r#"[true,8,"0o17",1000,"1e3",1500.0,245,22.1,"2024-02-29","-.5",null]"#);
    assert_eq!(
        json_in(Dialect::Yq, text),
        r#"["on",10,15,1000,1000.0,1500.0,"4:05",22.1,"2024-02-29",-0.5,null]"#
    );
    assert_eq!(
        json_in(Dialect::GitHub, text),
        r#"["on",10,15,"1_000",1000.0,1500.0,"4:05",22.1,"2024-02-29",-0.5,null]"#
    );
}

#[test]
fn merged_keys_come_first_and_own_keys_win() {
    let text = "- &a {x: 1, p: 1}\n- &b {q: 2, x: 2}\n- {z: 0, <<: [*a, *b], p: 9}\n";
    assert!(json(text).ends_with(r#"{"q":2,"x":1,"p":9,"z":0}]"#));
    assert!(json_in(Dialect::Yq, text).ends_with(r#"{"z":0,"q":2,"x":1,"p":9}]"#));
}

#[test]
fn a_repeated_key_keeps_its_first_place_in_small_and_large_mappings() {
    assert_eq!(json("{1: a, b: b, true: c}"), r#"{"true":"c","b":"b"}"#);
    let many: String = (0..40).map(|n| format!("k{n}: 0\n")).collect();
    assert!(json(&format!("{many}k0: 1\nk39: 2\n")).starts_with(r#"{"k0":1,"k1":0"#));
}

#[test]
fn a_block_scalar_may_end_the_file_without_a_newline() {
    assert_eq!(json("a: |\n  x"), r#"{"a":"x"}"#);
    assert_eq!(json("a: |\n  x\n  "), r#"{"a":"x\n"}"#);
    assert_eq!(json("a: |+\n  x\n\n "), r#"{"a":"x\n\n"}"#);
    assert_eq!(json("a: |\n  x\n# c"), r#"{"a":"x\n"}"#);
}

#[test]
fn an_exclamation_mark_before_a_comma_is_text_unless_it_starts_a_tag() {
    assert_eq!(json("[hi!, 'a !b, c'] # wow!, really"), r#"["hi!","a !b, c"]"#);
    for text in ["[!4, 8]", "[hi!, !!str, 8]", "{a: !<x>, b: 1}"] {
        assert!(json(text).contains("is read as a tag"), "{text}");
    }
}

#[test]
fn every_fault_of_a_file_is_found_in_one_run() {
    let text = "a: &slow 1\nb: *slwo\nc: &slow\nd: {<<: slow}\ne: !include x\nf: 2023-02-29\na: &me [*me]\n{{ g }}: =\n";
    let checked = Loader::new(&Source::new("f.yaml", text), Dialect::PyYaml).parse();
    insta::assert_snapshot!(test_support::rendered(checked.diagnostics()));
}

#[test]
fn syntax_errors_name_the_cause() {
    let texts = [
        "a: [1, 2\nb: 3\n",
        "a:\n    b: [1]\n  c: 2\n",
        "a:\n\tb: 1\n",
        "a: 'x\nb: 1\n",
        "a: @DIR@/out\n",
        "a: *gemm*\n",
        "a: 1\nb:2\nc: 3\n",
        "a: 1\n---\n",
        "a: x\x1b[0m\n",
        "a:\n  b: 1\n  c:\u{a0}2\n  d: 3\n",
        "a:\n<<<<<<< HEAD\n  b: 1\n=======\n  b: 2\n>>>>>>> topic\n",
    ];
    insta::assert_snapshot!(texts.map(json).join("\n"));
}

#[test]
fn only_the_python_loader_refuses_tabs_between_tokens() {
    let text = "a:\t1 #\tfine\nb: 'x\ty'\nc: [x\ty]\nd: |\n  x\ty\n";
    assert!(json(text).starts_with('{'));
    let found = json_in(Dialect::PyYaml, text);
    assert_eq!(found.lines().map(|line| &line[..5]).collect::<Vec<_>>(), ["f:1:3", "f:3:6"]);
}

#[test]
fn places_stay_in_their_own_file_under_a_prelude() {
    let prelude = Source::new("defs", "slow: &slow {level: 2}\nbad: *gone");
    let source = Source::new("group", "---\n\nA: *slow\nB: *fast\n");
    let loader = Loader::new(&source, Dialect::PyYaml).prelude(&prelude);
    let checked = loader.parse();
    let places: Vec<_> =
        checked.diagnostics().iter().map(|found| found.span().to_string()).collect();
    assert_eq!(places, ["defs:2:6", "group:4:4"]);
    let level =
        checked.model().and_then(|document| document.root().get("A")?.get("level")).unwrap();
    assert_eq!(format!("{} {}", level.span(), level.via().unwrap()), "defs:1:21 group:3:4");
}

#[test]
fn places_stay_in_the_template() {
    let source = Source::new("f", "a: [@LIST@, *x]\n");
    let filled = [Edit::replace(4..10, "1,\n 2, 3")];
    let checked = Loader::new(&source, Dialect::PyYaml).replacements(&filled).parse();
    assert_eq!(checked.diagnostics()[0].span().to_string(), "f:1:13");
    assert_eq!(
        checked.model().unwrap().root().get("a").unwrap().items().nth(1).unwrap().span().text(),
        "@LIST@"
    );
}

/// Whether this mapping's merge is unstable, where `a` and `b` share a base that `b` overrides.
fn warns(mapping: &str) -> bool {
    let anchors = "- &base {level: 0}\n- &a {<<: *base}\n- &b {<<: *base, level: 2}\n";
    let source = Source::new("f", format!("{anchors}- {mapping}\n"));
    faults(Loader::new(&source, Dialect::PyYaml)).contains("unstable-merge")
}

#[test]
fn merges_that_pyyaml_versions_disagree_on_draw_a_warning() {
    assert!(warns("{<<: [*a, *b]}") && warns("{<<: *a, <<: *b}"));
    assert!(!warns("{<<: [*b, *a]}") && !warns("{<<: [*a, *base]}"));
}

#[test]
fn portability_is_checked_only_on_request() {
    let source = Source::new("f", "é: [1]#c\n");
    let loader = Loader::new(&source, Dialect::Libyaml);
    assert_eq!(faults(loader), "");
    assert!(faults(loader.check_portability(true)).starts_with("f:1:7: warning[unportable-yaml]"));
}

#[test]
fn limits_are_named_without_expanding_anything() {
    let bomb: String = (1..30).map(|n| format!("- &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    assert!(json(&format!("- &a0 x\n{bomb}")).contains("20,000,000 nodes"));
    let tower: String = (1..200).map(|n| format!("- &a{n} [*a{}]\n", n - 1)).collect();
    for deep in ["[".repeat(100_000), format!("- &a0 x\n{tower}"), "[a!,".repeat(100_000)] {
        assert!(json(&deep).contains("128 levels"));
    }
    assert!(json_in(Dialect::Json, &"[".repeat(100_000)).contains("128 levels"));
    assert!(json(&"9".repeat(40)).contains("128 bits"));
}

#[test]
fn json_is_strict() {
    assert_eq!(
        json_in(Dialect::Json, "{\n\t\"a\":[1e2, -0, \"\\ud83d\\ude80\\/\", NaN]}"),
        r#"{"a":[100.0,0,"🚀/","NaN"]}"#
    );
    for text in [
        "",
        "[1,]",
        "{a: 1}",
        "[01]",
        "[1.]",
        "['a']",
        "[True]",
        "[1] # c",
        "[\"\\d\"]",
        "[\"a\nb\"]",
    ] {
        assert!(json_in(Dialect::Json, text).contains("error[syntax-error]"), "{text}");
    }
}

proptest! {
    #![proptest_config(test_support::seeded(3000))]

    #[test]
    fn any_text_gives_a_document_or_an_error(text in r##"([-\[\]{}:,&*!|>'"#?%<\\ \t\r\n]|a|1|é|: |\n  |<<|---){0,24}"##) {
        let source = Source::new("f", text.as_str());
        for section in yamldoc::Outline::of(&text).sections() {
            prop_assert!(section.keys().all(|key| text.contains(key)));
        }
        for dialect in [Dialect::PyYaml, Dialect::Yq, Dialect::Json] {
            let checked = Loader::new(&source, dialect).check_portability(true).parse();
            prop_assert!(checked.model().is_some() || checked.diagnostics().has_errors());
            prop_assert!(checked.diagnostics().iter().all(|found| !found.render().is_empty()));
        }
    }
}

#[test]
fn aliases_of_a_long_text_are_held_to_a_limit() {
    let text = format!("a: &a {}\nb: [{}]\n", "x".repeat(50_000), "*a, ".repeat(10_000));
    let source = Source::new("f.yaml", text);
    let found = Loader::new(&source, Dialect::PyYaml).parse().into_result().unwrap_err();
    assert!(found[0].message().ends_with("over the limit of 256 MiB of text"), "{found}");
}
