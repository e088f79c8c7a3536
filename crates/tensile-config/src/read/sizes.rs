//! A `ProblemSizes` list, of `Exact`, `Range` and `MinStride` entries.

use gfxspec_diagnostics::rules::LIMIT_EXCEEDED;
use gfxspec_diagnostics::{Located, Span};
use gfxspec_words::grouped;
use yamldoc::{Entry, Node, Value};

use super::Reader;
use super::problem_type::Problem;
use crate::sizes::{SizeList, SizeRange};
use crate::{ProblemType, Size, SizeSpace, rules};

/// Sorting is the one thing that needs every size in memory.
const MOST_SORTED: u128 = 20_000_000;

/// The entries of one list, by kind.
#[derive(Default)]
struct Entries {
    ranges: Vec<SizeRange>,
    exacts: Vec<Size>,
    min_stride: Option<Vec<i64>>,
}

impl Reader<'_> {
    /// `None` after an error, so that a broken list is not also called empty.
    pub(super) fn size_list(&mut self, node: Node<'_>, problem: &Problem) -> Option<SizeSpace> {
        // Upstream takes anything that Python holds false for no sizes.
        if node.is_truthy() || node.is_invalid() {
            node.expect_list("`ProblemSizes`", self.out)?;
        }
        let mut entries = Entries::default();
        let mut is_sound = true;
        for item in node.items() {
            if item.expect_map("an item of `ProblemSizes`", self.out).is_none() {
                is_sound = false;
            }
            for entry in item.entries() {
                if self.add_size_entry(entry, problem, &mut entries).is_none() {
                    is_sound = false;
                }
            }
        }
        let least_extents = entries.min_stride.unwrap_or_default();
        let Some(mut list) = SizeList::new(entries.ranges, entries.exacts, least_extents) else {
            self.report_too_many("sizes", node);
            return None;
        };
        if self.globals.get("SortProblems").is_some_and(Value::is_truthy) {
            if list.len() > MOST_SORTED {
                self.report_too_many_to_sort(list.len(), node);
                return None;
            }
            list.sort_when_needed();
        }
        if is_sound { Some(SizeSpace::of(list)) } else { None }
    }

    /// `None` after an error.
    fn add_size_entry(
        &mut self,
        entry: Entry<'_>,
        problem: &Problem,
        entries: &mut Entries,
    ) -> Option<()> {
        let value = entry.value();
        match entry.name() {
            "Exact" => entries.exacts.push(self.exact(value, problem)?),
            "Range" => entries.ranges.push(self.range(value, &problem.problem_type)?),
            "MinStride" if entries.min_stride.is_some() => {
                self.report_bad_size(entry, "`MinStride` is given twice", "remove one");
                return None;
            }
            "MinStride" => {
                let extents = self.dimensions(value, "MinStride", &problem.problem_type)?;
                entries.min_stride = Some(extents);
            }
            other => {
                let message = format!("`{other}` is no kind of size for this problem type");
                self.out
                    .report(&rules::BAD_SIZE, entry, message)
                    .suggest(other, ["Exact", "Range", "MinStride"])
                    .or_help("use `Exact` or `Range`");
                return None;
            }
        }
        Some(())
    }

    fn report_too_many_to_sort(&mut self, count: u128, list: Node<'_>) {
        let limit = grouped(MOST_SORTED);
        let message = format!("{} sizes are over the limit of {limit} for sorting", grouped(count));
        self.out
            .report(&LIMIT_EXCEEDED, list, message)
            .set_help("switch `SortProblems` off, or list fewer sizes");
    }

    /// With `CEqualD`, C and D are one buffer, so they cannot have two layouts.
    pub(super) fn check_c_equals_d(&mut self, sizes: &SizeSpace, at: &Span) {
        let Some(switch) = &self.c_equals_d else { return };
        for size in sizes.lists().flat_map(SizeList::landmarks) {
            if let Some([ldd, ldc, _, _]) = size.leading_dimensions()
                && ldd != ldc
            {
                let message =
                    format!("`CEqualD` is on, but size {size} has ldd {ldd} and ldc {ldc}");
                self.out
                    .report(&rules::BAD_SIZE, switch, message)
                    .add_related(at, "the size is among these")
                    .set_help("give both the same leading dimension, or switch `CEqualD` off");
                return;
            }
        }
    }

    /// Exactly one number for each index.
    pub(super) fn dimensions(
        &mut self,
        node: Node<'_>,
        key: &str,
        problem: &ProblemType,
    ) -> Option<Vec<i64>> {
        let numbers = self.numbers(node, key)?;
        let given = numbers.len();
        let wanted = problem.index_count();
        if given == wanted {
            return Some(numbers);
        }
        let names = problem.size_names();
        let mut help = format!("write `[{}]`", names[..wanted].join(", "));
        if names.len() > wanted && key != "MinStride" {
            help += &format!(", or with leading dimensions `[{}]`", names.join(", "));
        }
        let message =
            format!("`{key}` has {given} numbers, but this problem type has {wanted} indices");
        self.report_bad_size(node, &message, &help);
        None
    }

    pub(super) fn numbers(&mut self, node: Node<'_>, key: &str) -> Option<Vec<i64>> {
        let list = node.expect_list(&format!("`{key}`"), self.out)?;
        let mut numbers = Vec::with_capacity(list.len());
        for item in list.iter() {
            let Some(number) = whole_number(item) else {
                let found = item.describe();
                let message =
                    format!("`{key}` needs whole numbers of up to 64 bits, but has {found}");
                self.report_bad_size(item, &message, "check for a missing comma");
                return None;
            };
            numbers.push(number);
        }
        Some(numbers)
    }

    pub(super) fn report_bad_size(&mut self, at: impl Located, message: &str, help: &str) {
        self.out.report(&rules::BAD_SIZE, at, message).set_help(help);
    }
}

fn whole_number(node: Node<'_>) -> Option<i64> {
    node.to_value().python_int()?.try_into().ok()
}
