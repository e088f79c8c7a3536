//! From the arguments to what the libraries take: options, an input file and counter tables.

use std::collections::BTreeMap;
use std::path::Path;

use gfxspec_cli::{Failure, Result};
use gfxspec_settings::Settings;
use gfxspec_words::joined;
use hwcounters::{CounterTable, Definitions};
use rocprofv3_schema::{Checked, Input, Options, Source, Target};

use crate::args::{File, Given, Install, Jobs, Reading};

impl File {
    pub(crate) fn options(&self) -> Result<Options> {
        self.reading.options(&self.path, &self.arch)
    }

    pub(crate) fn read(&self, options: &Options) -> Result<Checked<Input>> {
        read(&self.path, options)
    }
}

impl Jobs {
    pub(crate) fn options(&self) -> Result<Options> {
        match self.given() {
            Given::File(path) => self.reading.options(path, &self.arch),
            Given::CommandLine(_) => self.reading.options(Path::new("."), &self.arch),
        }
    }

    pub(crate) fn read(&self, options: &Options) -> Result<Checked<Input>> {
        match self.given() {
            Given::File(path) => read(path, options),
            Given::CommandLine(words) => {
                Ok(rocprofv3_schema::parse_command_line(words, options, |path| Source::read(path)))
            }
        }
    }
}

fn read(path: &Path, options: &Options) -> Result<Checked<Input>> {
    let source = gfxspec_cli::read_source(path)?;
    Ok(rocprofv3_schema::parse_with(&source, options, |path| Source::read(path)))
}

impl Reading {
    /// How to read the input at `path`: by its settings, overridden by the flags.
    pub(crate) fn options(&self, path: &Path, architectures: &[Target]) -> Result<Options> {
        let settings = gfxspec_settings::for_path(path)?;
        let mut options = self.install.options(&settings)?;
        options.defines = settings.defines_with(&self.defines);
        options.architectures = architectures.to_vec();
        Ok(options)
    }
}

impl Install {
    /// The version and its counters: by the settings, overridden by the flags.
    pub(crate) fn options(&self, settings: &Settings) -> Result<Options> {
        let mut options = Options::default();
        options.version = settings.rocprofv3_version(self.rocprofv3_version)?.unwrap_or_default();
        for path in &self.counter_defs {
            let source = gfxspec_cli::read_source(path)?;
            gfxspec_cli::refuse_errors(options.add_counters(&source))?;
        }
        Ok(options)
    }
}

/// The tables of the processors that `targets` stand for.
///
/// A family may hold a processor without data beside others; that one is left out, with a warning.
pub(crate) fn tables<'a>(
    definitions: &'a Definitions,
    targets: &[Target],
) -> Result<Vec<CounterTable<'a>>> {
    let mut tables = BTreeMap::new();
    for target in targets {
        let processors = target.processors();
        let mut without_data = Vec::new();
        for &processor in &processors {
            if let Some(table) = definitions.table(processor) {
                tables.insert(processor, table);
            } else {
                without_data.push(processor);
            }
        }
        let lack = format!("there is no counter data for {}", joined(&without_data, ", "));
        // A family may have members that the user never thought of. Those of a list were asked for.
        let lacks_a_listed_gpu = matches!(target, Target::List(_)) && !without_data.is_empty();
        if lacks_a_listed_gpu || without_data.len() == processors.len() {
            let help = hwcounters::help_without_table(&without_data);
            return Err(Failure::usage(format!("{lack}; {help}")));
        }
        if !without_data.is_empty() {
            gfxspec_cli::warn(&format!("{lack}, so that part of {target} is left out"));
        }
    }
    Ok(tables.into_values().collect())
}
