//! GPU names as other tools print them, in lists, and within runner labels.

use hwtarget::{Form, Product, Target};

/// Asserts which processors a name stands for. None means that it is refused.
#[track_caller]
fn check(name: &str, expected: &str) {
    let processors = name.parse().map(Target::processors).unwrap_or_default();
    assert_eq!(gfxspec_words::joined(processors, " "), expected, "{name}");
}

#[test]
fn brand_words_and_trademarks_do_not_count() {
    check("AMD Radeon™ AI PRO R9600D", "gfx1201");
    check("AMD Radeon(TM) 760M Graphics", "gfx1103");
    check("Ryzen AI Max+ PRO 395", "gfx1151");
    check("RadeonProW7800", "gfx1100");
}

#[test]
fn an_ending_is_dropped_only_if_the_whole_name_is_unknown() {
    check("Instinct MI308X HF VF", "gfx942");
    check("Radeon Pro V710 MxGPU", "gfx1101");
    check("Radeon PRO W7800 48 GB", "gfx1100");
    check("RX 6750 GRE 12GB", "gfx1031");
    check("RX 6750 GRE 16GB", "gfx1031 gfx1032");
}

#[test]
fn of_lspcis_name_the_first_product_counts_and_then_the_chip() {
    check("Aqua Vanjaram [Instinct MI350X]", "gfx950");
    check("Navi 21 [Radeon RX 6800/6800 XT / 6900 XT]", "gfx1030");
    check("Navi 32 GL-XL [Radeon PRO X1]", "gfx1101");
    check("Aldebaran/MI200 [Something New]", "gfx90a");
}

#[test]
fn a_whole_line_of_lspci_will_do() {
    let start = "03:00.0 Display controller: Advanced Micro Devices, Inc. [AMD/ATI]";
    check(&format!("{start} Navi 44 [Radeon RX 9060 XT] (rev c0)"), "gfx1200");
    check(&format!("{start} Phoenix1 [1002:15bf] (rev c4)"), "gfx1103");
    check(&format!("{start} Device 75a3"), "gfx950");
}

#[test]
fn of_rocminfos_name_the_gpu_counts_and_then_the_cpu() {
    check("AMD Ryzen AI 5 330 w/ Radeon 820M", "gfx1153");
    check("AMD Ryzen 7 PRO 7840U w/ Radeon Graphics", "gfx1103");
}

#[test]
fn a_pci_id_is_amds() {
    check("1002:740F", "gfx90a");
    check("0x1586", "gfx1151");
    check("10de:740f", "");
}

#[test]
fn a_vega_product_is_not_the_chip_of_its_number() {
    check("Vega 20", "gfx906");
    check("Radeon Pro Vega 20", "");
    check("AMD Radeon Vega 10 Graphics", "");
    check("Vega 12 [Radeon Pro Vega 20]", "gfx904");
}

#[test]
fn a_list_is_the_union_in_isa_order() {
    check("gfx1100, mi300x;gfx90a:xnack-;gfx942;", "gfx90a gfx942 gfx1100");
    check("gfx942;nothing", "");
    check(";", "");
    assert_eq!("mi300x;".parse::<Target>(), "mi300x".parse());
}

#[test]
fn only_the_mi300a_has_a_form_of_its_own() {
    let with_form: Vec<Product> = Product::all().filter(|one| one.form().is_some()).collect();
    assert_eq!(with_form, ["mi300a".parse().unwrap()]);
    assert_eq!(with_form[0].form(), Some(Form::Apu));
}

#[test]
fn a_refusal_never_offers_another_model() {
    let names = [
        "RX 7500",
        "Radeon RX 7900 XXT",
        "gfx924",
        "AMD Radeon Graphics",
        "Radeon Pro Vega 20",
        "0xffff",
        "gfx90a;gfx9942",
    ];
    insta::assert_snapshot!(
        names.map(|name| name.parse::<Target>().unwrap_err().to_string()).join("\n")
    );
}

#[test]
fn a_label_names_gpus_by_words_and_by_pairs() {
    let cases: [(&str, &[&str]); 7] = [
        ("linux.rocm.gpu.gfx942.4", &["gfx942"]),
        ("ci_strix_halo-mi35x", &["strix_halo", "mi35x"]),
        ("amd-mi300-pro", &["mi300"]),
        ("gfx110X-dgpu-1", &["gfx110X-dgpu"]),
        ("linux-navi-3", &[]),
        ("phoenix-raven-amd-vii", &[]),
        ("é--", &[]),
    ];
    for (label, expected) in cases {
        let words: Vec<&str> = Target::in_label(label).iter().map(|(words, _)| *words).collect();
        assert_eq!(words, expected, "{label}");
    }
}
