//! Library logic: reading it in both ways, and all that is done with it.
#![no_main]

use gfxspec_fuzz::{settle, source};
use tensile_library::merge::{MergeError, Merging, merge};
use tensile_library::{Options, diff, to_config};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = source("gfx942_20cu/Equality/a.yaml", bytes);
    let counted = settle(tensile_library::parse(&source, &Options::SUMMARY));
    let Some(logic) = settle(tensile_library::parse(&source, &Options::default())) else { return };
    assert_eq!(counted.map(|one| one.solution_count()), Some(logic.solution_count()));
    assert!(
        diff::between(Some(&logic), Some(&logic))
            .is_none_or(|_| source.text().to_lowercase().contains(".nan"))
    );
    _ = to_config::to_config(&logic, 0);

    let mut merging = Merging::default();
    merging.tidy = true;
    // It may refuse a layout, but only by reading its result back.
    let outcome = merge(&logic, std::slice::from_ref(&logic), merging);
    assert!(matches!(outcome, Ok(_) | Err(MergeError::NoTable(..) | MergeError::ReadBack(..))));
});
