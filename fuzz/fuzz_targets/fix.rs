//! Fixing any file, which a second run must leave as it is.
#![no_main]

use std::sync::LazyLock;

use gfxspec_diagnostics::Safety;
use repo_check::{Checker, Options};

static FIXER: LazyLock<Checker> = LazyLock::new(|| {
    let mut options = Options::default();
    options.fix = Some(Safety::Unsafe);
    options.tensile.edition = Some(tensile_config::Edition::Y2026);
    options.tensile.architectures.push("gfx942".parse().unwrap());
    Checker::new(options).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = gfxspec_fuzz::source("none/memory.yaml", bytes);
    let Some(change) = FIXER.check_source(&source).changes.pop() else { return };
    let again = FIXER.check_source(&source.with_text(&change.text)).changes;
    assert!(again.is_empty(), "a second run changes\n{}\ninto\n{}", change.text, again[0].text);
});
