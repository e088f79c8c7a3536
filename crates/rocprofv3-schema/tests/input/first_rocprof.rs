//! Converting and mending the inputs of the first rocprof.

use gfxspec_diagnostics::{Edit, Safety};
use rocprofv3_schema::{Format, Source};

use crate::{NEW, jobs, options, parse};

#[track_caller]
fn check(text: &str, expected: &str) {
    let checked =
        rocprofv3_schema::parse_for_converting(&Source::new("in.txt", text), &options(NEW));
    let converted = checked.model().expect("jobs").write(Format::Yaml);
    assert_eq!(converted, jobs(NEW, expected).write(Format::Yaml));
}

#[test]
fn blanks_around_the_colon_make_a_job_in_its_place() {
    check("\tpmc\t: A, B\r\npmc: C\r\nPMC : D\r\npmc :E", "{pmc: [A, B]}, {pmc: [C]}, {pmc: [E]}");
}

#[test]
fn the_last_kernel_line_holds_for_every_job() {
    let expected =
        "{pmc: [A], kernel_include_regex: b|c|d}, {pmc: [B], kernel_include_regex: b|c|d}";
    check("kernel: a\npmc: A\nkernel : b c,d # e\npmc: B\n", expected);
    check("kernel: a\npmc: A\nkernel:\n", "{pmc: [A]}");
}

#[test]
fn a_kernels_name_stays_text() {
    check(
        "pmc: A\nkernel: f<2>(int*).kd",
        r"{pmc: [A], kernel_include_regex: 'f<2>\(int\*\)\.kd'}",
    );
}

#[test]
fn closing_up_the_colon_is_an_unsafe_fix() {
    let text = "pmc: SQ_WAVES\n  pmc \t: GRBM_COUNT # a : b\nPMC : A\n";
    let checked = parse(NEW, "in.txt", text);
    let fix = checked.diagnostics()[0].fix().unwrap();
    assert_eq!(fix.safety(), Safety::Unsafe);
    assert_eq!(Edit::apply(text, fix.edits()).unwrap(), text.replace("pmc \t:", "pmc:"));
    assert!(checked.diagnostics()[1].fix().is_none());
}
