//! Counts what a Tensile config will try, with one crate.

use std::error::Error;
use std::io::{Write, stdout};

use tensile_config::Options;

fn report(path: &str, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let config = tensile_config::load(path, &Options::default())?.into_result()?;
    for group in config.groups() {
        let kernels = group.candidates().len();
        let sizes = group.sizes().len();
        writeln!(out, "{}: {kernels} kernels at {sizes} sizes", group.problem_type().name())?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    report(&std::env::args().nth(1).ok_or("name a Tensile config")?, &mut stdout())
}

#[test]
fn the_docs_show_this_program_and_its_output() {
    let page = include_str!("../docs/library.md");
    let program = include_str!("one_family.rs");
    let mut printed = Vec::new();
    report("../fixtures/tensile/sgemm.yaml", &mut printed).unwrap();
    assert!(page.contains(&String::from_utf8(printed).unwrap()));
    assert!(program.contains(page.split("```rust\n").nth(1).unwrap().split("```").next().unwrap()));
}
