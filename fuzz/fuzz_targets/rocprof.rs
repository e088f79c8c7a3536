//! A rocprofv3 input in each of its formats, and counter definitions.
#![no_main]

use std::hint::black_box;

use gfxspec_fuzz::{settle, source};
use rocprofv3_schema::{Format, Options, Version};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.version = Version::ALL[bytes.len() % Version::ALL.len()];
    options.architectures.push("gfx942".parse().unwrap());
    options.defines.insert("PROJECT_BINARY_DIR".into(), "/é\nb: [".into());
    for name in ["a.yaml", "a.json", "a.txt"] {
        let Some(input) = settle(rocprofv3_schema::parse(&source(name, bytes), &options)) else {
            continue;
        };
        for run in input.runs() {
            black_box(run.environment());
        }
        for format in [Format::Yaml, Format::Json] {
            _ = black_box(input.write(format));
        }
    }
    drop(options.add_counters(&source("counters.yaml", bytes)));
});
