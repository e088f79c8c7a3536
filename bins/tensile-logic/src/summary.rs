//! The summary: what each file is, and what a tree holds.

use std::collections::BTreeMap;

use gfxspec_cli::{Page, Result, RowFormat, Table};
use gfxspec_words::{counted, grouped};
use serde::Serialize;
use tensile_library::files::File;
use tensile_library::{Dialect, Edition, Form, Logic, Options};

use crate::args::Tree;
use crate::output::Rows;
use crate::{input, text};

#[derive(Serialize)]
struct Row {
    path: String,
    form: Form,
    dialect: Dialect,
    edition: Option<Edition>,
    version: String,
    schedule: String,
    architecture: String,
    cu_count: Option<i64>,
    apu: Option<bool>,
    devices: Vec<String>,
    problem_type: Option<String>,
    library: String,
    metric: String,
    solutions: usize,
    sizes: usize,
    #[serde(skip)]
    gpu: String,
    #[serde(skip)]
    is_named: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    files: Vec<Row>,
    solutions: usize,
    sizes: usize,
}

#[derive(Default)]
struct Total {
    files: usize,
    solutions: usize,
    sizes: usize,
}

pub(crate) fn run(tree: &Tree) -> Result {
    match tree.format {
        RowFormat::Text => print_page(tree),
        RowFormat::Json => {
            let mut summary = Summary::default();
            let faults = input::for_each_file(tree, &Options::SUMMARY, Row::of, |row| {
                summary.solutions += row.solutions;
                summary.sizes += row.sizes;
                summary.files.push(row);
                Ok(())
            })?;
            gfxspec_cli::print_json(&summary)?;
            faults.conclude()
        }
        format => {
            let mut rows = Rows::new(format);
            let faults =
                input::for_each_file(tree, &Options::SUMMARY, Row::of, |row| rows.add([row]))?;
            rows.finish()?;
            faults.conclude()
        }
    }
}

/// A file that is named is described, and those below a folder are added up.
fn print_page(tree: &Tree) -> Result {
    let mut page = Page::new();
    let mut totals: BTreeMap<(String, String), Total> = BTreeMap::new();
    let mut all = Total::default();
    let faults = input::for_each_file(tree, &Options::SUMMARY, Row::of, |row| {
        all.add(&row);
        if row.is_named {
            page.heading(&row.path).table(row.fields());
        } else {
            totals.entry((row.gpu.clone(), row.library.clone())).or_default().add(&row);
        }
        Ok(())
    })?;

    if !totals.is_empty() {
        let header = ["GPU", "library", "files", "solutions", "sizes"];
        let mut table = Table::new(header).right_aligned(&[2, 3, 4]);
        for ((gpu, library), total) in totals {
            table.row([
                gpu,
                library,
                grouped(total.files),
                grouped(total.solutions),
                grouped(total.sizes),
            ]);
        }
        page.gap().table(table);
    }
    if all.files > 1 {
        page.heading(format!(
            "Total: {}, {}, {}",
            counted(all.files, "file"),
            counted(all.solutions, "solution"),
            counted(all.sizes, "size")
        ));
    }
    gfxspec_cli::print_page(&page)?;
    faults.conclude()
}

impl Total {
    fn add(&mut self, row: &Row) {
        self.files += 1;
        self.solutions += row.solutions;
        self.sizes += row.sizes;
    }
}

impl Row {
    fn of(file: &File, logic: &Logic) -> Self {
        let header = logic.header();
        Self {
            path: logic.source().path().display().to_string(),
            form: header.form,
            dialect: header.tensile.dialect(),
            edition: header.tensile.edition(),
            version: header.version.clone(),
            schedule: header.schedule.clone(),
            architecture: header.architecture.clone(),
            cu_count: header.cu_count,
            apu: header.apu,
            devices: header.devices.clone(),
            problem_type: header.problem_type_name().map(str::to_owned),
            library: header.library.clone(),
            metric: header.metric.clone(),
            solutions: logic.solution_count(),
            sizes: logic.rows().len(),
            gpu: text::gpu(header),
            is_named: file.relative().is_none(),
        }
    }

    fn fields(&self) -> Table {
        let tensile = match self.edition {
            Some(edition) => format!("TensileLite, {edition} edition"),
            None => "classic Tensile".to_owned(),
        };
        let mut table = Table::of_fields();
        table.field(
            "problem type",
            self.problem_type.as_deref().unwrap_or("none that can be named"),
        );
        table
            .field("GPU", format!("{} ({}; {})", self.gpu, self.schedule, self.devices.join(", ")));
        table.field("library", format!("{}, by {}", self.library, self.metric));
        table.field(
            "holds",
            format!("{}, {}", counted(self.solutions, "solution"), counted(self.sizes, "size")),
        );
        table.field("written for", format!("{tensile} ({}), as a {}", self.version, self.form));
        table
    }
}
