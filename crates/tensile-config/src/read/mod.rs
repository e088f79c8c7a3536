//! From the YAML tree to the model, with every check along the way.
//!
//! One reader serves all dialects. They differ in their [`Table`], in the few tests of
//! [`Reader::dialect`] and [`Reader::is_2026`], and in the plan: [`fork`] or [`legacy`].

mod final_args;
mod fork;
mod gpus;
mod indices;
mod instructions;
mod legacy;
mod migrate;
mod name;
mod parameters;
mod problem_type;
mod sizes;
mod top_level;

use std::collections::HashSet;
use std::sync::Arc;

use diagnostics::rules::LIMIT_EXCEEDED;
use diagnostics::{Diagnostic, Diagnostics, Located, Rule, Severity, Span};
use hwtarget::Processor;
use indexmap::IndexMap;
use yamldoc::{Loader, Map, Node, Value};

use crate::table::{Key, Table, ValueType};
use crate::{Config, Dialect, Edition, Group, Options, dialect, rules};
use gpus::Gpus;
use migrate::Float8;
pub(crate) use parameters::holds_choices;
use problem_type::Problem;
pub(crate) use sizes::{PADS, STRIDES};

/// The sections that only the legacy dialect has.
pub(crate) const MULTI_STEP_SECTIONS: [&str; 4] = [
    "InitialSolutionParameters",
    "BenchmarkForkParameters",
    "JoinParameters",
    "BenchmarkJoinParameters",
];

/// The sections that list parameters with their values, in the order of the plan.
pub(crate) const PARAMETER_SECTIONS: [&str; 4] = [
    "BenchmarkCommonParameters",
    "ForkParameters",
    "BenchmarkForkParameters",
    "BenchmarkJoinParameters",
];

struct Reader<'r> {
    dialect: Dialect,
    edition: Option<Edition>,
    table: &'static Table,
    /// Whether the file was only detected as 2026, and so may be for a commit between the tables.
    is_lenient: bool,
    float8: Float8,
    /// Those of the GPUs asked for that the config is meant for.
    processors: Vec<Processor>,
    /// Values that anchors share, and that have the right type for at least one of their users.
    shared_and_right: HashSet<Span>,
    globals: IndexMap<String, Value>,
    /// Where `CEqualD` is switched on.
    c_equals_d: Option<Span>,
    out: &'r mut Diagnostics,
}

/// A group as it is written.
#[derive(Clone, Copy)]
struct Written<'a> {
    /// `None` for the empty group of a problem that lists none.
    sections: Option<Map<'a>>,
    /// What to point at for the group as a whole.
    place: Node<'a>,
    /// In the two-file format: the second file's root, if there is one.
    sizes_file: Option<Option<Node<'a>>>,
    position: [usize; 2],
}

pub(crate) fn config(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Option<Config> {
    let top = top_level::mapping(root, out)?;
    let choice = dialect::choose(root, options);
    let architectures = top_level::architectures(root);
    let skipped = top_level::skipped_processors(root);
    let asked: Vec<Processor> =
        options.architectures.iter().flat_map(|target| target.processors()).collect();
    let named: Vec<Processor> =
        architectures.iter().flat_map(|target| target.processors()).collect();
    let gpus = Gpus { asked, named, skipped };
    let float8 = match choice.edition {
        Some(Edition::Y2026) => Float8::of(&gpus, || {
            (options.edition.is_none() && gpus.named.is_empty()) || dialect::uses_2026(root)
        }),
        _ => Float8::Settled,
    };
    let mut reader = Reader {
        float8,
        processors: gpus.to_run_on(),
        dialect: choice.dialect,
        edition: choice.edition,
        table: Table::of(choice.dialect, choice.edition),
        is_lenient: choice.edition == Some(Edition::Y2026) && options.edition.is_none(),
        shared_and_right: HashSet::new(),
        globals: IndexMap::new(),
        c_equals_d: None,
        out,
    };
    if let Some(section) = &choice.multi_step_section {
        let message = format!(
            "today's Tensile refuses `{}`; the file is read as for ROCm 5.0.2",
            section.text()
        );
        reader
            .out
            .report(&rules::LEGACY_CONFIG, section, message)
            .set_help(fork::MULTI_STEP_REMEDY);
    }
    let is_two_file = top.get("ProblemType").is_some() && top.get("BenchmarkProblems").is_none();
    reader.top_level(top, is_two_file);

    let mut config = Config {
        dialect: choice.dialect,
        edition: choice.edition,
        reason: choice.reason,
        globals: reader.globals.clone(),
        architectures,
        processors: reader.processors.clone(),
        has_library_logic: top.get("LibraryLogic").is_some(),
        groups: Vec::new(),
        is_two_file,
        is_genetic_search: reader.backend(top),
        convolutions: Vec::new(),
    };
    match is_two_file {
        true => reader.two_files(top, options, &mut config),
        false => reader.problems(top, &mut config),
    }
    if config.candidate_count() == u128::MAX {
        reader.too_many("candidates", root);
    }
    let is_foreign =
        options.dialect.is_none() && options.edition.is_some() && dialect::is_foreign_to_lite(root);
    reader.withdraw_fixes(is_foreign);
    Some(config)
}

impl Reader<'_> {
    fn problems(&mut self, top: Map<'_>, config: &mut Config) {
        let Some(problems) =
            top.get("BenchmarkProblems").filter(|node| !(self.is_lite() && node.is_null()))
        else {
            return;
        };
        let mut names: IndexMap<String, Span> = IndexMap::new();
        for (number, problem) in problems
            .expect_list("`BenchmarkProblems`", self.out)
            .iter()
            .flat_map(|list| list.iter())
            .enumerate()
        {
            let Some(first) = problem.items().next() else {
                problem.report_shape("a problem", "a list of its problem type and its groups", self.out)
                    .set_help("start the problem with `- - DataType: ...`, and each group with `  - ForkParameters:`");
                continue;
            };
            let read = self.problem(first, &mut config.convolutions);
            if let Some(read) =
                read.as_ref().filter(|_| self.is_lite() && top.get("LibraryLogic").is_some())
            {
                self.warn_if_name_is_taken(read.problem_type.name(), first, &mut names);
            }
            let mut groups: Vec<Written<'_>> = Vec::new();
            for (index, place) in problem.items().skip(1).enumerate() {
                if let Some(sections) = place.expect_map("a group", self.out) {
                    self.warn_of_unknown_sections(sections);
                    groups.push(Written {
                        sections: Some(sections),
                        place,
                        sizes_file: None,
                        position: [number, index],
                    });
                }
            }
            if problem.items().nth(1).is_none() {
                groups.push(Written {
                    sections: None,
                    place: first,
                    sizes_file: None,
                    position: [number, 0],
                });
            }
            config.groups.extend(
                groups.into_iter().filter_map(|written| self.group(written, read.as_ref())),
            );
        }
    }

    fn two_files(&mut self, top: Map<'_>, options: &Options, config: &mut Config) {
        let Some(place) = top.get("ProblemType") else { return };
        let sizes = options.sizes.as_ref().and_then(|source| {
            let (document, found) =
                Loader::new(source, yamldoc::Dialect::Libyaml).parse().into_parts();
            self.out.extend(found);
            document
        });
        let read = self.problem(place, &mut config.convolutions);
        let sizes_file = Some(sizes.as_ref().map(|document| document.root()));
        config.groups.extend(self.group(
            Written { sections: Some(top), place, sizes_file, position: [0, 0] },
            read.as_ref(),
        ));
    }

    /// Without a problem type, the group is checked as far as it can be, but not built.
    fn group(&mut self, written: Written<'_>, problem: Option<&Problem>) -> Option<Group> {
        let custom_kernels = self.custom_kernels(written);
        let planned = match self.dialect {
            Dialect::Legacy => self.legacy_plan(written, problem),
            _ => self.single_step_plan(written, problem, !custom_kernels.is_empty()),
        };
        let problem = problem?;
        let final_args = self.is_lite().then(|| self.final_args(written, problem));
        let Planned { candidates, sizes, stages } = planned?;
        let ([problem_index, index], span) = (written.position, written.place.span());
        let problem_type = Arc::clone(&problem.problem_type);
        Some(Group {
            problem: problem_index,
            index,
            problem_type,
            candidates,
            sizes,
            stages,
            final_args,
            custom_kernels,
            span,
        })
    }

    fn custom_kernels(&mut self, written: Written<'_>) -> Vec<String> {
        let list = written
            .section("CustomKernels")
            .and_then(|node| node.expect_list("`CustomKernels`", self.out));
        list.iter().flat_map(|list| list.iter()).map(|name| name.to_value().python_str()).collect()
    }

    fn warn_of_unknown_sections(&mut self, sections: Map<'_>) {
        let own = ["BenchmarkFinalParameters", "CustomKernels"]
            .into_iter()
            .chain(self.is_lite().then_some("InternalSupportParams"));
        let known: Vec<&str> = own.chain(PARAMETER_SECTIONS).chain(MULTI_STEP_SECTIONS).collect();
        let is_type_key = |entry: &yamldoc::Entry<'_>| {
            Key::find(&self.table.problem_keys, entry.name()).is_some()
        };
        let (type_keys, others): (Vec<_>, Vec<_>) =
            sections.iter().filter(|entry| !known.contains(&entry.name())).partition(is_type_key);
        if let Some(first) = type_keys.first() {
            let message = format!(
                "`{}` belongs to a problem type, but this is read as a group",
                first.name()
            );
            self.out
                .report(&rules::MISPLACED_KEY, first, message)
                .set_help("a `-` is missing: a new problem starts with `- -`");
        }
        for entry in others {
            let remedy = match Key::find(&self.table.parameters, entry.name()) {
                Some(_) => "list a parameter under `ForkParameters`, after a `- `",
                None => "remove it",
            };
            entry.report_unknown(&known, "in a group", self.out).or_help(remedy);
        }
    }

    fn warn_if_name_is_taken(
        &mut self,
        name: &str,
        at: Node<'_>,
        taken: &mut IndexMap<String, Span>,
    ) {
        if let Some(earlier) = taken.insert(name.to_owned(), at.site()) {
            let message = format!(
                "an earlier problem is also named {name}, and this one's results replace its results"
            );
            self.out
                .report(&rules::RESULTS_OVERWRITTEN, at.site(), message)
                .add_related(earlier, "the earlier problem")
                .set_help("make them groups of one problem");
        }
    }

    fn is_lite(&self) -> bool {
        self.dialect == Dialect::Lite
    }

    fn is_2026(&self) -> bool {
        self.edition == Some(Edition::Y2026)
    }

    /// The program whose tables apply, for messages.
    fn upstream(&self) -> String {
        match self.edition {
            Some(edition) => format!("TensileLite {edition}"),
            None => format!("Tensile {}.{}", self.table.version[0], self.table.version[1]),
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

    /// Reports a value of another YAML type than `key` wants. False if it did.
    fn check_type(&mut self, key: &Key, node: Node<'_>) -> bool {
        let value = node.to_value();
        if key.types.is_empty() || key.types.contains(&ValueType::of(&value)) {
            let is_shared =
                !key.types.is_empty() && node.parent().is_some_and(|list| list.anchor().is_some());
            self.shared_and_right.extend(is_shared.then(|| node.span()));
            return true;
        }
        let wanted =
            diagnostics::words::joined(key.types.iter().map(|wanted| wanted.describe()), " or ");
        let message = format!(
            "{} wants {wanted} for `{}`, not {}",
            self.upstream(),
            key.name,
            node.describe()
        );
        let converted = key.types.iter().find_map(|wanted| wanted.convert(&value));
        // Configs spell booleans as Python does.
        let written = converted.map(|new| {
            if matches!(new, Value::Bool(_)) { new.python_str() } else { new.to_string() }
        });
        self.report_unlisted(&rules::MISTYPED_VALUE, node, message)
            .set_help(
                written.as_ref().map_or(format!("write {wanted}"), |new| format!("write `{new}`")),
            )
            .set_fix(written.and_then(|new| node.rewriting(&new)));
        false
    }

    fn too_many(&mut self, what: &str, at: impl Located) {
        self.out
            .report(
                &LIMIT_EXCEEDED,
                at,
                format!("there are too many {what} to count: the limit is 128 bits"),
            )
            .set_help("list fewer values");
    }
}

/// What either kind of plan gives.
struct Planned {
    candidates: crate::CandidateSpace,
    sizes: crate::SizeSpace,
    stages: Vec<crate::Stage>,
}

impl<'a> Written<'a> {
    fn entry(self, name: &str) -> Option<yamldoc::Entry<'a>> {
        self.sections?.entry(name)
    }

    /// A section's value, unless it is absent or null.
    fn section(self, name: &str) -> Option<Node<'a>> {
        self.entry(name).map(|entry| entry.value()).filter(|node| !node.is_null())
    }

    /// The items of a section that is a list of mappings.
    fn items(self, name: &str, out: &mut Diagnostics) -> Vec<Map<'a>> {
        let list = self.section(name).and_then(|node| node.expect_list(&format!("`{name}`"), out));
        let what = format!("an item of `{name}`");
        list.iter()
            .flat_map(|list| list.iter())
            .filter_map(|item| item.expect_map(&what, out))
            .collect()
    }
}
