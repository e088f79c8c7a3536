//! For each GPU of a CI matrix: the tests that it runs, and the kernels that it can tune.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::{Write, stdout};

use hip_catalog::{Machine, Platform};
use hwtarget::Processor;
use tensile_config::Config;
use tensile_tune::screen::{Sampling, Screener};

fn overview(
    [matrix, catalog, config]: [&str; 3],
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let matrix = ci_matrix::load(matrix, &Default::default())?.into_result()?;
    let catalog = hip_catalog::load(catalog, &Default::default())?.into_result()?;
    let config = tensile_config::load(config, &Default::default())?.into_result()?;

    let mut processors = BTreeSet::new();
    for row in matrix.as_matrix_file().ok_or("this is a workflow")?.rows() {
        processors.extend(row.processors());
    }
    for processor in processors {
        let machine = Machine::new(Platform::AmdLinux).with_arch(processor.name());
        let tests = catalog.tests().filter(|test| !machine.skips(test)).count();
        match plausible_kernels(&config, processor) {
            Ok(kernels) => {
                writeln!(out, "{processor}: {tests} tests, {kernels} plausible kernels")?
            }
            Err(why) => writeln!(out, "{processor}: {tests} tests; {why}")?,
        }
    }
    Ok(())
}

fn plausible_kernels(config: &Config, processor: Processor) -> Result<u64, Box<dyn Error>> {
    let mut kernels = 0;
    for group in config.groups() {
        let screener = Screener::new(config, group, processor)?;
        kernels += screener.survey(Sampling::default()).plausible;
    }
    Ok(kernels)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [matrix, catalog, config] = arguments.as_slice() else {
        return Err("name a matrix file, a catalog and a Tensile config".into());
    };
    overview([matrix, catalog, config], &mut stdout())
}

#[test]
fn the_docs_show_its_output() {
    let paths =
        ["../fixtures/ci/matrix.yml", "../fixtures/catalog", "../fixtures/tensile/sgemm.yaml"];
    let mut printed = Vec::new();
    overview(paths, &mut printed).unwrap();
    assert!(
        !printed.is_empty()
            && include_str!("../docs/library.md").contains(&String::from_utf8(printed).unwrap())
    );
}
