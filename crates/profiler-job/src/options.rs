//! What the caller may decide, where the file does not.

use std::collections::BTreeMap;

use crate::{Mode, Pattern};

/// How to read a job file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How each set's flags are checked: for which launcher, and on which GPUs.
    pub rocprofv3: rocprofv3_schema::Options,
    /// Whether to warn if strict YAML 1.2 readers would refuse the file.
    pub check_portability: bool,
}

/// What upstream's runner takes from its command line and its environment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlanOptions {
    /// How often each mode and set is measured. The default is 3.
    pub iterations: u32,
    /// How often each application runs unmeasured first. The default is 1.
    pub warmups: u32,
    /// Keeps the jobs whose name starts with a match of any of these.
    pub names: Vec<Pattern>,
    /// The same for groups.
    pub groups: Vec<Pattern>,
    /// Keeps these modes, in this order.
    pub modes: Vec<Mode>,
    /// Keeps the named sets whose label starts with a match of any of these.
    pub sets: Vec<Pattern>,
    /// Whether only the last of a job's listed sets runs, as with upstream's runner.
    pub last_set_only: bool,
    /// A seed with which each iteration's measurements are put in an order of their own.
    pub shuffle: Option<u64>,
    /// The folder for the files of the meter and the profiler. See [`default_data_dir`].
    pub data_dir: String,
    /// The words that start the meter, which takes timem's `-o FILE -- COMMAND`.
    pub meter: Vec<String>,
    /// The profiler.
    pub rocprofv3: String,
    /// The runner's own environment. The default is an empty one.
    pub parent_environment: BTreeMap<String, String>,
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self {
            iterations: 3,
            warmups: 1,
            names: Vec::new(),
            groups: Vec::new(),
            modes: Vec::new(),
            sets: Vec::new(),
            last_set_only: false,
            shuffle: None,
            data_dir: default_data_dir(),
            meter: vec!["timem".to_owned()],
            rocprofv3: "rocprofv3".to_owned(),
            parent_environment: BTreeMap::new(),
        }
    }
}

/// A folder of this user's own, in the system's temporary folder.
///
/// Whoever creates it must keep others out: rocprofv3 writes its whole environment there.
pub fn default_data_dir() -> String {
    #[cfg(unix)]
    let name = format!("rocprofv3-benchmark-{}", nix::unistd::geteuid());
    // There the temporary folder is the user's own already.
    #[cfg(not(unix))]
    let name = "rocprofv3-benchmark";
    std::env::temp_dir().join(name).display().to_string()
}
