//! Builds in code what the commands read from files and flags.

use std::error::Error;
use std::io::{Write, stdout};

use hip_catalog::{Filter, Machine, Platform};
use rocprofv3_schema::{Domain, Format, Input, Job, KernelFilter, Version};

fn profiler_input() -> String {
    let mut kernels = KernelFilter::default();
    kernels.include = Some("gemm".to_owned());
    let job = Job::new(Version::NEWEST)
        .with_trace(Domain::Kernel)
        .with_counters(["SQ_WAVES", "FETCH_SIZE"])
        .with_kernel_filter(kernels);
    Input::new(Version::NEWEST, [job]).write(Format::Yaml)
}

fn count_tests(folder: &str) -> Result<usize, Box<dyn Error>> {
    let catalog = hip_catalog::load(folder, &Default::default())?.into_result()?;
    let mut filter = Filter::default();
    filter.enabled_on = Some(Machine::new(Platform::AmdLinux).with_arch("gfx942").with_asan());
    Ok(filter.select(&catalog).len())
}

fn report(catalog: &str, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    write!(out, "{}", profiler_input())?;
    Ok(writeln!(out, "# {} tests run on gfx942 with ASan", count_tests(catalog)?)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    report(&std::env::args().nth(1).ok_or("name a catalog")?, &mut stdout())
}

#[test]
fn the_docs_show_this_program_and_its_output() {
    let page = include_str!("../docs/library.md");
    let program = include_str!("builders.rs");
    let mut printed = Vec::new();
    report("../fixtures/catalog", &mut printed).unwrap();
    assert!(page.contains(&String::from_utf8(printed).unwrap()));
    assert!(program.contains(page.split("```rust\n").nth(2).unwrap().split("```").next().unwrap()));
}
