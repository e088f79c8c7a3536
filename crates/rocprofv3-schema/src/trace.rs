//! Trace domains, and the aggregate keys that switch several on.

use diagnostics::Span;
use indexmap::IndexMap;

use crate::{Job, Key};

/// In the order in which the launcher applies them.
const AGGREGATES: [&str; 7] = [
    "kokkos_trace",
    "sys_trace",
    "runtime_trace",
    "hip_trace",
    "hip_runtime_trace",
    "hsa_trace",
    "kfd_trace",
];

diagnostics::keywords! {
    /// Something that can be traced. Its key is its name with `_trace`.
    #[expect(missing_docs, reason = "each variant is rocprofv3's own name")]
    pub enum Domain: "trace domain" {
        HipCompiler = "hip_compiler",
        HipEvent = "hip_event",
        HipGraph = "hip_graph",
        HipRuntime = "hip_runtime",
        Hipfile = "hipfile",
        HsaAmd = "hsa_amd",
        HsaCore = "hsa_core",
        HsaFinalizer = "hsa_finalizer",
        HsaImage = "hsa_image",
        Kernel = "kernel",
        KfdDroppedEvents = "kfd_dropped_events",
        KfdPageMapping = "kfd_page_mapping",
        KfdPageMigration = "kfd_page_migration",
        KfdQueue = "kfd_queue",
        Marker = "marker",
        MemoryAllocation = "memory_allocation",
        MemoryCopy = "memory_copy",
        Ompt = "ompt",
        Rccl = "rccl",
        Rocdecode = "rocdecode",
        Rocjpeg = "rocjpeg",
        Rocshmem = "rocshmem",
        ScratchMemory = "scratch_memory",
    }
}

/// Whether a domain is traced, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceState {
    /// The domain.
    pub domain: Domain,
    /// Whether the tool library traces it.
    pub is_on: bool,
    /// The aggregate that is written in the job and that reaches the domain, or would.
    pub through: Option<&'static str>,
    /// The key that has the last word, and its place: the domain's own, or a smaller aggregate
    /// that is switched off. `None` where only `through` decides, or nothing does.
    pub set_by: Option<(&'static str, Span)>,
}

impl Domain {
    /// The key that switches it.
    pub fn key(self) -> String {
        format!("{self}_trace")
    }
}

impl Job {
    /// The domains that are traced, by name.
    pub fn traces(&self) -> Vec<Domain> {
        self.trace_states()
            .into_iter()
            .filter(|state| state.is_on)
            .map(|state| state.domain)
            .collect()
    }

    /// Every domain of the job's version, with why it is on or off.
    pub fn trace_states(&self) -> Vec<TraceState> {
        let implied = self.implied();
        let state = |key: &'static Key| {
            let name = key.name();
            let is_on = match self.get(name) {
                // Any text is true for the launcher, but the library reads some of it as off.
                Some(value) => {
                    value.is_truthy()
                        && !["0", "off", "false", "no", "n", "f"]
                            .contains(&value.python_str().to_lowercase().as_str())
                }
                None => implied.contains_key(name),
            };
            let written_root = |mut name: &'static str| {
                while let Some(parent) = implied.get(name) {
                    name = parent;
                }
                name
            };
            let (through, blocker) = match implied.get(name) {
                Some(_) => (Some(written_root(name)), None),
                None => self.blocked_path(name).unzip(),
            };
            let decider = self.get(name).map(|_| name).or(blocker);
            Some(TraceState {
                domain: key.domain()?,
                is_on,
                through,
                set_by: decider.map(|key| (key, self.place(key))),
            })
        };
        let mut states: Vec<TraceState> = Key::all(self.version()).filter_map(state).collect();
        states.sort_by_key(|state| state.domain);
        states
    }

    /// The keys that aggregates switch on, each with the aggregate that did.
    pub(crate) fn implied(&self) -> IndexMap<&'static str, &'static str> {
        let mut implied = IndexMap::new();
        for aggregate in AGGREGATES.into_iter().filter_map(|name| Key::find(name, self.version())) {
            if self
                .get(aggregate.name())
                .map_or(implied.contains_key(aggregate.name()), yamldoc::Value::is_truthy)
            {
                for &member in aggregate.implies().iter().filter(|member| {
                    Key::find(member, self.version()).is_some() && self.get(member).is_none()
                }) {
                    implied.entry(member).or_insert(aggregate.name());
                }
            }
        }
        implied
    }

    /// A written aggregate that would reach `name`, and the written key on the way that stops it.
    fn blocked_path(&self, name: &'static str) -> Option<(&'static str, &'static str)> {
        let aggregates =
            AGGREGATES.into_iter().filter_map(|aggregate| Key::find(aggregate, self.version()));
        aggregates.filter(|aggregate| aggregate.implies().contains(&name)).find_map(|aggregate| {
            let above = aggregate.name();
            match self.get(above) {
                Some(value) if value.is_truthy() => Some((above, name)),
                Some(_) => self.blocked_path(above),
                None => self
                    .blocked_path(above)
                    .map(|(root, stop)| (root, if stop == above { name } else { stop })),
            }
        })
    }
}
