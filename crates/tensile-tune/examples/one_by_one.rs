//! Judges each candidate of a config by itself, on one core. `cargo xtask bench` times this.
//!
//! `cargo run --release -p tensile-tune --example one_by_one -- CONFIG gfx942`

use std::error::Error;
use std::io::{self, Write};

use tensile_tune::screen::Screener;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, gpu] = &arguments[..] else { return Err("give a config and a GPU".into()) };
    let config = tensile_config::load(path, &Default::default())?.into_result()?;
    for group in config.groups() {
        let screener = Screener::new(&config, group, gpu.parse()?)?;
        let mut plausible: u64 = 0;
        let mut candidates = group.candidates().iter();
        while let Some(candidate) = candidates.next_ref() {
            if screener.judge(candidate).is_plausible() {
                plausible += 1;
            }
        }
        writeln!(io::stdout(), "{}: {plausible} of {}", group.id(), group.candidates().len())?;
    }
    Ok(())
}
