//! A tuning config: read, drawn and screened. The same bytes are also tried as a user's table.
#![no_main]

use std::hint::black_box;

use gfxspec_fuzz::{settle, source};
use tensile_config::{Config, Group, Options, PlanGraph, ReleaseTable};
use tensile_tune::screen::Screener;

const CONFIG: &[u8] = include_bytes!("../../fixtures/tensile/hgemm-lite.yaml");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    expand(bytes, &options);
    if let Ok(table) = ReleaseTable::parse(&source("a.json", bytes)) {
        options.table = Some(table);
        expand(CONFIG, &options);
    }
});

fn expand(bytes: &[u8], options: &Options) {
    let checked = tensile_config::parse(&source("a.yaml", bytes), options);
    let Some(config) = settle(checked) else { return };
    black_box(PlanGraph::of(&config).to_dot());
    for group in config.groups() {
        black_box(group.flop());
        black_box(group.sizes().iter().take(5).count());
        screen_first_and_last(&config, group);
    }
}

fn screen_first_and_last(config: &Config, group: &Group) {
    let screener = Screener::new(config, group, "gfx942".parse().unwrap());
    let last = group.candidates().get(group.candidates().len().saturating_sub(1));
    for candidate in group.candidates().iter().take(3).chain(last) {
        black_box(candidate.tile());
        if let Ok(screener) = &screener {
            black_box(screener.explain(&candidate));
        }
    }
}
