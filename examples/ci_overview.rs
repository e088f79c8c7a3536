//! For each GPU of a CI matrix: the tests that it runs, and the kernels that it can tune.

use std::collections::BTreeSet;
use std::error::Error;
use std::io::{Write, stdout};

use hip_catalog::{Machine, Platform};
use tensile_tune::screen::{Sampling, Screener};

fn overview(
    [matrix, catalog, config]: [&str; 3],
    out: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let matrix = ci_matrix::load(matrix, &Default::default())?.into_result()?;
    let catalog = hip_catalog::load(catalog, &Default::default())?.into_result()?;
    let config = tensile_config::load(config, &Default::default())?.into_result()?;

    let rows = matrix.as_matrix_file().ok_or("this is a workflow")?.rows();
    for processor in rows.flat_map(|row| row.processors()).collect::<BTreeSet<_>>() {
        let machine = Machine::new(Platform::AmdLinux).with_arch(processor.name());
        let tests = catalog.tests().filter(|test| !machine.skips(test)).count();

        let plausible = |group| {
            Screener::new(&config, group, processor)
                .map(|screener| screener.survey(Sampling::default()).plausible)
        };
        match config.groups().iter().map(plausible).sum::<Result<u64, _>>() {
            Ok(kernels) => {
                writeln!(out, "{processor}: {tests} tests, {kernels} plausible kernels")?
            }
            Err(why) => writeln!(out, "{processor}: {tests} tests; {why}")?,
        }
    }
    Ok(())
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
