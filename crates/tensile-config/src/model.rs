//! A config and its groups.

use std::sync::Arc;

use gfxspec_diagnostics::{Span, Spanned};
use hwtarget::{Processor, Target};
use indexmap::IndexMap;
use serde::Serialize;
use yamldoc::Value;

use crate::table::{InstructionShape, TableData};
use crate::upstream::{Overlap, Upstream};
use crate::{CandidateSpace, DataType, Dialect, Edition, ProblemType, SizeSpace, Stage, Step};

/// A tuning config.
///
/// Ask it what its version of upstream does, as with [`Config::has_multi_step_plans`], and not
/// which version that is: the answers stay right for later editions, and for a user's own table.
#[derive(Clone, Debug, Serialize)]
pub struct Config {
    pub(crate) dialect: Dialect,
    pub(crate) edition: Option<Edition>,
    #[serde(skip)]
    pub(crate) upstream: &'static Upstream,
    #[serde(skip)]
    pub(crate) table: Arc<TableData>,
    #[serde(skip)]
    pub(crate) is_lenient: bool,
    #[serde(skip)]
    pub(crate) reason: String,
    #[serde(skip)]
    pub(crate) signs: Vec<Span>,
    pub(crate) globals: IndexMap<String, Value>,
    pub(crate) architectures: Vec<Spanned<Target>>,
    #[serde(skip)]
    pub(crate) logic_gpu: Option<Target>,
    #[serde(skip)]
    pub(crate) processors: Vec<Processor>,
    #[serde(skip)]
    pub(crate) has_library_logic: bool,
    pub(crate) groups: Vec<Group>,
    pub(crate) is_two_file: bool,
    pub(crate) is_genetic_search: bool,
    #[serde(skip)]
    pub(crate) convolutions: Vec<Span>,
}

/// One problem type with one set of parameters to try, and the sizes to try them at.
#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub(crate) problem: usize,
    pub(crate) index: usize,
    #[serde(serialize_with = "by_value")]
    pub(crate) problem_type: Arc<ProblemType>,
    pub(crate) candidates: CandidateSpace,
    pub(crate) sizes: SizeSpace,
    pub(crate) stages: Vec<Stage>,
    pub(crate) final_args: Option<FinalArgs>,
    pub(crate) custom_kernels: Vec<String>,
    #[serde(skip)]
    pub(crate) span: Span,
}

/// TensileLite's run-time arguments. Each combination is one more run of every candidate and size.
///
/// A list is empty where the problem type does not read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FinalArgs {
    /// `BiasTypeArgs`.
    pub bias_types: Vec<DataType>,
    /// `ActivationArgs`, in lower case.
    pub activations: Vec<String>,
    /// `FactorDimArgs`.
    pub factor_dims: Vec<Value>,
    /// `ICacheFlush`.
    pub icache_flush: Vec<bool>,
}

impl Config {
    /// The dialect that the config was read as.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The edition, for [`Dialect::Lite`].
    pub fn edition(&self) -> Option<Edition> {
        self.edition
    }

    /// Why that dialect and edition were chosen, for people.
    pub fn dialect_reason(&self) -> &str {
        &self.reason
    }

    /// The names and values by which it was detected as TensileLite, and as its edition.
    pub fn dialect_signs(&self) -> &[Span] {
        &self.signs
    }

    /// The entries of `GlobalParameters`, as written.
    pub fn globals(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.globals.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// One entry of `GlobalParameters`, if the config sets it.
    pub fn global(&self, name: &str) -> Option<&Value> {
        self.globals.get(name)
    }

    /// The value that a global has in a run: the config's own, or else upstream's default.
    ///
    /// The tables have the defaults that are numbers or booleans. Many of the others are paths,
    /// which upstream finds out as it starts.
    pub fn global_or_default(&self, name: &str) -> Option<&Value> {
        self.global(name).or_else(|| self.table.globals.default_of(name))
    }

    /// The GPUs that the config names, in `Architecture`, `ISA` or `ArchitectureName`.
    pub fn architectures(&self) -> &[Spanned<Target>] {
        &self.architectures
    }

    /// Each processor among those, once.
    pub fn named_processors(&self) -> Vec<Processor> {
        let mut processors: Vec<Processor> =
            self.architectures.iter().flat_map(|gpu| gpu.processors()).collect();
        processors.sort();
        processors.dedup();
        processors
    }

    /// The GPU that a run is on: that of `ArchitectureName`, or else the only one that is named.
    pub fn tuned_gpu(&self) -> Option<Target> {
        if self.logic_gpu.is_some() {
            return self.logic_gpu;
        }
        match self.named_processors()[..] {
            [only] => Some(only.into()),
            _ => None,
        }
    }

    /// Those of [`Options::architectures`](crate::Options::architectures) that the config is meant
    /// for: it names no other GPU, and has no mark that skips them.
    pub fn processors_asked_for(&self) -> &[Processor] {
        &self.processors
    }

    /// Whether it has a `LibraryLogic` section. Without one, a run writes no logic files.
    pub fn has_library_logic(&self) -> bool {
        self.has_library_logic
    }

    /// The groups of all problems, in order.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The candidates of all groups together.
    pub fn candidate_count(&self) -> u128 {
        let mut count = 0_u128;
        for group in &self.groups {
            // A config whose sum would not fit has an error for that.
            count = count.saturating_add(group.candidates.len());
        }
        count
    }

    /// Whether the config is in the two-file format, which keeps its sizes in a second file.
    pub fn is_two_file(&self) -> bool {
        self.is_two_file
    }

    /// Whether the backend is Ductile, which searches the candidates instead of trying them all.
    pub fn is_genetic_search(&self) -> bool {
        self.is_genetic_search
    }

    /// Where the config has convolution problems. These are not expanded, and have no [`Group`].
    pub fn convolutions(&self) -> &[Span] {
        &self.convolutions
    }
}

/// What the config's version of upstream does.
impl Config {
    /// Whether its groups are plans of several steps, and not one fork and one final step.
    pub fn has_multi_step_plans(&self) -> bool {
        self.upstream.has_multi_step_plans
    }

    /// Whether an alternative of `Groups` runs again for each value of an axis that it overrides.
    /// Otherwise it runs once, however many values that axis has.
    pub fn repeats_overridden_axes(&self) -> bool {
        self.upstream.overlap == Overlap::Repeats
    }

    /// Whether its kernels can add a bias, an activation and scales.
    pub fn has_epilogue(&self) -> bool {
        self.upstream.has_epilogue
    }

    /// Whether `F8` and `B8` are the OCP formats, so that those of gfx942 are `F8N` and `B8N`.
    pub fn has_ocp_floats(&self) -> bool {
        self.upstream.has_ocp_floats
    }

    /// Whether upstream reads this key of a problem type, such as `DataTypeA`.
    pub fn has_problem_key(&self, name: &str) -> bool {
        self.table.problem_keys.has(name)
    }

    /// The shapes of the MFMA instructions for a problem type, on any GPU.
    pub fn mfma_shapes(&self, problem: &ProblemType) -> &[InstructionShape] {
        self.table.mfma_shapes(problem).unwrap_or_default()
    }

    /// The shapes of the WMMA instructions.
    pub fn wmma_shapes(&self) -> &[InstructionShape] {
        &self.table.wmma_shapes
    }

    /// The parameters that the built-in table gives a default, and a user's own table does not.
    pub fn missing_defaults(&self) -> Vec<&'static str> {
        let mut missing = Vec::new();
        if Arc::ptr_eq(&self.table, self.upstream.table) {
            return missing;
        }
        for key in self.upstream.table.parameters.iter() {
            if key.default.is_some() && self.table.parameters.default_of(&key.name).is_none() {
                missing.push(key.name.as_str());
            }
        }
        missing
    }

    /// Whether the version's rules come from running it, and not only from reading its source.
    pub fn rules_were_run(&self) -> bool {
        self.upstream.was_run
    }

    /// Whether names and values that the table lacks drew only warnings. That is so where the
    /// edition was only detected, and may be of another commit. Naming it makes them errors.
    pub fn is_read_leniently(&self) -> bool {
        self.is_lenient
    }
}

/// Where a group stands in its config. It displays as "problem 0, group 1".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GroupId {
    /// The index of its problem.
    pub problem: usize,
    /// Its index within that problem.
    pub group: usize,
}

impl std::fmt::Display for GroupId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "problem {}, group {}", self.problem, self.group)
    }
}

impl Group {
    /// Where it stands.
    pub fn id(&self) -> GroupId {
        GroupId { problem: self.problem, group: self.index }
    }

    /// Which entry of `BenchmarkProblems` the group belongs to, from 0.
    pub fn problem(&self) -> usize {
        self.problem
    }

    /// The group's position within its problem, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What the kernels compute.
    pub fn problem_type(&self) -> &ProblemType {
        &self.problem_type
    }

    /// The fork permutations. Upstream later drops those that cannot be built.
    pub fn candidates(&self) -> &CandidateSpace {
        &self.candidates
    }

    /// The final sizes: in the legacy dialect, those of all final steps, one after the other.
    pub fn sizes(&self) -> &SizeSpace {
        &self.sizes
    }

    /// The plan: forks, joins and benchmark steps, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The benchmark steps of the plan.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.stages.iter().filter_map(|stage| match stage {
            Stage::Step(step) => Some(step),
            _ => None,
        })
    }

    /// The run-time arguments, for [`Dialect::Lite`].
    pub fn final_args(&self) -> Option<&FinalArgs> {
        self.final_args.as_ref()
    }

    /// Hand-written kernels that run beside the candidates. They live in upstream's install.
    pub fn custom_kernels(&self) -> &[String] {
        &self.custom_kernels
    }

    /// Where the group is written.
    pub fn span(&self) -> &Span {
        &self.span
    }
}

impl FinalArgs {
    /// How often each candidate runs at each size.
    pub(crate) fn combinations(&self) -> u128 {
        let lengths = [
            self.bias_types.len(),
            self.activations.len(),
            self.factor_dims.len(),
            self.icache_flush.len(),
        ];
        lengths.into_iter().map(|length| length.max(1) as u128).product()
    }
}

fn by_value<S: serde::Serializer>(
    shared: &Arc<ProblemType>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    ProblemType::serialize(shared, serializer)
}
