//! A tuning config from a [`Log`]: a template, filled with its problem types and sizes.

mod problem;

use std::collections::BTreeSet;

use gemm_log::{Epilogue, Kind};
use gfxspec_diagnostics::{Diagnostics, Edit, Source};
use gfxspec_words::counted;
use hwtarget::Target;
use indexmap::IndexMap;
use tensile_config::{Config, Group, GroupId, Options, Value};
use yamldoc::Node;

use crate::kernels::Gpus;
use crate::{Error, tree};
pub use gemm_log::Log;
use problem::Problem;
pub(crate) use problem::problem_type_names;

/// What findings call the config.
const NAME: &str = "<output>";

/// A config that was made from a log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// Its YAML.
    pub text: String,
    /// What is wrong with it, by its own lines. If there is an error, it will not run.
    pub findings: Diagnostics,
    /// The groups that have no kernel. They would end the run, so they are commented out.
    pub commented_out: Vec<GroupId>,
    /// How many GEMMs lost their bias, activation or scaling, which classic Tensile lacks.
    pub without_epilogue: usize,
    /// How many GEMMs are left out, since classic Tensile cannot convert A or B as it loads them.
    pub of_mixed_types: usize,
}

struct Template {
    /// The whole document, but for its problems.
    shared: Value,
    /// The `DataType` and the groups of each of its problems.
    problems: Vec<(String, Vec<Value>)>,
    /// How to read what is made from it.
    reading: Options,
    gpus: Gpus,
}

/// The template, with a problem for each problem type of the log in place of its own.
///
/// Each takes the groups of a problem of the template that gives it a kernel, if there is one:
/// first one of the same `DataType`, and otherwise the first. The GPU is that of
/// `options.architectures`, or else the one that the template names.
pub fn to_config(log: &Log, template: &Source, options: &Options) -> Result<Made, Error> {
    let config = tree::config(template, options)?;
    if config.is_two_file() || config.groups().is_empty() {
        return Err(Error::NoProblems);
    }
    // Upstream files results by problem type, so no two problems may share one.
    let mut problems: IndexMap<Kind, Problem<'_>> = IndexMap::new();
    let mut without_epilogue = 0;
    let mut of_mixed_types = 0;
    for (call, count) in log.gemms() {
        if call.kind().stored != call.kind().multiplied && !config.has_problem_key("DataTypeA") {
            of_mixed_types += 1;
            continue;
        }
        let kind = kind_in(&config, &options.architectures, call.kind());
        if kind.epilogue == Epilogue::default() && call.kind().epilogue != Epilogue::default() {
            without_epilogue += 1;
        }
        problems.entry(kind.clone()).or_insert_with(|| Problem::new(kind)).add(call, count);
    }

    if problems.is_empty() && of_mixed_types > 0 {
        return Err(Error::NeedsLite);
    }

    let document = tree::document(template)?;
    tree::ensure_fits_in_memory(document.root().expanded_bytes(), problems.len() + 1)?;
    let template = Template::new(document.root(), &config, options)?;
    let items = problems.values().map(|problem| problem.to_value(template.groups_for(problem)));
    let source = template.with_problems(items.collect());
    let source = with_calls_in_comments(&source, problems.values())?;
    Ok(Made { without_epilogue, of_mixed_types, ..template.check(&source)? })
}

/// The calls say how much each size matters, and a config has no key for that.
fn with_calls_in_comments<'a>(
    source: &Source,
    problems: impl Iterator<Item = &'a Problem<'a>>,
) -> Result<Source, Error> {
    let document = tree::document(source)?;
    let written = document.root().get("BenchmarkProblems").into_iter().flat_map(Node::items);
    let mut edits = Vec::new();
    for (problem, node) in problems.zip(written) {
        for group in node.items().skip(1) {
            for (size, &calls) in written_sizes(group).into_iter().zip(problem.sizes.values()) {
                let end = size.span().range().end;
                edits.push(Edit::insert(end, format!("  # {}", counted(calls, "call"))));
            }
        }
    }
    Ok(source.with_text(&Edit::apply(source.text(), &edits)?))
}

/// Each stands on a line of its own.
fn written_sizes(group: Node<'_>) -> Vec<Node<'_>> {
    let first = group.get("BenchmarkFinalParameters").and_then(|finals| finals.items().next());
    let Some(sizes) = first.and_then(|first| first.get("ProblemSizes")) else { return Vec::new() };
    sizes.items().filter_map(|size| size.get("Exact")).collect()
}

/// A call's kind as far as this version of Tensile tells problem types apart.
fn kind_in(config: &Config, asked: &[Target], kind: &Kind) -> Kind {
    let mut kind = kind.respelt(|letters| letters_in(config, asked, letters));
    // The kernels that hipBLASLt ships for scaled inputs all have this too.
    kind.epilogue.scales_alpha |= kind.epilogue.scale.is_some();
    if !config.has_epilogue() {
        kind.epilogue = Epilogue::default();
    }
    if !config.has_problem_key("Fp16AltImpl") {
        kind.is_fp16_alt = false;
    }
    // The type of the bias and the activation are arguments, which one kernel takes at run time.
    if let Some((_, bias_type)) = &mut kind.epilogue.bias {
        *bias_type = "";
    }
    if let Some(activation) = &mut kind.epilogue.activation {
        activation.clear();
    }
    kind
}

/// The 8-bit floats of gfx942 have an `N` in a version that also knows the OCP formats.
fn letters_in(config: &Config, asked: &[Target], letters: &'static str) -> &'static str {
    match letters {
        "F8" if config.has_ocp_floats() && is_for_fnuz(config, asked) => "F8N",
        "B8" if config.has_ocp_floats() && is_for_fnuz(config, asked) => "B8N",
        "F8N" if !config.has_ocp_floats() => "F8",
        "B8N" if !config.has_ocp_floats() => "B8",
        _ => letters,
    }
}

/// Whether a GPU that is asked for, or else one that the config names, has gfx942's 8-bit floats.
fn is_for_fnuz(config: &Config, asked: &[Target]) -> bool {
    let mut gpus = asked.to_vec();
    if gpus.is_empty() {
        gpus.extend(config.architectures().iter().map(|named| *named.value()));
    }
    gpus.iter().flat_map(|gpu| gpu.processors()).any(|processor| processor.has_fnuz_floats())
}

impl Template {
    fn new(root: Node<'_>, config: &Config, options: &Options) -> Result<Self, Error> {
        let mut problems = Vec::new();
        for group in config.groups().iter().filter(|group| group.index() == 0) {
            let mut groups: Vec<Value> =
                tree::problem(root, group).skip(1).map(Node::to_value).collect();
            // A problem that lists no group has an empty one.
            groups.resize(groups.len().max(1), Value::Null);
            problems.push((group.problem_type().data_type().to_string(), groups));
        }
        let mut shared = root.to_value();
        tree::set(&mut shared, "BenchmarkProblems", Value::Null);
        // The template's edition holds: a GEMM that needs a later one must not pass unnoticed.
        let mut reading = tree::options_like(config, options);
        if !config.is_read_leniently() {
            reading.edition = config.edition();
        }
        Ok(Self { shared, problems, reading, gpus: Gpus::of(config, &options.architectures)? })
    }

    fn groups_for(&self, problem: &Problem<'_>) -> &[Value] {
        let data_type = problem.kind.data_type();
        let mut models: Vec<&(String, Vec<Value>)> = self.problems.iter().collect();
        models.sort_by_key(|(letters, _)| *letters != data_type);
        let sample = problem.sample();
        let with_kernel =
            models.iter().find(|(_, groups)| self.has_kernel(sample.to_value(groups)));
        with_kernel.or(models.first()).map_or(&[], |(_, groups)| groups)
    }

    fn has_kernel(&self, problem: Value) -> bool {
        let Ok(config) = tree::config(&self.with_problems(vec![problem]), &self.reading) else {
            return false;
        };
        config.groups().iter().any(|group| self.gpus.find_fault(&config, group).is_none())
    }

    fn with_problems(&self, problems: Vec<Value>) -> Source {
        let mut root = self.shared.clone();
        tree::set(&mut root, "BenchmarkProblems", Value::List(problems));
        Source::new(NAME, yamldoc::write::document(&root))
    }

    /// Finds what is wrong with a config, and comments out the groups that would end its run.
    fn check(&self, source: &Source) -> Result<Made, Error> {
        let (config, mut findings) = tensile_config::parse(source, &self.reading).into_parts();
        let Some(config) = config else { return Err(findings.into()) };
        let mut faults = Vec::new();
        let mut dead: Vec<&Group> = Vec::new();
        for group in config.groups() {
            if let Some(fault) = self.gpus.find_fault(&config, group) {
                faults.push(fault);
                dead.push(group);
            }
        }
        if dead.len() == config.groups().len() {
            // With nothing left to run, the config is there only to be mended. Where no GPU is
            // named, the run may be on one that this version cannot be screened for.
            if self.gpus.are_named {
                for fault in &mut faults {
                    fault.set_severity(gfxspec_diagnostics::Severity::Error);
                }
            }
            dead.clear();
        }
        findings.extend(faults);
        findings.sort();
        Ok(Made {
            text: without_groups(source, &config, &dead)?,
            findings,
            commented_out: dead.iter().map(|group| group.id()).collect(),
            without_epilogue: 0,
            of_mixed_types: 0,
        })
    }
}

/// The text with these groups commented out, and their problem too if it has no other. Every line
/// keeps its number.
fn without_groups(source: &Source, config: &Config, dead: &[&Group]) -> Result<String, Error> {
    if dead.is_empty() {
        return Ok(source.text().to_owned());
    }
    let document = tree::document(source)?;
    let dead_ids: Vec<GroupId> = dead.iter().map(|group| group.id()).collect();
    let mut lines = BTreeSet::new();
    for group in dead {
        let mut spans = vec![group.span().clone()];
        let mut siblings =
            config.groups().iter().filter(|other| other.problem() == group.problem());
        if siblings.all(|sibling| dead_ids.contains(&sibling.id())) {
            spans.extend(tree::problem(document.root(), group).next().map(Node::span));
        }
        for span in spans {
            lines.extend(span.line()..=source.position(span.range().end).line);
        }
    }
    let mut text = String::new();
    for (number, line) in (1..).zip(source.text().split_inclusive('\n')) {
        if lines.contains(&number) {
            text += "# ";
        }
        text += line;
    }
    Ok(text)
}
