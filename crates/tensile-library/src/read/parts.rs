//! Gathering a file's parts under the names that the mapping form gives them, whichever its form.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use gfxspec_diagnostics::{Diagnostics, Source, Span};
use yamldoc::{Node, Shape, Stream, Value};

use super::table::{MOST_FAULTS, Table};
use super::{Start, header};
use crate::model::{Alias, Form, ListPlace};
use crate::solution::Pool;
use crate::{Options, Solution, rules};

/// The items of the list form. What items 11 and 12 are depends on the dialect.
const ITEMS: [&str; 11] = [
    "MinimumRequiredVersion",
    "ScheduleName",
    "ArchitectureName",
    "DeviceNames",
    "ProblemType",
    "Solutions",
    "IndexOrder",
    "ExactLogic",
    "RangeLogic",
    "TileSelectionIndices",
    "PerfMetric",
];
const LITE_ITEMS: [&str; 2] = ["LibraryType", "DefaultSolution"];
const CLASSIC_ITEMS: [&str; 2] = ["Fp16AltImpl", "LibraryType"];

/// A small part, whole.
pub(super) struct Part {
    pub(super) value: Value,
    pub(super) place: Range<usize>,
}

#[derive(Default)]
pub(super) struct Parts {
    /// `None` if the file is neither a list nor a mapping.
    pub(super) form: Option<Form>,
    /// The items of a list.
    pub(super) count: usize,
    /// Where the last part ends.
    pub(super) end: usize,
    small: HashMap<String, Part>,
    pub(super) solutions_place: Option<ListPlace>,
    pub(super) solution_count: usize,
    pub(super) solutions: Vec<Solution>,
    pub(super) has_solution_with_problem_type: bool,
    pub(super) defaults: Option<Solution>,
    exact_logic: Option<Table>,
    /// The one under `Library`.
    library_table: Option<Table>,
    pub(super) names: Names,
}

/// The anchors and aliases, which an edit of the text must know.
#[derive(Default)]
pub(super) struct Names {
    is_needed: bool,
    pub(super) anchors: Vec<Range<usize>>,
    pub(super) aliases: Vec<Alias>,
    /// By where they start.
    values: HashMap<usize, Arc<Value>>,
}

struct Reader<'a, 'o> {
    text: &'a str,
    keeps_solutions: bool,
    pool: Pool<'a>,
    parts: Parts,
    out: &'o mut Diagnostics,
}

/// `None` if the file is not wanted.
pub(super) fn read(
    stream: &mut Stream<'_>,
    source: &Source,
    options: &Options,
    is_wanted: &dyn Fn(&Start<'_>) -> bool,
    out: &mut Diagnostics,
) -> Option<Parts> {
    let text = source.text();
    let keeps_solutions = !options.only_count_solutions;
    let mut reader =
        Reader { text, keeps_solutions, pool: Pool::default(), parts: Parts::default(), out };
    reader.parts.form = match stream.peek() {
        Some(Shape::List) => Some(Form::List),
        Some(Shape::Map) => Some(Form::Mapping),
        _ => return Some(reader.parts),
    };
    reader.parts.names.is_needed = keeps_solutions && text.contains('&');
    stream.enter();
    while stream.peek().is_some() {
        let name = match reader.parts.form {
            Some(Form::List) => reader.parts.name_of_next_item().to_owned(),
            _ => stream.next_key().unwrap_or_default(),
        };
        reader.parts.count += 1;
        reader.part(stream, &name);
        let tells_of_file = matches!(name.as_str(), "ArchitectureName" | "ProblemType");
        if tells_of_file && !is_wanted(&reader.parts.start()) {
            return None;
        }
    }
    reader.parts.end = stream.leave().range().end;
    Some(reader.parts)
}

impl Reader<'_, '_> {
    fn part(&mut self, stream: &mut Stream<'_>, name: &str) {
        match name {
            "Solutions" => self.solutions(stream),
            "ExactLogic" => self.parts.exact_logic = Some(self.table(stream)),
            "Library" if stream.peek() == Some(Shape::Map) && stream.enter() => {
                self.library(stream)
            }
            // Such as the trees of a `DecisionTree`, which take megabytes.
            "Library" | "RangeLogic" | "TileSelectionIndices" if !self.parts.names.is_needed => {
                stream.skip();
            }
            _ => self.small_part(stream, name),
        }
    }

    fn small_part(&mut self, stream: &mut Stream<'_>, name: &str) {
        let Some(node) = stream.next_node() else { return };
        self.parts.names.add(node);
        if name == "DefaultSolution" {
            self.parts.defaults = node.as_map().map(|keys| self.pool.solution(keys, self.text));
        }
        let part = Part { value: node.to_value(), place: node.site().range() };
        self.parts.small.insert(name.to_owned(), part);
    }

    fn library(&mut self, stream: &mut Stream<'_>) {
        while let Some(key) = stream.next_key() {
            match key.as_str() {
                "table" => self.parts.library_table = Some(self.table(stream)),
                "distance" | "indexOrder" => self.small_part(stream, &key),
                _ => _ = stream.skip(),
            }
        }
        stream.leave();
    }

    fn table(&mut self, stream: &mut Stream<'_>) -> Table {
        let mut table = Table::default();
        let is_in_flow = stream.is_in_flow();
        let place = stream.for_each_item(|row| {
            self.parts.names.add(row);
            table.add(row);
        });
        table.is_list = place.is_ok();
        let (Ok(span) | Err(span)) = place;
        table.place = ListPlace { range: span.range(), is_in_flow };
        table
    }

    fn solutions(&mut self, stream: &mut Stream<'_>) {
        self.parts.solutions.clear();
        self.parts.solution_count = 0;
        let is_in_flow = stream.is_in_flow();
        let place = if !self.keeps_solutions && stream.peek() == Some(Shape::List) && stream.enter()
        {
            Ok(self.count_solutions(stream))
        } else {
            stream.for_each_item(|node| self.solution(node))
        };
        if let Err(span) = &place {
            self.out
                .report(&rules::BAD_LOGIC, span, "the solutions are not a list")
                .set_help("write `[]` if there are none");
        }
        let (Ok(span) | Err(span)) = place;
        self.parts.solutions_place = Some(ListPlace { range: span.range(), is_in_flow });
    }

    fn count_solutions(&mut self, stream: &mut Stream<'_>) -> Span {
        while let Some(shape) = stream.peek() {
            // One solution that has a problem type is enough to tell the edition.
            let tells_nothing =
                self.parts.has_solution_with_problem_type || header::is_2026_anyway(&self.parts);
            if shape == Shape::Map && tells_nothing {
                stream.skip();
                self.parts.solution_count += 1;
            } else if let Some(node) = stream.next_node() {
                self.solution(node);
            }
        }
        stream.leave()
    }

    fn solution(&mut self, node: Node<'_>) {
        self.parts.solution_count += 1;
        let Some(keys) = node.as_map() else {
            if !node.is_invalid() && self.out.len() < MOST_FAULTS {
                let message = format!("a solution must be a mapping, not {}", node.describe());
                self.out
                    .report(&rules::BAD_LOGIC, node.site(), message)
                    .set_help("copy the whole solution from the file that the tuning run wrote");
            }
            return;
        };
        self.parts.has_solution_with_problem_type |= keys.get("ProblemType").is_some();
        if self.keeps_solutions {
            self.parts.names.add(node);
            self.parts.solutions.push(self.pool.solution(keys, self.text));
        }
    }
}

impl Parts {
    fn name_of_next_item(&self) -> &'static str {
        let is_lite = self.value_of("ProblemType").is_some_and(header::is_lite);
        let last_items = if is_lite { LITE_ITEMS } else { CLASSIC_ITEMS };
        ITEMS.into_iter().chain(last_items).nth(self.count).unwrap_or_default()
    }

    pub(super) fn get(&self, name: &str) -> Option<&Part> {
        // In a mapping, this type says only that the real one stands under `Library`.
        if name == "LibraryType" && self.is_matching() {
            return self.small.get("distance");
        }
        self.small.get(name)
    }

    /// `None` for a null too.
    pub(super) fn value_of(&self, name: &str) -> Option<&Value> {
        self.get(name).map(|part| &part.value).filter(|value| **value != Value::Null)
    }

    pub(super) fn place_of(&self, name: &str) -> Range<usize> {
        self.get(name).map_or(self.end..self.end, |part| part.place.clone())
    }

    fn is_matching(&self) -> bool {
        let library = self.small.get("LibraryType").and_then(|part| part.value.as_str());
        self.form == Some(Form::Mapping) && library == Some("Matching")
    }

    /// The table, and how many numbers the index order has.
    pub(super) fn take_table(&mut self) -> (Option<Table>, usize) {
        let order = self.value_of(if self.is_matching() { "indexOrder" } else { "IndexOrder" });
        let numbers = order.and_then(Value::as_list).map_or(0, <[Value]>::len);
        let table =
            if self.is_matching() { &mut self.library_table } else { &mut self.exact_logic };
        (table.take(), numbers)
    }

    fn start(&self) -> Start<'_> {
        Start {
            architecture: self.value_of("ArchitectureName").and_then(header::architecture_in),
            problem_keys: self.value_of("ProblemType"),
        }
    }
}

impl Names {
    fn add(&mut self, node: Node<'_>) {
        if !self.is_needed {
            return;
        }
        if node.is_alias() {
            let target = node.span().range().start;
            let value = self.values.entry(target).or_insert_with(|| Arc::new(node.to_value()));
            self.aliases.push(Alias {
                place: node.site().range(),
                target,
                value: Arc::clone(value),
            });
            return;
        }
        self.anchors.extend(node.anchor().map(|anchor| anchor.range()));
        for item in node.items() {
            self.add(item);
        }
        for entry in node.as_map().into_iter().flat_map(|map| map.written()) {
            self.add(entry.key());
            self.add(entry.value());
        }
    }
}
