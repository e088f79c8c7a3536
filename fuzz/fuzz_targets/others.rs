//! The settings, a log of GEMMs, and YAML by itself, which must read back as it was written.
#![no_main]

use std::hint::black_box;

use gfxspec_fuzz::{settle, source};
use yamldoc::{Dialect, Loader, Outline, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = source("a.yaml", bytes);
    _ = gfxspec_settings::parse(&text);
    tensile_library::gemm_log::Log::read(bytes).unwrap().keep_top(2);
    for section in Outline::of(text.text()).sections() {
        black_box(section.keys().count());
    }
    let loader = Loader::new(&text, Dialect::Libyaml).check_portability(true);
    let (_, found) = loader.parse().into_parts();
    // saphyr is not asked about everyday YAML, so that must be what it takes.
    if found.is_empty() {
        assert!(saphyr_parser::Parser::new_from_str(text.text()).all(|event| event.is_ok()));
    }
    let Some(document) = settle(loader.parse()) else { return };
    let written = write::document(&document.root().to_value());
    let copy = source("b.yaml", written.as_bytes());
    let again = Loader::new(&copy, Dialect::PyYaml).parse().into_result().expect("it reads back");
    assert_eq!(write::document(&again.root().to_value()), written);
});
