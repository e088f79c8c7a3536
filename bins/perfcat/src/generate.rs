//! `header` and `params`.

use std::path::Path;

use cli_common::{Failure, FileKind, OutputFile, Result};
use diagnostics::{Source, suggest};
use hip_catalog::generate::{self, Build, Parameters};
use hip_catalog::{Catalog, Files};

use crate::args::{CatalogPath, Header, ParamsFormat};
use crate::input;

const TAG_HEADER: FileKind =
    FileKind { name: "a generated header of test tags", matches: generate::is_tag_header };
const PARAMETER_HEADER: FileKind =
    FileKind { name: "a generated header of parameters", matches: generate::is_parameter_header };
const PARAMETER_JSON: FileKind =
    FileKind { name: "the JSON of `perfcat params`", matches: generate::is_parameter_json };

pub(crate) fn header(arguments: &Header) -> Result {
    let mut build = Build::new(arguments.platform, arguments.os, arguments.arch.as_deref())?;
    build.asan = arguments.asan;
    build.lacks = arguments.lacks.clone();
    let mut files = arguments.catalog.files()?;
    if let Some(generator) = arguments.skips {
        files.set_generator(generator);
    }
    let catalog = input::accept(&files)?;
    refuse_misspelt_features(&catalog, &arguments.lacks)?;
    input::warn_of_unknown_features(&catalog, &arguments.lacks);
    let text = if arguments.no_banner {
        generate::defines(&catalog, &build)
    } else {
        generate::tag_header(&catalog, &build)
    };
    // The process is about to end, and freeing each test is a good part of its time.
    std::mem::forget(catalog);
    emit(&text, arguments.output.as_deref(), TAG_HEADER, &files)
}

/// A slip would lose that feature's skips. A feature that is like none may only be newer.
fn refuse_misspelt_features(catalog: &Catalog, features: &[String]) -> Result {
    let declared = catalog.features().unwrap_or_default();
    for feature in features.iter().filter(|feature| !declared.contains(feature)) {
        if let Some(meant) = suggest::surest(feature, declared) {
            return Err(Failure::usage(format!(
                "the catalog has no feature `{feature}`; did you mean `{meant}`?"
            )));
        }
    }
    Ok(())
}

pub(crate) fn params(path: &CatalogPath, format: ParamsFormat, output: Option<&Path>) -> Result {
    let files = path.files()?;
    let catalog = input::accept(&files)?;
    match format {
        ParamsFormat::Cpp => {
            emit(&generate::parameter_header(&catalog), output, PARAMETER_HEADER, &files)
        }
        ParamsFormat::Json => {
            let json = cli_common::to_json(&Parameters::of(&catalog))?;
            emit(&json, output, PARAMETER_JSON, &files)
        }
    }
}

fn emit(text: &str, output: Option<&Path>, kind: FileKind, inputs: &Files) -> Result {
    let Some(path) = output else { return cli_common::print(text) };
    OutputFile::open(path, kind, inputs.sources().map(Source::path))?.write(text)
}
