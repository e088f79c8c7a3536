//! Tests and GPUs by the names that people have for them.

use gfxspec_words::joined;
use hip_catalog::SkipTarget;

use crate::{catalog, check, tree};

/// Asserts what is offered for a target, which is nothing if its GPU is known.
#[track_caller]
fn check_nearest(word: &str, expected: Option<&str>) {
    let target: SkipTarget = word.parse().expect("a target");
    let nearest = target.unlisted_gpu().map(|gpu| joined(gpu.nearest(), " "));
    assert_eq!(nearest.as_deref(), expected);
}

#[test]
fn any_name_of_one_gpu_is_a_target() {
    for (name, word) in [
        ("gfx950-dcgpu", "gfx950"),
        ("gfx94X-dcgpu", "gfx942"),
        ("MI300X", "gfx942"),
        ("gfx90a:xnack+", "gfx90a"),
        ("linux_gfx950-dcgpu", "linux_gfx950"),
        ("amd_wsl", "amd_wsl"),
    ] {
        assert_eq!(SkipTarget::from_name(name).unwrap().to_string(), word);
    }
    let several = SkipTarget::from_name("gfx120X-all").unwrap_err();
    assert!(several.to_string().contains("gfx1200, gfx1201"), "{several}");
}

#[test]
fn an_unlisted_gpu_is_offered_the_nearest() {
    check_nearest("gfx924", Some("gfx942"));
    check_nearest("linux_gfx924", Some("linux_gfx942"));
    check_nearest("gfx95f", Some("gfx950"));
    check_nearest("gfx942", None);
    check_nearest("amdgcnspirv", None);
}

#[test]
fn an_unlisted_gpu_draws_a_warning_but_no_fix() {
    let found = check(&tree(&["A: {level: 1, disabled: [gfx924]}"]), &["warning unlisted-gpu"]);
    assert!(found[0].fix().is_none());
}

#[test]
fn an_instance_of_a_template_stands_for_its_entry() {
    let catalog = catalog(&["Unit_Fill: *level_1", "Unit_Fill - char: *level_1"]);
    assert_eq!(catalog.find("Unit_Fill - unsigned int").unwrap()[0].name(), "Unit_Fill");
    assert_eq!(catalog.find("Unit_Fill - char").unwrap()[0].name(), "Unit_Fill - char");
    assert_eq!(catalog.find_all(&["Unit_Fill - int", "Unit_Fill - long"]).unwrap().len(), 1);
    let unknown = catalog.find("Unit_Fil - unsigned int").unwrap_err();
    assert!(unknown.to_string().ends_with("did you mean `Unit_Fill`?"), "{unknown}");
}
