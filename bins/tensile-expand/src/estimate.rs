//! `estimate`.

use gfxspec_cli::{Failure, Page, Result, Table};
use gfxspec_diagnostics::Source;
use gfxspec_words::{all_of, counted, grouped};
use hwtarget::Target;
use serde::Serialize;
use tensile_config::{Config, GroupId, Options};
use tensile_tune::Error;
use tensile_tune::estimate::{self, Basis, Cost, Counting, Estimate};
use tensile_tune::narrow;
use tensile_tune::split::{self, By};

use crate::{args, input, next, text, units};

/// The longest shard of a split, each way. There is none by sizes if those are too many to list.
#[derive(Clone, Copy)]
struct Ways {
    gpus: u16,
    sizes: Option<Cost>,
    candidates: Option<Cost>,
}

#[derive(Serialize)]
struct Report {
    rates: &'static str,
    basis: Basis,
    seconds: u128,
    low: u128,
    high: u128,
    build: u128,
    timing: u128,
    copying: u128,
    groups: Vec<GroupReport>,
    split: Option<SplitReport>,
}

#[derive(Serialize)]
struct GroupReport {
    #[serde(flatten)]
    id: GroupId,
    kernels: u128,
    build: u128,
    timing: u128,
}

#[derive(Serialize)]
struct SplitReport {
    sizes: Option<u128>,
    candidates: Option<u128>,
}

pub(crate) fn run(arguments: &args::Estimate) -> Result {
    let mut options = input::options(&arguments.config, &arguments.reading)?;
    let source = gfxspec_cli::read_source(&arguments.config)?;
    let config = input::expand(&source, &options)?;
    let gpu = arguments.gpu.target(&config)?;
    let estimate = match &arguments.calibrate {
        Some(run) => estimate::calibrated(&config, gpu, run, &options),
        None => estimate::estimate(&config, gpu),
    };
    let estimate = estimate.map_err(input::failure)?;
    refuse_groups_without_kernel(&estimate, gpu)?;
    warn(&estimate, &config, gpu);

    let mut ways = None;
    if let Some(gpus) = arguments.gpus {
        options.architectures = vec![gpu];
        let longest = |by| longest_shard(&source, &options, gpus, by, &estimate);
        ways =
            Some(Ways { gpus, sizes: longest(By::Sizes)?, candidates: longest(By::Candidates)? });
    }
    let report = Report::of(&estimate, ways);
    gfxspec_cli::print_report(arguments.format, &report, || {
        let mut page = page(gpu, &estimate, ways);
        add_next(&mut page, arguments, &config);
        page
    })
}

fn refuse_groups_without_kernel(estimate: &Estimate, gpu: Target) -> Result {
    let lacking = estimate.groups_without_kernel();
    for group in &lacking {
        gfxspec_cli::error(&format!(
            "{group} has no plausible candidate on {gpu}, and Tensile exits there; `tensile-expand screen` says why"
        ));
    }
    if lacking.is_empty() { Ok(()) } else { Err(Failure::reported()) }
}

fn warn(estimate: &Estimate, config: &Config, gpu: Target) {
    if config.is_genetic_search() {
        gfxspec_cli::warn(
            "the Ductile backend searches the candidates; this is the time to try them all",
        );
    }
    if estimate.groups.iter().any(|group| group.counting == Counting::Unscreened) {
        gfxspec_cli::warn(&format!(
            "this Tensile cannot be screened for {gpu}, so every candidate counts as a kernel"
        ));
    }
    let sampled = estimate.groups.iter().filter(|group| group.counting == Counting::Sampled);
    let sampled: Vec<String> = sampled.map(|group| format!("({})", group.id)).collect();
    if !sampled.is_empty() {
        gfxspec_cli::warn(&format!(
            "the kernels of {} are from a sample, and include duplicates",
            all_of(sampled)
        ));
    }
}

fn longest_shard(
    source: &Source,
    reading: &Options,
    gpus: u16,
    by: By,
    estimate: &Estimate,
) -> Result<Option<Cost>> {
    let mut options = split::Options::new(usize::from(gpus).try_into()?, by);
    options.reading = reading.clone();
    options.screen = estimate.groups.iter().all(|group| group.counting != Counting::Unscreened);
    match split::split(source, &options) {
        Ok(split) => Ok(Some(estimate.longest_of(&split))),
        Err(Error::TooLarge(_)) => Ok(None),
        Err(error) => Err(input::failure(error)),
    }
}

impl Report {
    fn of(estimate: &Estimate, ways: Option<Ways>) -> Self {
        let mut groups = Vec::new();
        for group in &estimate.groups {
            groups.push(GroupReport {
                id: group.id,
                kernels: group.kernels,
                build: units::whole(group.cost.build),
                timing: units::whole(group.cost.timing),
            });
        }
        let seconds = |cost: Cost| units::whole(cost.seconds());
        let cost = estimate.cost();
        let [low, high] = estimate.range(cost).map(units::whole);
        Self {
            rates: estimate.rates,
            basis: estimate.basis,
            seconds: seconds(cost),
            low,
            high,
            build: units::whole(cost.build),
            timing: units::whole(cost.timing),
            copying: units::whole(cost.copying),
            groups,
            split: ways.map(|ways| SplitReport {
                sizes: ways.sizes.map(seconds),
                candidates: ways.candidates.map(seconds),
            }),
        }
    }
}

fn page(gpu: Target, estimate: &Estimate, ways: Option<Ways>) -> Page {
    let cost = estimate.cost();
    let mut table = Table::new(["problem", "group", "kernels", "build", "timing"])
        .right_aligned(&[0, 1, 2, 3, 4]);
    for group in &estimate.groups {
        table.row([
            group.id.problem.to_string(),
            group.id.group.to_string(),
            grouped(group.kernels),
            units::time(group.cost.build),
            units::time(group.cost.timing),
        ]);
    }
    let mut page = Page::new();
    page.heading(format!("On one {gpu}: {}", text::time_range(estimate, cost))).table(table);
    if let Some(cause) = estimate.cause_of_much_copying() {
        let percent = 100.0 * cost.copying / cost.timing;
        page.gap()
            .line(format!("{percent:.0}% of the timing is copying: {cause} for each kernel."));
    }
    add_basis(&mut page, estimate);

    let Some(ways) = ways else { return page };
    let mut table = Table::of_fields();
    for (label, longest) in [("by sizes", ways.sizes), ("by candidates", ways.candidates)] {
        let time = longest.map(|cost| text::time_range(estimate, cost));
        table.field(label, time.as_deref().unwrap_or("too large to split"));
    }
    page.heading(format!("On {}, the longest shard", counted(ways.gpus, "GPU"))).table(table);
    page
}

fn add_next(page: &mut Page, arguments: &args::Estimate, config: &Config) {
    let path = next::config(&arguments.config);
    let shards = arguments.gpus.map_or("N".to_owned(), |gpus| gpus.to_string());
    page.heading("Next, run all of it");
    page.command(&next::command(&format!("split {path} --shards {shards} --out run --local")));
    if narrow::has_fine_axes(config) {
        page.heading("Or far less, in two rounds");
        page.command(&(next::command(&format!("narrow {path} --coarse")) + " > round1.yaml"));
    }
}

fn add_basis(page: &mut Page, estimate: &Estimate) {
    page.heading(format!("Basis: {}", estimate.basis));
    if let Some(calibration) = estimate.calibration {
        page.line(format!(
            "In {} of your run, building took {:.2} times the estimate, and timing {:.2} times.",
            counted(calibration.shards, "shard"),
            calibration.build,
            calibration.timing
        ));
        return;
    }
    page.line(
        "Fitted on runs of large bfloat16 GEMMs, on one machine with MI350X and 384 threads.",
    );
    if estimate.basis == Basis::Guess {
        let rates = estimate.rates;
        page.line(format!(
            "No run like this one was measured. It takes the peak rates of {rates}."
        ));
        page.line("Give an earlier run on your machine to --calibrate, for a narrower range.");
    }
}
