#![no_main]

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
        input.runs().iter().for_each(|run| drop(run.environment()));
        drop([Format::Yaml, Format::Json].map(|format| input.write(format)));
    }
    drop(options.add_counters(&source("counters.yaml", bytes)));
});
