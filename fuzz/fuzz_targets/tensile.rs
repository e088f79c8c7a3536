#![no_main]

use gfxspec_fuzz::{settle, source};
use tensile_tune::screen::Screener;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(config) = settle(tensile_config::parse(&source("a.yaml", bytes), &Default::default()))
    else {
        return;
    };
    drop(tensile_config::PlanGraph::of(&config).to_dot());
    for group in config.groups() {
        _ = (group.flop(), group.sizes().iter().take(5).count());
        let screener = Screener::new(&config, group, "gfx942".parse().unwrap()).ok();
        let last = group.candidates().get(group.candidates().len().saturating_sub(1));
        for candidate in group.candidates().iter().take(3).chain(last) {
            _ = (candidate.tile(), screener.as_ref().map(|screener| screener.explain(&candidate)));
        }
    }
});
