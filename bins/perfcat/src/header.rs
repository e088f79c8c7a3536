//! `header`: the header of test tags for one build.

use gfxspec_cli::{Failure, FileKind, Result};
use hip_catalog::generate::{self, Build};

use crate::args::Header;
use crate::input;
use crate::output::emit;

const TAG_HEADER: FileKind =
    FileKind { name: "a generated header of test tags", matches: generate::is_tag_header };

pub(crate) fn run(arguments: &Header) -> Result {
    let mut build = Build::new(arguments.platform, arguments.os, arguments.arch.as_deref())?;
    build.asan = arguments.asan;
    build.lacks = arguments.lacks.clone();
    let mut files = arguments.catalog.files()?;
    if let Some(generator) = arguments.skips {
        files.set_generator(generator);
    }
    let catalog = input::accept(&files)?;
    // A slip would lose that feature's skips.
    for feature in &arguments.lacks {
        if let Some(meant) = catalog.feature_meant_by(feature) {
            let message =
                format!("the catalog has no feature `{feature}`; did you mean `{meant}`?");
            return Err(Failure::usage(message));
        }
    }
    input::warn_of_unlisted_arch(arguments.arch.as_deref());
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
