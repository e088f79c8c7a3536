//! What runs leave: test results, a tuner's log, its timings, and the output of `hipblaslt-bench`.
#![no_main]

use hip_catalog::triage::{Run, Triage};
use tensile_library::results::Results;
use tensile_tune::stock::Stock;
use tensile_tune::{picture, status};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(run) = Run::read(bytes) {
        let target = "gfx942".parse().expect("a target");
        let triage = Triage::of(&Default::default(), &[run], &target);
        assert!(triage.rows.iter().all(|row| row.failures <= row.runs));
    }
    let mut stock = Stock::default();
    stock.read(bytes).expect("bytes can be read");

    // These two read files.
    let path = std::env::temp_dir().join(format!("gfxspec-fuzz_{}.csv", std::process::id()));
    std::fs::write(&path, bytes).expect("a temporary file");
    status::of(&path).expect("any bytes are a log");
    let results = Results::read(std::slice::from_ref(&path)).expect("the file is there");
    picture::to_html(&results, &stock.gains(&results), None);
    std::fs::remove_file(path).expect("the file is there");
});
