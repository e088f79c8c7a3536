//! `lsp`.

use std::io::{self, BufReader};

use gfxspec_cli::{Failure, Result};

use crate::args::Versions;

pub(crate) fn run(versions: &Versions) -> Result {
    let input = BufReader::new(io::stdin());
    let output = io::stdout().lock();
    let served = gfxspec_lsp::serve(input, output, |options| versions.apply(options));
    // The protocol asks for status 1.
    served.map_err(Failure::input)
}
