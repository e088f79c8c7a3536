//! What is said of a counter's name, and of a job's extra counters.

use rocprofv3_schema::{Diagnostics, Source};

use crate::{NEW, options, summary};

/// Three counters of a block with two slots, on a GPU that has no table.
const EXTRA: &str = "
rocprofiler-sdk:
  counters:
    - {name: A, description: a, definitions: [{architectures: [gfx1103], block: TA, event: 1}]}
    - {name: B, description: b, definitions: [{architectures: [gfx1103], block: TA, event: 2}]}
    - {name: C, description: c, definitions: [{architectures: [gfx1103], block: TA, event: 3}]}
    - {name: D, description: d, definitions: [{architectures: [gfx1103], expression: SQ_WAVES}]}
";

#[track_caller]
fn check(gpu: &str, counters: &str, expected: &str) -> Diagnostics {
    let mut options = options(NEW);
    options.architectures.push(gpu.parse().expect("a GPU"));
    let source =
        Source::new("in.yaml", format!("jobs: [{{pmc: [{counters}], extra_counters: e}}]"));
    let checked =
        rocprofv3_schema::parse_with(&source, &options, |path| Ok(Source::new(path, EXTRA)));
    let (_, found) = checked.into_parts();
    assert_eq!(summary(&found), expected);
    found
}

#[test]
fn extra_counters_must_fit_on_a_gpu_without_a_table() {
    check("gfx1103", "A, B", "");
    check("gfx1103", "A, B, C", "error overfull-block");
    check("gfx1103", "A, SQ_WAVES", "warning unchecked-counters");
    check("gfx1103", "D", "warning unchecked-counters");
}

#[test]
fn no_fix_replaces_another_gpus_counter_or_a_slip_for_one() {
    for name in ["SQ_INSTS_VMEM", "SQ_INSTS_VMEN"] {
        let found = check("gfx1200", name, "warning unknown-counter");
        assert!(found[0].fix().is_none() && !found[0].help().unwrap().contains("SMEM"), "{found}");
    }
    assert!(check("gfx1200", "SQ_INSTS_SMEN", "warning unknown-counter")[0].fix().is_some());
}

#[test]
fn the_first_rocprofs_accumulator_is_told_its_successor() {
    let found =
        check("gfx90a", "SQ_INST_LEVEL_LDS, SQ_ACCUM_PREV_HIRES", "warning obsolete-counter");
    assert!(found[0].help().unwrap().contains("accumulate(SQ_INST_LEVEL_LDS, HIGH_RES)"));
    check("gfx90a", "SQ_LEVEL_WAVES, SQ_ACCUM_PREV", "");
}
