//! `params`: the header of test parameters and categories.

use std::path::Path;

use gfxspec_cli::{FileKind, Result};
use hip_catalog::generate::{self, Parameters};

use crate::args::{CatalogPath, ParamsFormat};
use crate::input;
use crate::output::emit;

const PARAMETER_HEADER: FileKind =
    FileKind { name: "a generated header of parameters", matches: generate::is_parameter_header };
const PARAMETER_JSON: FileKind =
    FileKind { name: "the JSON of `perfcat params`", matches: generate::is_parameter_json };

pub(crate) fn run(path: &CatalogPath, format: ParamsFormat, output: Option<&Path>) -> Result {
    let files = path.files()?;
    let catalog = input::accept(&files)?;
    match format {
        ParamsFormat::Cpp => {
            let header = generate::parameter_header(&catalog);
            emit(&header, output, PARAMETER_HEADER, &files)
        }
        ParamsFormat::Json => {
            let json = gfxspec_cli::to_json(&Parameters::of(&catalog))?;
            emit(&json, output, PARAMETER_JSON, &files)
        }
    }
}
