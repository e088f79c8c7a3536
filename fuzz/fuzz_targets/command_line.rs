//! A command line of rocprofv3, on the first line, and the input file that it may name, on the rest.
#![no_main]

use gfxspec_fuzz::settle;
use rocprofv3_schema::{Format, Options, Source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (line, file) = text.split_once('\n').unwrap_or((text, ""));
    let words: Vec<String> = line.split(' ').map(str::to_owned).collect();
    let checked = rocprofv3_schema::parse_command_line(&words, &Options::default(), |path| {
        Ok(Source::new(path, file))
    });
    if let Some(mut input) = settle(checked) {
        input.remove_flag_only_settings();
        input.write(Format::Yaml);
    }
});
