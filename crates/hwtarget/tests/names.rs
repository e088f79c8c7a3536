//! Parsing, printing and compatibility.

use hwtarget::{Family, Generic, Processor, Product, Target, TargetId};

fn id(text: &str) -> TargetId {
    text.parse().expect(text)
}

fn target(name: &str) -> Target {
    name.parse().expect(name)
}

fn canonical(name: &str) -> String {
    target(name).to_string()
}

fn runs(code: &str, device: &str) -> bool {
    id(code).runs_on(id(device)).is_ok()
}

#[test]
fn every_name_round_trips_in_any_case_and_through_serde() {
    let mut targets: Vec<Target> = Processor::all().map(Target::from).collect();
    targets.extend(Generic::all().map(|generic| Target::Id(generic.into())));
    targets.extend(Family::all().map(Target::Family));
    targets.extend(Product::all().map(Target::Product));
    for target in targets {
        assert_eq!(target.to_string().to_uppercase().parse(), Ok(target));
        let json = serde_json::to_string(&target).unwrap();
        assert_eq!(serde_json::from_str::<Target>(&json).unwrap(), target);
    }
}

#[test]
fn other_spellings_become_the_canonical_one() {
    assert_eq!(canonical("gfx90a:xnack-:sramecc+"), "gfx90a:sramecc+:xnack-");
    assert_eq!(canonical("gfx942-sramecc--xnack-"), "gfx942:sramecc-:xnack-");
    assert_eq!(canonical("amdgcn-amd-amdhsa--gfx9-generic:xnack+"), "gfx9-generic:xnack+");
    assert_eq!(canonical("Tonga"), "gfx802");
    assert_eq!(canonical("AMD Radeon PRO W7900"), "w7900");
}

#[test]
fn refusals_repeat_the_name_and_give_a_remedy() {
    let names = [
        "gfx90a:xnack",
        "gfx90a:xnack+:xnack+",
        "gfx1100:xnack-",
        "gfx90a:ecc+",
        "gfx94X:xnack+",
        "gfx9042:xnack+",
        "Instinct MI308Y",
        "all",
    ];
    insta::assert_snapshot!(names.map(|name| name.parse::<Target>().unwrap_err().to_string()).join("\n"), @"
    `gfx90a:xnack` is not a valid target ID: write `xnack+` or `xnack-`, or leave it out
    `gfx90a:xnack+:xnack+` is not a valid target ID: `xnack` is set twice
    `gfx1100:xnack-` is not a valid target ID: gfx1100 has no `xnack` switch
    `gfx90a:ecc+` is not a valid target ID: `ecc` is no feature; there are `sramecc` and `xnack`
    `gfx94X:xnack+` is not a valid target ID: `gfx94X` is a family; name its processor, `gfx942`
    `gfx9042:xnack+` is not a valid target ID: unknown processor `gfx9042`; did you mean `gfx902`, `gfx904` or `gfx942`?
    unknown GPU `Instinct MI308Y`; did you mean `mi308x` or `mi308`?
    unknown GPU `all`
    ");
}

#[test]
fn code_needs_its_processor_and_each_feature_that_it_sets() {
    assert!(runs("gfx908", "gfx908:xnack+") && runs("gfx11-generic", "gfx1150"));
    assert!(!runs("gfx908:xnack+", "gfx908") && !runs("gfx908:xnack+", "gfx908:xnack-"));
    assert!(!runs("gfx908", "gfx90a") && !runs("gfx11-generic", "gfx11-generic"));
}

#[test]
fn a_build_sets_a_feature_for_all_ids_of_a_processor_or_for_none() {
    assert!(id("gfx90a:xnack+").can_build_with(id("gfx90a:xnack-")));
    assert!(id("gfx906").can_build_with(id("gfx900:xnack-")));
    assert!(!id("gfx900").can_build_with(id("gfx900:xnack-")));
}

#[test]
fn one_processor_is_named_by_its_product_but_not_by_a_family_of_several() {
    assert_eq!(target("mi300x").processor().unwrap().name(), "gfx942");
    assert_eq!(target("gfx90a:xnack-").processor().unwrap().name(), "gfx90a");
    assert_eq!(
        target("gfx9-4-generic").processor().unwrap_err().suggestions(),
        ["gfx942", "gfx950"]
    );
}

/// Asserts which processors a name stands for.
#[track_caller]
fn check(name: &str, expected: &[&str]) {
    let target: Target = name.parse().expect(name);
    let names: Vec<&str> = target.processors().into_iter().map(Processor::name).collect();
    assert_eq!(names, expected);
}

fn processor(name: &str) -> Processor {
    name.parse().expect(name)
}

#[test]
fn a_family_is_a_build_list_and_no_wildcard() {
    check("gfx94x", &["gfx942"]);
    check("gfx110X-dgpu", &["gfx1100", "gfx1101", "gfx1102"]);
    assert_eq!(Target::find("gfx120X-dgpu"), None);
}

#[test]
fn a_product_is_found_whatever_its_brand_words_and_separators() {
    check("AMD Instinct MI-300_X", &["gfx942"]);
    check("Strix Halo", &["gfx1151"]);
}

#[test]
fn tensiles_placeholders_are_no_targets() {
    assert_eq!(Target::find("gfx000"), None);
    assert_eq!(Target::find("all"), None);
}

#[test]
fn the_last_digit_of_a_name_is_hexadecimal() {
    let isa = processor("gfx90a").isa();
    assert_eq!(isa.to_string(), "9.0.10");
    assert_eq!(Processor::from_isa(isa), Some(processor("gfx90a")));
    assert!(processor("gfx90a") < processor("gfx1030"));
}

#[test]
fn not_every_processor_has_a_generic_target() {
    assert_eq!(processor("gfx90a").generic(), None);
    assert_eq!(processor("gfx1101").generic().map(Generic::name), Some("gfx11-generic"));
}

#[test]
fn a_processors_families_leave_out_the_short_forms() {
    let names: Vec<&str> = processor("gfx942").families().map(Family::name).collect();
    assert!(names.contains(&"gfx94X-dcgpu"));
    assert!(!names.contains(&"gfx94X"));
}

#[test]
fn names_overlap_if_they_share_a_processor() {
    let family: Target = "gfx94X".parse().unwrap();
    assert!(family.overlaps("gfx9-4-generic".parse().unwrap()));
    assert!(!family.overlaps("gfx950".parse().unwrap()));
}

#[test]
fn a_mismatch_names_the_processor_or_the_feature() {
    let other_processor = id("gfx942").runs_on(id("gfx950")).unwrap_err();
    assert_eq!(other_processor.to_string(), "code for gfx942 does not cover gfx950");
    let other_mode = id("gfx942:xnack-").runs_on(id("gfx942:xnack+")).unwrap_err();
    assert!(other_mode.to_string().starts_with("the code needs xnack-"));
}
