//! The settings, a log of GEMMs, and YAML by itself.
#![no_main]

use gfxspec_fuzz::{settle, source};
use yamldoc::{Dialect, Loader, Outline, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = source("a.yaml", bytes);
    _ = settings::parse(&text);
    tensile_tune::log::Log::read(bytes).unwrap().keep_top(2);
    Outline::of(text.text()).sections().iter().for_each(|section| _ = section.keys().count());
    if let Some(document) =
        settle(Loader::new(&text, Dialect::Libyaml).check_portability(true).parse())
    {
        let written = write::document(&document.root().to_value());
        let again = Loader::new(&source("b.yaml", written.as_bytes()), Dialect::PyYaml)
            .parse()
            .into_result();
        assert_eq!(write::document(&again.expect("it reads back").root().to_value()), written);
    }
});
