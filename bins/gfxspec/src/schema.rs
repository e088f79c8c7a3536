//! `schema`.

use gfxspec_cli::Result;
use repo_check::Options;

use crate::args::{Subject, Versions};

pub(crate) fn run(subject: Subject, versions: &Versions) -> Result {
    let Subject::Family(kind) = subject else {
        return gfxspec_cli::print_json(&repo_check::settings_schema());
    };
    let mut options = Options::from_settings(&gfxspec_settings::discover()?)?;
    versions.apply(&mut options);
    gfxspec_cli::print_json(&kind.schema(&options))
}
