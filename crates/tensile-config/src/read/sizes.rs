//! A `ProblemSizes` list: `Exact`, `Range` and `MinStride`.

use diagnostics::rules::LIMIT_EXCEEDED;
use diagnostics::words::grouped;
use diagnostics::{Located, Span};
use yamldoc::{Map, Node, Value, View};

use super::Reader;
use super::problem_type::Problem;
use crate::sizes::{Item, Progression, SizeList, SizeRange};
use crate::{Operation, ProblemType, Size, SizeSpace, rules};

/// Sorting is the one thing that needs every size in memory.
const MOST_SORTED: u128 = 20_000_000;
pub(crate) const STRIDES: [&str; 4] = ["stridesD", "stridesC", "stridesA", "stridesB"];
/// By tensor, then start and end.
pub(crate) const PADS: [[&str; 2]; 2] = [["padStartA", "padEndA"], ["padStartB", "padEndB"]];

impl Reader<'_> {
    /// `None` after an error, so that a broken list is not also called empty.
    pub(super) fn size_list(&mut self, node: Node<'_>, problem: &Problem) -> Option<SizeSpace> {
        let (mut ranges, mut exacts, mut least_extents) = (Vec::new(), Vec::new(), None);
        let mut is_sound = true;
        let items = if node.is_truthy() || node.is_invalid() {
            Some(node.expect_list("`ProblemSizes`", self.out)?)
        } else {
            None
        };
        for item in items.iter().flat_map(|list| list.iter()) {
            is_sound &= item.expect_map("an item of `ProblemSizes`", self.out).is_some();
            for entry in item.entries() {
                let read = match entry.name() {
                    "Exact" => self.exact(entry.value(), problem).map(|size| exacts.push(size)),
                    "Range" => self
                        .range(entry.value(), &problem.problem_type)
                        .map(|range| ranges.push(range)),
                    "MinStride" if least_extents.is_some() => {
                        self.bad_size(entry, "`MinStride` is given twice", "remove one")
                    }
                    "MinStride" => self
                        .dimensions(entry.value(), "MinStride", problem)
                        .map(|extents| least_extents = Some(extents)),
                    other => {
                        self.out
                            .report(
                                &rules::BAD_SIZE,
                                entry,
                                format!("`{other}` is no kind of size for this problem type"),
                            )
                            .suggest(other, ["Exact", "Range", "MinStride"])
                            .or_help("use `Exact` or `Range`");
                        None
                    }
                };
                is_sound &= read.is_some();
            }
        }
        let is_sorted = self.globals.get("SortProblems").is_some_and(Value::is_truthy);
        match SizeList::new(ranges, exacts, least_extents.unwrap_or_default(), is_sorted) {
            Some(list) if is_sorted && list.len() > MOST_SORTED => {
                let message = format!(
                    "{} sizes are over the limit of {} for sorting",
                    grouped(list.len()),
                    grouped(MOST_SORTED)
                );
                self.out
                    .report(&LIMIT_EXCEEDED, node, message)
                    .set_help("switch `SortProblems` off, or list fewer sizes");
            }
            Some(list) => return is_sound.then(|| SizeSpace::of(list)),
            None => self.too_many("sizes", node),
        }
        None
    }

    pub(super) fn default_final_sizes(&self, problem: &Problem) -> SizeSpace {
        self.default_sizes(problem, [64, 64, 64, 512])
    }

    /// Square sizes from one range item, with a batch of 1.
    pub(super) fn default_sizes(
        &self,
        problem: &Problem,
        [start, step, grow, end]: [i64; 4],
    ) -> SizeSpace {
        let problem = &problem.problem_type;
        let mut items: Vec<Item> = Progression::new(start, step, grow, end)
            .map(Item::Values)
            .into_iter()
            .chain([Item::Copy(0)])
            .collect();
        items.extend(single(1).filter(|_| problem.flag("Batched")));
        let range = completed_range(items, problem);
        SizeList::new(range.into_iter().collect(), Vec::new(), Vec::new(), false)
            .map(SizeSpace::of)
            .unwrap_or_default()
    }

    pub(super) fn check_c_equals_d(&mut self, sizes: &SizeSpace, at: &Span) {
        let Some(switch) = &self.c_equals_d else { return };
        let mut landmarks = sizes.lists().flat_map(SizeList::landmarks);
        let unequal = landmarks.find_map(|size| {
            Some((size.leading_dimensions().filter(|[ldd, ldc, ..]| ldd != ldc)?, size))
        });
        if let Some(([ldd, ldc, ..], size)) = unequal {
            self.out
                .report(
                    &rules::BAD_SIZE,
                    switch,
                    format!("`CEqualD` is on, but size {size} has ldd {ldd} and ldc {ldc}"),
                )
                .add_related(at, "the size is among these")
                .set_help("give both the same leading dimension, or switch `CEqualD` off");
        }
    }

    fn exact(&mut self, node: Node<'_>, problem: &Problem) -> Option<Size> {
        if let View::Map(fields) = node.view() {
            return self.exact_mapping(fields, problem);
        }
        let (count, contiguous) =
            (problem.problem_type.index_count(), contiguous(&problem.problem_type));
        let has_leading = node
            .as_list()
            .is_some_and(|list| list.len() == count + contiguous.len() && list.len() > count);
        let numbers = if has_leading {
            self.numbers(node, "Exact")?
        } else {
            self.dimensions(node, "Exact", problem)?
        };
        if !has_leading && numbers.contains(&-1) {
            return self.bad_size(node, "an `Exact` size cannot hold -1", "give every dimension");
        }
        Some(Size::with_leading_dimensions(numbers, count, &contiguous))
    }

    fn exact_mapping(&mut self, fields: Map<'_>, problem: &Problem) -> Option<Size> {
        let pads = PADS.as_flattened().iter().filter(|_| !self.is_lite());
        let known: Vec<&str> =
            ["sizes", "count"].iter().chain(&STRIDES).chain(pads).copied().collect();
        for entry in fields.iter().filter(|entry| !known.contains(&entry.name())) {
            self.out
                .report(
                    &rules::BAD_SIZE,
                    entry,
                    format!("an `Exact` mapping has no key `{}`", entry.name()),
                )
                .suggest(entry.name(), &known)
                .or_help(format!("use {}", diagnostics::words::one_of(&known)));
        }
        if !self.is_lite() {
            self.check_pads(fields, problem);
        }
        let node = fields.require("sizes", "this `Exact`", fields.node(), self.out)?;
        let (count, contiguous) =
            (problem.problem_type.index_count(), contiguous(&problem.problem_type));
        let has_leading =
            !contiguous.is_empty() && node.as_list().is_some_and(|list| list.len() > count);
        let numbers = if has_leading {
            self.numbers(node, "sizes")?
        } else {
            self.dimensions(node, "sizes", problem)?
        };
        let mut numbers =
            Size::with_leading_dimensions(numbers, count, &contiguous).numbers().to_vec();
        for (tensor, key) in STRIDES.into_iter().enumerate().take(contiguous.len()) {
            let Some(strides) = fields.get(key).filter(|strides| !strides.is_null()) else {
                continue;
            };
            match self.numbers(strides, key)?.get(1) {
                Some(-1) => {}
                Some(&leading) => numbers[count + tensor] = leading,
                None => {
                    return self.bad_size(
                        strides,
                        format!("`{key}` lacks its second stride"),
                        "write -1 for one that should be worked out",
                    );
                }
            }
        }
        Some(Size::new(numbers, count))
    }

    fn check_pads(&mut self, fields: Map<'_>, problem: &Problem) {
        for (keys, declared) in PADS.into_iter().zip(&problem.pads) {
            for (end, key) in keys.into_iter().enumerate() {
                let declared: Vec<i128> = declared.iter().map(|pad| pad[end]).collect();
                let given = fields.get(key).map_or(Some(declared.clone()), |node| {
                    node.items().map(Node::as_int).collect()
                });
                let agrees = |given: &Vec<i128>| {
                    given.len() == declared.len()
                        && given
                            .iter()
                            .zip(&declared)
                            .all(|(&pad, &fixed)| pad != -1 && (fixed == -1 || fixed == pad))
                };
                if !given.as_ref().is_some_and(agrees) {
                    let message = format!(
                        "`{key}` does not settle the problem type's pads, which are {declared:?}"
                    );
                    self.bad_size::<()>(
                        fields.get(key).unwrap_or(fields.node()),
                        message,
                        "give one pad for each: the same, or any but -1 where that is -1",
                    );
                }
            }
        }
    }

    /// Exactly one number for each index.
    fn dimensions(&mut self, node: Node<'_>, key: &str, problem: &Problem) -> Option<Vec<i64>> {
        let numbers = self.numbers(node, key)?;
        let (count, names) =
            (problem.problem_type.index_count(), problem.problem_type.size_names());
        if numbers.len() == count {
            return Some(numbers);
        }
        let mut help = format!("write `[{}]`", names[..count].join(", "));
        if names.len() > count && key != "MinStride" {
            help += &format!(", or with leading dimensions `[{}]`", names.join(", "));
        }
        self.bad_size(
            node,
            format!(
                "`{key}` has {} numbers, but this problem type has {count} indices",
                numbers.len()
            ),
            help,
        )
    }

    fn numbers(&mut self, node: Node<'_>, key: &str) -> Option<Vec<i64>> {
        let list = node.expect_list(&format!("`{key}`"), self.out)?;
        let mut number = |item: Node<'_>| {
            let number = item.to_value().python_int().and_then(|number| number.try_into().ok());
            number.or_else(|| {
                self.bad_size(
                    item,
                    format!(
                        "`{key}` needs whole numbers of up to 64 bits, but has {}",
                        item.describe()
                    ),
                    "check for a missing comma",
                )
            })
        };
        list.iter().map(&mut number).collect()
    }

    fn range(&mut self, node: Node<'_>, problem: &ProblemType) -> Option<SizeRange> {
        let list = node.expect_list("`Range`", self.out)?;
        if list.is_empty() {
            return self.bad_size(
                node,
                "`Range` is empty",
                "write `[[first, step, last], 0, ...]`, with one item for each index",
            );
        }
        let mut items: Vec<Item> = Vec::new();
        for item in list.iter().take(problem.size_names().len()) {
            let lists = items.iter().filter(|earlier| matches!(earlier, Item::Values(_))).count();
            items.push(match item.as_int() {
                Some(position) if (0..lists as i128).contains(&position) => Item::Copy(position as usize),
                Some(position) => {
                    let message = format!("a bare {position} in a `Range` copies position {position}, but that takes more lists before it than {lists}");
                    return self.bad_size(item, message, format!("for the size {position}, write `[{position}]`"));
                }
                None => Item::Values(self.progression(item)?),
            });
        }
        completed_range(items, problem).or_else(|| {
            self.too_many("sizes", node);
            None
        })
    }

    fn progression(&mut self, item: Node<'_>) -> Option<Progression> {
        let (start, step, grow, end) = match *self.numbers(item, "Range")?.as_slice() {
            [only] => (only, 1, 0, only),
            [start, end] => (start, start, 0, end),
            [start, step, end] => (start, step, 0, end),
            [start, step, grow, end] => (start, step, grow, end),
            _ => {
                return self.bad_size(
                    item,
                    "an item of a `Range` has one to four numbers",
                    "write `[size]`, or `[first, step, last]`",
                );
            }
        };
        let Some(values) = Progression::new(start, step, grow, end) else {
            let message = format!("`{item}` never gets past {end}, so upstream would hang");
            return self.bad_size(item, message, "write `[first, step, last]` with a step above 0; in `[first, last]` the step is `first`");
        };
        if values.is_backward() {
            self.out
                .report(
                    &rules::BACKWARD_RANGE,
                    item,
                    format!("`{item}` starts above its end, so it gives only {start}"),
                )
                .set_help(
                    "write `[first, step, last]`; this also makes the next item turn at every size",
                );
        }
        Some(values)
    }

    fn bad_size<T>(
        &mut self,
        at: impl Located,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.out.report(&rules::BAD_SIZE, at, message).set_help(help);
        None
    }
}

/// The index that is contiguous in D, C, A and B. Only a GEMM has leading dimensions.
fn contiguous(problem: &ProblemType) -> Vec<usize> {
    match problem.operation() {
        Operation::Gemm => vec![0, 0, problem.a_indices()[0], problem.b_indices()[0]],
        Operation::TensorContraction => Vec::new(),
    }
}

fn single(value: i64) -> Option<Item> {
    Progression::new(value, 1, 0, value).map(Item::Values)
}

/// A missing dimension copies the first, and a missing leading dimension is as small as it can be.
fn completed_range(mut items: Vec<Item>, problem: &ProblemType) -> Option<SizeRange> {
    let (count, contiguous) = (problem.index_count(), contiguous(problem));
    items.resize(items.len().max(count), Item::Copy(0));
    items.resize(count + contiguous.len(), single(0)?);
    SizeRange::new(items, contiguous)
}
