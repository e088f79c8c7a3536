//! A job file, and the first starts of its plan.
#![no_main]

use std::hint::black_box;

use gfxspec_fuzz::{settle, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(spec) = settle(profiler_job::parse(&source("a.yaml", bytes), &Default::default()))
    else {
        return;
    };
    if let Ok(plan) = profiler_job::Plan::new(&spec, Default::default()) {
        for start in plan.starts().take(20) {
            black_box(start.argv("1"));
        }
    }
});
