//! `schema`.

use cli_common::Result;
use repo_check::Options;

use crate::args::{Subject, Versions};

pub(crate) fn run(subject: Subject, versions: &Versions) -> Result {
    let Subject::Family(kind) = subject else {
        return cli_common::print_json(&repo_check::settings_schema());
    };
    let mut options = Options::from_settings(&settings::discover()?)?;
    versions.apply(&mut options);
    cli_common::print_json(&kind.schema(&options))
}
