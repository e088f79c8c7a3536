//! What each release has, and why a counter is absent.

use hwcounters::{Absence, CounterKind, CounterTable, Definitions, Version};

use crate::table;

/// Compares what a counter takes on a processor, or else why it is absent there.
#[track_caller]
fn check(version: &str, processor: &str, name: &str, expected: &str) {
    let definitions = Definitions::of(version.parse().expect("a version"));
    let table = table(&definitions, processor);
    let answer = match table.usage([name]).first() {
        Some(usage) => usage.to_string(),
        None => table.absence_of(name).map(|absence| absence.to_string()).unwrap_or_default(),
    };
    assert_eq!(answer, expected);
}

#[test]
fn a_derived_counter_has_the_needs_of_its_version() {
    check("2025-08", "gfx1200", "FETCH_SIZE", "GL2C 3/4");
    check("7.14", "gfx1200", "FETCH_SIZE", "GL2C 3/4");
    check("2026", "gfx1200", "FETCH_SIZE", "GL2C 4/4");
}

#[test]
fn a_later_counter_says_since_when_it_exists() {
    check("7.13", "gfx1150", "GL1C_BUSY", "it is newer: it came with version 7.14");
    check("7.14", "gfx1150", "GL1C_BUSY", "GL1C 1/4");
    let absence = Definitions::of(Version::Y2025).absence_of("GL1C_REQ_MISS");
    assert_eq!(absence, Some(Absence::Newer(Version::Rocm7_14)));
}

#[test]
fn a_counter_of_other_gpus_names_the_nearest() {
    check("2026", "gfx1153", "GL1C_BUSY", "the nearest GPU that has it is gfx1152");
    check("2026", "gfx1100", "TCC_HIT", "the nearest GPU that has it is gfx950");
    check("2026", "gfx1100", "SQ_WAVS", "");
}

fn is_a_counter(table: CounterTable<'_>, name: &str) -> bool {
    table.get(name).is_some_and(|counter| counter.kind != CounterKind::Constant)
}

#[test]
fn a_gpu_has_a_table_from_the_release_that_brought_it() {
    let gfx1152 = "gfx1152".parse().unwrap();
    let mut counts = Vec::new();
    for &version in Version::ALL {
        let definitions = Definitions::of(version);
        let Some(table) = definitions.table(gfx1152) else {
            counts.push(0);
            continue;
        };
        counts.push(table.names().filter(|name| is_a_counter(table, name)).count());
    }
    assert_eq!(counts, [0, 0, 0, 0, 64, 64, 376, 376]);
    let help = hwcounters::help_without_table(&[gfx1152]);
    assert_eq!(help, "the counters of gfx1152 came with version 7.12");
}
