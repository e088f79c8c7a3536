//! `header` and `params`.

use std::path::Path;

use cli_common::{Failure, FileKind, OutputFile, Result};
use diagnostics::Source;
use hip_catalog::Files;
use hip_catalog::generate::{self, Build, Parameters};

use crate::args::{CatalogPath, Header, ParamsFormat};
use crate::input;

const TAG_HEADER: FileKind =
    FileKind { name: "a generated header of test tags", matches: generate::is_tag_header };
const PARAMETER_HEADER: FileKind =
    FileKind { name: "a generated header of parameters", matches: generate::is_parameter_header };
const PARAMETER_JSON: FileKind =
    FileKind { name: "the JSON of `perfcat params`", matches: generate::is_parameter_json };

pub(crate) fn header(arguments: &Header) -> Result {
    let Header { platform, os, arch, .. } = arguments;
    let mut build = Build::new(platform, os, arch.as_deref()).ok_or_else(|| {
        Failure::usage(format!(
            "a build for {platform} {os} needs `--arch`, such as `--arch gfx942`"
        ))
    })?;
    for unknown in build.unknown_words() {
        cli_common::warn(&format!("the header takes its words as they are: {unknown}"));
    }
    build.asan = arguments.asan;
    build.lacks = arguments.lacks.clone();
    let files = arguments.catalog.files()?;
    let catalog = input::accept(&files)?;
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
