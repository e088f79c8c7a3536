#![no_main]

use gfxspec_fuzz::{settle, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = source("a.yml", bytes);
    settle(ci_matrix::KnownRunners::parse(&source));
    let Some(document) = settle(ci_matrix::parse(&source, &Default::default())) else { return };
    for matrix in document.as_matrix_file().iter().flat_map(|file| file.matrices()) {
        assert!(
            serde_json::from_str::<Box<serde_json::value::RawValue>>(&matrix.to_github_json())
                .is_ok()
        );
    }
});
