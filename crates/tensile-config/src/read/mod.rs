//! From the YAML tree to the model, with every check along the way.
//!
//! One [`Reader`] serves all versions. It asks its [`Upstream`] for the behaviour and its
//! [`TableData`] for the names. Each file here adds the methods for one part of a config.

mod data_types;
mod epilogue;
mod exact;
mod final_args;
mod final_sizes;
mod float8;
mod fork;
mod globals;
mod gpus;
mod indices;
mod instructions;
mod join;
mod joint_axes;
mod migrate;
mod multi_step;
mod name;
mod parameters;
mod problem_type;
mod problems;
mod range;
mod sections;
mod sizes;
mod top_level;
mod values;
mod written;

use std::collections::HashSet;
use std::sync::Arc;

use gfxspec_diagnostics::rules::LIMIT_EXCEEDED;
use gfxspec_diagnostics::{Diagnostic, Diagnostics, Located, Rule, Severity, Span};
use hwtarget::Processor;
use indexmap::IndexMap;
use yamldoc::{Node, Value};

use crate::table::TableData;
use crate::upstream::Upstream;
use crate::{Config, Options, ProblemType, dialect};
use float8::Float8;
use gpus::Gpus;

struct Reader<'r> {
    upstream: &'static Upstream,
    /// The version's own table, or the user's.
    table: &'r Arc<TableData>,
    /// The release whose table that is, for messages.
    release: String,
    /// Whether the file may be for another commit than the table. See [`Upstream::is_moving`].
    is_lenient: bool,
    float8: Float8,
    /// Those of the GPUs asked for that the config is meant for.
    processors: Vec<Processor>,
    /// What `WavefrontSize: -1` means.
    automatic_wavefront: u64,
    /// Values that anchors share, and that have the right type for at least one of their users.
    shared_and_right: HashSet<Span>,
    globals: IndexMap<String, Value>,
    /// Where `CEqualD` is switched on.
    c_equals_d: Option<Span>,
    /// Where the problems are that are not expanded.
    convolutions: Vec<Span>,
    out: &'r mut Diagnostics,
}

pub(crate) fn config(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Option<Config> {
    let top = top_level::mapping(root, out)?;
    let choice = dialect::choose(root, options);
    let architectures = gpus::named_in(root);
    let gpus = Gpus::new(root, &options.architectures, &architectures);
    let mut reader = Reader::new(root, choice.upstream, &gpus, options, out);
    if let Some(section) = &choice.multi_step_section {
        reader.warn_of_legacy_config(section);
    }

    let is_two_file = top_level::is_two_file(top);
    reader.top_level(top);
    let is_genetic_search = reader.backend(top);
    let groups = if is_two_file {
        reader.two_files(top, options.sizes.as_ref()).into_iter().collect()
    } else {
        reader.problems(top)
    };
    let config = Config {
        dialect: choice.upstream.dialect,
        edition: choice.upstream.edition,
        upstream: choice.upstream,
        table: Arc::clone(reader.table),
        is_lenient: reader.is_lenient,
        reason: choice.reason,
        signs: choice.signs,
        globals: reader.globals.clone(),
        architectures,
        logic_gpu: gpus::of_logic(root),
        processors: reader.processors.clone(),
        has_library_logic: top.get("LibraryLogic").is_some(),
        groups,
        is_two_file,
        is_genetic_search,
        convolutions: reader.convolutions.clone(),
    };
    if config.candidate_count() == u128::MAX {
        reader.report_too_many("candidates", root);
    }
    reader.withdraw_harmful_fixes(root, options);
    Some(config)
}

/// A problem type that stands by itself.
pub(crate) fn problem_type(
    keys: Node<'_>,
    upstream: &'static Upstream,
    out: &mut Diagnostics,
) -> Option<ProblemType> {
    let options = Options::default();
    let gpus = Gpus::new(keys, &[], &[]);
    let problem = Reader::new(keys, upstream, &gpus, &options, out).problem(keys)?;
    Some(Arc::unwrap_or_clone(problem.problem_type))
}

impl<'r> Reader<'r> {
    fn new(
        root: Node<'_>,
        upstream: &'static Upstream,
        gpus: &Gpus,
        options: &'r Options,
        out: &'r mut Diagnostics,
    ) -> Self {
        let table: &Arc<TableData> = match &options.table {
            Some(own) => own.data(),
            None => upstream.table,
        };
        let release = match &options.table {
            Some(own) => own.title(),
            None => format!("{} {}", upstream.program, upstream.release),
        };
        Self {
            upstream,
            table,
            release,
            is_lenient: upstream.is_moving && options.pinned().is_none(),
            float8: Float8::of(root, upstream, gpus, options),
            processors: gpus.to_run_on(),
            automatic_wavefront: gpus::automatic_wavefront(root),
            shared_and_right: HashSet::new(),
            globals: IndexMap::new(),
            c_equals_d: None,
            convolutions: Vec::new(),
            out,
        }
    }

    /// Reports something that the table lacks: an error, unless the table may just be of another
    /// commit than the file.
    fn report_unlisted(
        &mut self,
        rule: &'static Rule,
        at: impl Located,
        message: String,
    ) -> &mut Diagnostic {
        let severity = if self.is_lenient { Severity::Warning } else { Severity::Error };
        self.out.report(rule, at, message).set_severity(severity)
    }

    fn report_too_many(&mut self, what: &str, at: impl Located) {
        let message = format!("there are too many {what} to count: the limit is 128 bits");
        self.out.report(&LIMIT_EXCEEDED, at, message).set_help("list fewer values");
    }

    /// The items of what must be a list if it is there. Anything else is reported, and has none.
    fn items_of<'a>(&mut self, list: Option<Node<'a>>, name: &str) -> Vec<Node<'a>> {
        let Some(node) = list else { return Vec::new() };
        match node.expect_list(&format!("`{name}`"), self.out) {
            Some(list) => list.iter().collect(),
            None => Vec::new(),
        }
    }
}
