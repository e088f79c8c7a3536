//! Trace domains, and the aggregate keys that switch several on.

use gfxspec_diagnostics::Spanned;
use indexmap::IndexMap;

use crate::{Job, Key, Value};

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

/// What the tool library reads as off, in any case.
const WORDS_FOR_OFF: [&str; 6] = ["0", "off", "false", "no", "n", "f"];

gfxspec_diagnostics::keywords! {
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
    /// The key that has the last word: the domain's own, or a smaller aggregate that is switched
    /// off. `None` where only `through` decides, or nothing does.
    pub set_by: Option<Spanned<&'static str>>,
}

/// The keys that aggregates switch on, each with the aggregate that did.
type Implied = IndexMap<&'static str, &'static str>;

/// A written aggregate that would reach a key, were it not for a written key on the way.
struct Blocked {
    aggregate: &'static str,
    by: &'static str,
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

    /// Switches a domain on.
    pub fn with_trace(self, domain: Domain) -> Self {
        self.with(&domain.key(), true)
    }

    /// Every domain of the job's version, with why it is on or off.
    pub fn trace_states(&self) -> Vec<TraceState> {
        let implied = self.implied();
        let mut states = Vec::new();
        for key in Key::all(self.version()) {
            if let Some(domain) = key.domain() {
                states.push(self.trace_state(domain, key.name(), &implied));
            }
        }
        states.sort_by_key(|state| state.domain);
        states
    }

    fn trace_state(&self, domain: Domain, key: &'static str, implied: &Implied) -> TraceState {
        let mut state = TraceState { domain, is_on: false, through: None, set_by: None };
        if implied.contains_key(key) {
            state.is_on = true;
            state.through = Some(written_aggregate(key, implied));
            return state;
        }
        if let Some(blocked) = self.blocked_path(key) {
            state.through = Some(blocked.aggregate);
            state.set_by = Some(Spanned::new(blocked.by, self.key_span(blocked.by)));
        }
        if let Some(value) = self.get(key) {
            state.is_on = is_on_for_the_library(value);
            state.set_by = Some(Spanned::new(key, self.key_span(key)));
        }
        state
    }

    /// Whether the launcher holds some domain to be on, whatever the library then makes of it.
    pub(crate) fn asks_for_a_domain(&self) -> bool {
        let implied = self.implied();
        let mut switches = Key::all(self.version()).filter(|key| key.domain().is_some());
        switches.any(|key| self.is_true(key.name()) || implied.contains_key(key.name()))
    }

    /// A true aggregate switches on those of its members that are not set. A false one does nothing.
    pub(crate) fn implied(&self) -> Implied {
        let mut implied = Implied::new();
        for aggregate in self.aggregates() {
            let name = aggregate.name();
            if !self.is_true(name) && !implied.contains_key(name) {
                continue;
            }
            for &member in aggregate.implies() {
                if !self.is_set(member) {
                    implied.entry(member).or_insert(name);
                }
            }
        }
        implied
    }

    fn aggregates(&self) -> impl Iterator<Item = &'static Key> {
        AGGREGATES.into_iter().filter_map(|name| Key::find(name, self.version()))
    }

    /// Looks upward from `key`, which no aggregate switches on, for one that would have.
    fn blocked_path(&self, key: &'static str) -> Option<Blocked> {
        for aggregate in self.aggregates() {
            if !aggregate.implies().contains(&key) {
                continue;
            }
            let above = aggregate.name();
            if self.is_true(above) {
                return Some(Blocked { aggregate: above, by: key });
            }
            let Some(mut blocked) = self.blocked_path(above) else { continue };
            // An aggregate that is not written stops nothing.
            if blocked.by == above && !self.is_set(above) {
                blocked.by = key;
            }
            return Some(blocked);
        }
        None
    }
}

/// The aggregate that is written in the job, and that reaches `key` perhaps through others.
fn written_aggregate(key: &'static str, implied: &Implied) -> &'static str {
    let mut top = key;
    while let Some(above) = implied.get(top) {
        top = above;
    }
    top
}

/// Any text is true for the launcher, but the library reads some of it as off.
fn is_on_for_the_library(value: &Value) -> bool {
    let word = value.python_str().to_lowercase();
    value.is_truthy() && !WORDS_FOR_OFF.contains(&word.as_str())
}
