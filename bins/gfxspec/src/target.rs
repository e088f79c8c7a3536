//! `target`.

use gfxspec_cli::{Failure, Page, ReportFormat, Result, Table};
use gfxspec_words::joined;
use hwtarget::{
    Base, Family, Feature, Form, Generation, Generic, Isa, Processor, Product, Target, TargetId,
};
use serde::Serialize;

/// An APU has dozens of names. A table of several processors shows only the first.
const MOST_NAMES_IN_A_ROW: usize = 8;

#[derive(Serialize)]
struct Answer {
    kind: &'static str,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<Form>,
    processors: Vec<Facts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<Features>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compatible: Option<bool>,
}

#[derive(Serialize)]
struct Features {
    sramecc: Option<bool>,
    xnack: Option<bool>,
}

#[derive(Serialize)]
struct Facts {
    name: Processor,
    isa: [u8; 3],
    generation: Option<Generation>,
    form: Option<Form>,
    wavefront_sizes: &'static [u32],
    xnack: bool,
    sramecc: bool,
    lds_bytes: u32,
    mfma: bool,
    wmma: bool,
    generic: Option<Generic>,
    families: Vec<Family>,
    retired: bool,
}

pub(crate) fn run(name: Option<&str>, device: Option<&str>, format: ReportFormat) -> Result {
    match (name, device) {
        (None, _) => list(format),
        (Some(name), None) => look_up(name, format),
        (Some(name), Some(device)) => runs_on(name, device, format),
    }
}

fn list(format: ReportFormat) -> Result {
    let mut targets = Vec::new();
    targets.extend(Processor::all().map(|processor| Target::Id(processor.into())));
    targets.extend(Generic::all().map(|generic| Target::Id(generic.into())));
    targets.extend(Family::all().map(Target::Family));
    targets.extend(Product::all().map(Target::Product));
    let answers: Vec<Answer> = targets.into_iter().map(Answer::of).collect();
    gfxspec_cli::print_report(format, &answers, overview)
}

fn look_up(name: &str, format: ReportFormat) -> Result {
    let target = name.parse().map_err(Failure::input)?;
    gfxspec_cli::print_report(format, &Answer::of(target), || target_page(target))
}

/// A list is one build with code for each of its IDs, so one that fits the device is enough.
fn runs_on(name: &str, device: &str, format: ReportFormat) -> Result {
    let build = target_ids(name)?;
    let device = device_id(device)?;
    let mut answer = Answer::of(name.parse().map_err(Failure::input)?);
    answer.compatible = Some(build.iter().any(|code| code.runs_on(device).is_ok()));
    gfxspec_cli::print_report(format, &answer, || verdict_page(&build, device))
}

fn target_ids(names: &str) -> Result<Vec<TargetId>> {
    let mut ids = Vec::new();
    for target in Target::parse_list(names).map_err(Failure::input)? {
        // Code is built for no family or product, and parsing one as an ID says so.
        ids.push(target.to_string().parse().map_err(Failure::input)?);
    }
    Ok(ids)
}

fn device_id(name: &str) -> Result<TargetId> {
    let target: Target = name.parse().map_err(Failure::input)?;
    let Target::Id(id) = target else {
        return Ok(target.processor().map_err(Failure::input)?.into());
    };
    if let Base::Generic(generic) = id.base() {
        return Err(Failure::input(format!(
            "`{generic}` is no device; name one of its processors: {}",
            joined(generic.processors(), ", ")
        )));
    }
    Ok(id)
}

fn verdict_page(build: &[TargetId], device: TargetId) -> Page {
    let mut page = Page::new();
    let mut mismatches = Vec::new();
    for code in build {
        let Err(mismatch) = code.runs_on(device) else {
            page.line(format!("Yes: code for {code} runs on {device}."));
            return page;
        };
        mismatches.push(mismatch);
    }
    page.line(format!("No: {}.", joined(mismatches, "; ")));
    page
}

fn overview() -> Page {
    let mut groups = Table::new(["name", "processors"]);
    for generic in Generic::all() {
        groups.field(generic.name(), joined(generic.processors(), " "));
    }
    for family in Family::all() {
        groups.field(family.name(), joined(family.processors(), " "));
    }
    let mut page = Page::new();
    page.heading("Processors").table(processor_table(Processor::all()));
    page.heading("Generic targets and families").table(groups);
    page
}

fn target_page(target: Target) -> Page {
    let processors = target.processors();
    let members = joined(&processors, ", ");
    let mut page = Page::new();
    page.heading(match kind_of(target) {
        "processor" => format!("{target}: a processor"),
        "generic" => format!("{target}: a generic target that stands for {members}"),
        "list" => format!("A list that stands for {members}"),
        kind => format!("{target}: a {kind} that stands for {members}"),
    });
    match processors[..] {
        [only] => page.table(processor_fields(only, own_form(target))),
        _ => page.table(processor_table(processors)),
    };
    page
}

fn processor_table(processors: impl IntoIterator<Item = Processor>) -> Table {
    let columns = ["name", "generation", "form", "wave", "LDS", "matrix", "also known as"];
    let mut table = Table::new(columns).right_aligned(&[4]);
    for processor in processors {
        table.row([
            processor.to_string(),
            joined(processor.generation(), ""),
            joined(processor.form(), ""),
            joined(processor.wavefront_sizes(), "/"),
            lds_size(processor),
            matrix_instructions(processor),
            other_names(processor, MOST_NAMES_IN_A_ROW),
        ]);
    }
    table
}

fn processor_fields(processor: Processor, own_form: Option<Form>) -> Table {
    let mut features = vec![Feature::Sramecc, Feature::Xnack];
    features.retain(|&feature| processor.takes(feature));
    let fields = [
        ("ISA", processor.isa().to_string()),
        ("generation", joined(processor.generation(), "")),
        ("form", joined(own_form.or(processor.form()), "")),
        ("wavefront sizes", joined(processor.wavefront_sizes(), "/")),
        ("LDS", lds_size(processor)),
        ("matrix instructions", matrix_instructions(processor)),
        ("features", joined(features, ", ")),
        ("generic target", joined(processor.generic(), "")),
        ("families", joined(processor.families(), ", ")),
        ("also known as", other_names(processor, usize::MAX)),
    ];
    let mut table = Table::of_fields();
    for (label, value) in fields {
        if !value.is_empty() {
            table.field(label, value);
        }
    }
    table
}

fn lds_size(processor: Processor) -> String {
    format!("{} KiB", processor.lds_bytes() / 1024)
}

fn matrix_instructions(processor: Processor) -> String {
    let mut names = Vec::new();
    if processor.has_mfma() {
        names.push("MFMA");
    }
    if processor.has_wmma() {
        names.push("WMMA");
    }
    names.join(" ")
}

fn other_names(processor: Processor, most: usize) -> String {
    let mut names: Vec<&str> = processor.aliases().to_vec();
    names.extend(processor.products().map(Product::name));
    let mut text = joined(names.iter().take(most), " ");
    if names.len() > most {
        text += &format!(" and {} more", names.len() - most);
    }
    if processor.is_retired() {
        text += " (retired)";
    }
    text
}

fn kind_of(target: Target) -> &'static str {
    match target {
        Target::Id(id) if matches!(id.base(), Base::Processor(_)) => "processor",
        Target::Id(_) => "generic",
        Target::Family(_) => "family",
        Target::List(_) => "list",
        _ => "product",
    }
}

fn own_form(target: Target) -> Option<Form> {
    if let Target::Product(product) = target { product.form() } else { None }
}

impl Answer {
    fn of(target: Target) -> Self {
        let features = match target {
            Target::Id(id) => Some(Features {
                sramecc: id.feature(Feature::Sramecc),
                xnack: id.feature(Feature::Xnack),
            }),
            _ => None,
        };
        Self {
            kind: kind_of(target),
            name: target.to_string(),
            form: own_form(target),
            processors: target.processors().into_iter().map(Facts::of).collect(),
            features,
            compatible: None,
        }
    }
}

impl Facts {
    fn of(processor: Processor) -> Self {
        let Isa { major, minor, stepping } = processor.isa();
        Self {
            name: processor,
            isa: [major, minor, stepping],
            generation: processor.generation(),
            form: processor.form(),
            wavefront_sizes: processor.wavefront_sizes(),
            xnack: processor.takes(Feature::Xnack),
            sramecc: processor.takes(Feature::Sramecc),
            lds_bytes: processor.lds_bytes(),
            mfma: processor.has_mfma(),
            wmma: processor.has_wmma(),
            generic: processor.generic(),
            families: processor.families().collect(),
            retired: processor.is_retired(),
        }
    }
}
