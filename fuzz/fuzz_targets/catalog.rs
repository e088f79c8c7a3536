//! A catalog's definitions and one of its groups: read, generated from, and edited.
#![no_main]

use std::hint::black_box;

use gfxspec_fuzz::{settle, source};
use hip_catalog::generate::{Build, BuildOs, Vendor};
use hip_catalog::{Files, Platform, edit, generate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let definitions = Files::around(&source("none/definitions.yaml", bytes)).unwrap();
    if let Some(catalog) = settle(hip_catalog::parse_files(&definitions, &Default::default())) {
        black_box(generate::parameter_header(&catalog));
    }

    let files = Files::of_group(source("memory.yaml", bytes));
    let Some(catalog) = settle(hip_catalog::parse_files(&files, &Default::default())) else {
        return;
    };
    let build = Build::new(Vendor::Amd, BuildOs::Windows, None).unwrap();
    black_box(generate::tag_header(&catalog, &build));
    if let Some(test) = catalog.tests().last() {
        let targets = [Platform::AmdWindows.into()];
        _ = edit::disable(&files, &[test.name()], &targets, "ROCM-1");
        _ = edit::enable(&files, &[test.name()], &targets);
    }
});
