//! `target`.

use cli_common::{Failure, Page, ReportFormat, Result, Table};
use diagnostics::words::joined;
use hwtarget::{
    Base, Family, Feature, Form, Generation, Generic, Isa, Mismatch, Processor, Product, Target,
    TargetId,
};
use serde::Serialize;

#[derive(Serialize)]
struct Answer {
    kind: &'static str,
    name: Target,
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
    let Some(name) = name else {
        let ids = Processor::all()
            .map(TargetId::from)
            .chain(Generic::all().map(TargetId::from))
            .map(Target::Id);
        let all =
            ids.chain(Family::all().map(Target::Family)).chain(Product::all().map(Target::Product));
        return cli_common::print_report(format, &Vec::from_iter(all.map(Answer::of)), overview);
    };
    let Some(device) = device else {
        let answer = Answer::of(name.parse().map_err(Failure::input)?);
        return cli_common::print_report(format, &answer, || answer.page());
    };
    let (code, device): (TargetId, TargetId) =
        (name.parse().map_err(Failure::input)?, device.parse().map_err(Failure::input)?);
    if let Base::Generic(generic) = device.base() {
        return Err(Failure::input(format!(
            "`{generic}` is no device; name one of its processors: {}",
            joined(generic.processors(), ", ")
        )));
    }
    let verdict = code.runs_on(device);
    let answer = Answer { compatible: Some(verdict.is_ok()), ..Answer::of(Target::Id(code)) };
    cli_common::print_report(format, &answer, || verdict_page(code, device, verdict))
}

fn verdict_page(
    code: TargetId,
    device: TargetId,
    verdict: std::result::Result<(), Mismatch>,
) -> Page {
    let mut page = Page::new();
    page.line(match verdict {
        Ok(()) => format!("Yes: code for {code} runs on {device}."),
        Err(mismatch) => format!("No: {mismatch}."),
    });
    page
}

fn overview() -> Page {
    let mut groups = Table::new(["name", "processors"]);
    Generic::all()
        .for_each(|generic| _ = groups.field(generic.name(), joined(generic.processors(), " ")));
    Family::all()
        .for_each(|family| _ = groups.field(family.name(), joined(family.processors(), " ")));
    let mut page = Page::new();
    page.heading("Processors")
        .table(processor_table(Processor::all()))
        .heading("Generic targets and families")
        .table(groups);
    page
}

fn processor_table(processors: impl Iterator<Item = Processor>) -> Table {
    let mut table =
        Table::new(["name", "generation", "form", "wave", "LDS", "matrix", "also known as"])
            .right_aligned(&[4]);
    for processor in processors {
        let [generation, form, wave, lds, matrix, names] = cells(processor);
        table.row([processor.to_string(), generation, form, wave, lds, matrix, names]);
    }
    table
}

fn cells(processor: Processor) -> [String; 6] {
    let matrix = [("MFMA", processor.has_mfma()), ("WMMA", processor.has_wmma())]
        .into_iter()
        .filter(|(_, has)| *has);
    let names = processor
        .products()
        .map(Product::name)
        .chain(processor.aliases().iter().copied())
        .chain(processor.is_retired().then_some("(retired)"));
    [
        joined(processor.generation(), ""),
        joined(processor.form(), ""),
        joined(processor.wavefront_sizes(), "/"),
        format!("{} KiB", processor.lds_bytes() >> 10),
        joined(matrix.map(|(name, _)| name), " "),
        joined(names, " "),
    ]
}

impl Answer {
    fn of(target: Target) -> Self {
        let (kind, id) = match target {
            Target::Id(id) => (
                if matches!(id.base(), Base::Processor(_)) { "processor" } else { "generic" },
                Some(id),
            ),
            Target::Family(_) => ("family", None),
            _ => ("product", None),
        };
        let features = id.map(|id| Features {
            sramecc: id.feature(Feature::Sramecc),
            xnack: id.feature(Feature::Xnack),
        });
        Self {
            kind,
            name: target,
            processors: target.processors().into_iter().map(Facts::of).collect(),
            features,
            compatible: None,
        }
    }

    fn page(&self) -> Page {
        let mut page = Page::new();
        let kind = if self.kind == "generic" { "generic target" } else { self.kind };
        let members = joined(self.name.processors(), ", ");
        page.heading(if self.kind == "processor" {
            format!("{}: a processor", self.name)
        } else {
            format!("{}: a {kind} that stands for {members}", self.name)
        });
        let [only] = self.name.processors()[..] else {
            page.table(processor_table(self.name.processors().into_iter()));
            return page;
        };
        let switches =
            [Feature::Sramecc, Feature::Xnack].into_iter().filter(|&feature| only.takes(feature));
        let [generation, form, wave, lds, matrix, names] = cells(only);
        let fields = [
            ("ISA", only.isa().to_string()),
            ("generation", generation),
            ("form", form),
            ("wavefront sizes", wave),
            ("LDS", lds),
            ("matrix instructions", matrix),
            ("features", joined(switches, ", ")),
            ("generic target", joined(only.generic(), "")),
            ("families", joined(only.families(), ", ")),
            ("also known as", names),
        ];
        let mut table = Table::of_fields();
        fields
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .for_each(|(label, value)| _ = table.field(label, value));
        page.table(table);
        page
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
