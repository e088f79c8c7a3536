//! From the arguments that `plan` and `run` share to a plan.

use gfxspec_cli::{Failure, Result};
use profiler_job::{Options, Plan, PlanOptions, Spec};

use crate::args::Planning;

impl Planning {
    pub(crate) fn spec(&self) -> Result<Spec> {
        let settings = gfxspec_settings::for_path(&self.file)?;
        let mut options = Options::default();
        options.rocprofv3.version =
            settings.rocprofv3_version(self.rocprofv3_version)?.unwrap_or_default();
        options.rocprofv3.architectures = self.arch.clone();
        let source = gfxspec_cli::read_source(&self.file)?;
        gfxspec_cli::accept(profiler_job::parse(&source, &options))
    }

    /// `own_name` is how this program is started again, as the meter.
    pub(crate) fn plan<'a>(&self, spec: &'a Spec, own_name: String) -> Result<Plan<'a>> {
        let mut options = PlanOptions::default();
        options.iterations = self.num_iterations;
        options.warmups = self.num_warmup_iterations;
        options.names = self.filter_name.clone();
        options.groups = self.filter_group.clone();
        options.modes = self.filter_benchmark.clone();
        options.sets = self.filter_rocprofv3.clone();
        options.last_set_only = self.last_set_only;
        if self.shuffle {
            // A short seed is easy to type again.
            let random = u64::from(fastrand::u32(..));
            options.shuffle = Some(self.seed.unwrap_or(random));
        }
        if let Some(folder) = &self.data_dir {
            options.data_dir = folder.clone();
        }
        options.meter = match &self.timem {
            Some(timem) => vec![timem.clone()],
            None => vec![own_name, "meter".to_owned()],
        };
        options.rocprofv3 = self.rocprofv3.clone();
        // `std::env::vars` would panic on a variable that is no UTF-8.
        for (name, value) in std::env::vars_os() {
            let name = name.to_string_lossy().into_owned();
            options.parent_environment.insert(name, value.to_string_lossy().into_owned());
        }
        Plan::new(spec, options).map_err(|found| Failure::findings(&found))
    }
}
