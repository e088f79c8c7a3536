//! `resolve`.

use std::path::Path;

use gfxspec_cli::Result;
use yamldoc::{Dialect, Loader};

pub(crate) fn run(file: &Path, prelude: Option<&Path>) -> Result {
    let source = gfxspec_cli::read_source(file)?;
    let prelude = prelude.map(gfxspec_cli::read_source).transpose()?;
    let mut loader = Loader::new(&source, Dialect::Libyaml);
    if let Some(prelude) = &prelude {
        loader = loader.prelude(prelude);
    }
    let document = gfxspec_cli::accept(loader.parse())?;
    gfxspec_cli::print_json(&document.root())
}
