//! The shape of a job file.

use gfxspec_diagnostics::Keyword;
use rocprofv3_schema::Key;
use yamldoc::Schema;

use crate::{Mode, Options};

/// The shape of a job file, with the flags of the options' rocprofv3.
pub fn schema(options: &Options) -> Schema {
    let job = job(options).named("job");
    let keys = [("defaults", job.clone()), ("jobs", Schema::list(job))];
    // Any other top-level key may be there to hold anchors.
    Schema::map(keys)
        .requiring(["defaults", "jobs"])
        .with_others(Schema::any())
        .described("A job file of rocprofiler-sdk's benchmark runner.")
}

fn job(options: &Options) -> Schema {
    let flags = Key::all(options.rocprofv3.version).filter_map(Key::long_flag);
    let set = Schema::list(Schema::text().suggesting(flags)).or_null().named("set");
    let sets = Schema::map_of(set.clone()).tolerating(Schema::list(set));
    let words = Schema::list(Schema::scalar());
    let groups = Schema::either([Schema::scalar(), words.clone()]);
    let modes = Schema::list(Schema::one_of(Mode::words().iter().copied()));
    let ignored = "Regular expressions of variables that do not tell runs apart.";
    Schema::map([
        key("name", Schema::scalar(), "What filters and reports call the job."),
        key("group", groups, "The groups by which it can be selected."),
        key("command", words.clone(), "The program and its arguments."),
        key("launcher", words.clone(), "Words to put before the command, such as `mpirun`."),
        key("benchmark", modes, "The modes to time it in."),
        key("rocprofv3", sets, "Sets of flags, each under a label."),
        key("environment", Schema::map_of(Schema::scalar()), "Variables to set."),
        key("environment-ignore", words, ignored),
    ])
}

/// Any key may be null, which blocks its default.
fn key(name: &'static str, value: Schema, purpose: &'static str) -> (&'static str, Schema) {
    (name, value.or_null().described(purpose))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_the_keys_that_are_read() {
        let schema = schema(&Options::default());
        let keys: Vec<&str> =
            schema.under("defaults")[0].keys().into_iter().map(|(name, _)| name).collect();
        assert_eq!(keys, crate::read::KEYS);
    }
}
