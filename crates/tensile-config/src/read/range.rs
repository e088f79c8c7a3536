//! A `Range` entry, and the ranges that stand in where a config lists no sizes.

use yamldoc::Node;

use super::Reader;
use crate::sizes::{Bounds, Item, Progression, SizeList, SizeRange};
use crate::{ProblemType, SizeSpace, rules};

impl Reader<'_> {
    pub(super) fn range(&mut self, node: Node<'_>, problem: &ProblemType) -> Option<SizeRange> {
        let list = node.expect_list("`Range`", self.out)?;
        if list.is_empty() {
            let help = "write `[[first, step, last], 0, ...]`, with one item for each index";
            self.report_bad_size(node, "`Range` is empty", help);
            return None;
        }
        let mut items = Vec::new();
        // Upstream ignores the items that it has no number for.
        for node in list.iter().take(problem.size_names().len()) {
            let item = match node.as_int() {
                Some(position) => self.copying_item(node, position, &items)?,
                None => Item::Values(self.progression(node)?),
            };
            items.push(item);
        }
        let range = completed_range(items, problem);
        if range.is_none() {
            self.report_too_many("sizes", node);
        }
        range
    }

    /// A bare number names a position, but upstream holds it to the count of lists before it.
    fn copying_item(&mut self, node: Node<'_>, position: i128, earlier: &[Item]) -> Option<Item> {
        let lists = earlier.iter().filter(|item| matches!(item, Item::Values(_))).count();
        if let Ok(position) = usize::try_from(position)
            && position < lists
        {
            return Some(Item::Copy(position));
        }
        let message = format!(
            "a bare {position} in a `Range` copies position {position}, \
             but that takes more lists before it than {lists}"
        );
        let help = format!("for the size {position}, write `[{position}]`");
        self.report_bad_size(node, &message, &help);
        None
    }

    fn progression(&mut self, node: Node<'_>) -> Option<Progression> {
        let bounds = match *self.numbers(node, "Range")?.as_slice() {
            [only] => Bounds::only(only),
            // The step is the start, whatever upstream's manual says.
            [start, end] => Bounds { start, step: start, grow: 0, end },
            [start, step, end] => Bounds { start, step, grow: 0, end },
            [start, step, grow, end] => Bounds { start, step, grow, end },
            _ => {
                let message = "an item of a `Range` has one to four numbers";
                self.report_bad_size(node, message, "write `[size]`, or `[first, step, last]`");
                return None;
            }
        };
        let Some(values) = Progression::new(bounds) else {
            let message =
                format!("`{node}` never gets past {}, so upstream would hang", bounds.end);
            let help = "write `[first, step, last]` with a step above 0; \
                        in `[first, last]` the step is `first`";
            self.report_bad_size(node, &message, help);
            return None;
        };
        if values.is_backward() {
            let message =
                format!("`{node}` starts above its end, so it gives only {}", bounds.start);
            let help =
                "write `[first, step, last]`; this also makes the next item turn at every size";
            self.out.report(&rules::BACKWARD_RANGE, node, message).set_help(help);
        }
        Some(values)
    }
}

/// Squares of 64, 128, 256 and 448.
pub(super) fn default_final_sizes(problem: &ProblemType) -> SizeSpace {
    let sides = Bounds { start: 64, step: 64, grow: 64, end: 512 };
    square_sizes(sides, problem).unwrap_or_default()
}

/// What a benchmark step of a multi-step plan runs until the config names sizes.
pub(super) fn default_benchmark_sizes(problem: &ProblemType) -> SizeSpace {
    square_sizes(Bounds::only(2880), problem).unwrap_or_default()
}

/// Sizes whose dimensions are all the same, but for a batch of 1.
fn square_sizes(sides: Bounds, problem: &ProblemType) -> Option<SizeSpace> {
    let mut items = vec![Item::Values(Progression::new(sides)?), Item::Copy(0)];
    if problem.flag("Batched") {
        items.push(Item::only(1));
    }
    let range = completed_range(items, problem)?;
    let list = SizeList::new(vec![range], Vec::new(), Vec::new())?;
    Some(SizeSpace::of(list))
}

/// A missing dimension copies the first, and a missing leading dimension is as small as it can be.
/// `None` if the count is past 128 bits.
fn completed_range(mut items: Vec<Item>, problem: &ProblemType) -> Option<SizeRange> {
    let index_count = problem.index_count();
    let contiguous = problem.contiguous_indices();
    if items.len() < index_count {
        items.resize(index_count, Item::Copy(0));
    }
    items.resize(index_count + contiguous.len(), Item::only(0));
    SizeRange::new(items, contiguous)
}
