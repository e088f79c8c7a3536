//! `resolve`.

use std::path::Path;

use cli_common::Result;
use yamldoc::{Dialect, Loader};

pub(crate) fn run(file: &Path, prelude: Option<&Path>) -> Result {
    let source = cli_common::read_source(file)?;
    let prelude = prelude.map(cli_common::read_source).transpose()?;
    let mut loader = Loader::new(&source, Dialect::Libyaml);
    if let Some(prelude) = &prelude {
        loader = loader.prelude(prelude);
    }
    let document = cli_common::accept(loader.parse())?;
    cli_common::print_json(&document.root())
}
