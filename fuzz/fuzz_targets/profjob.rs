#![no_main]

use gfxspec_fuzz::{settle, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(spec) = settle(profiler_job::parse(&source("a.yaml", bytes), &Default::default()))
    else {
        return;
    };
    if let Ok(plan) = profiler_job::Plan::new(&spec, Default::default()) {
        plan.starts().take(20).for_each(|start| drop(start.argv("1")));
    }
});
