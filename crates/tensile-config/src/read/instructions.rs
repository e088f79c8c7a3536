//! Whether TensileLite's matrix instructions suit the rest of the group.

use diagnostics::Spanned;
use diagnostics::words::joined;
use yamldoc::Value;

use super::Reader;
use super::problem_type::Problem;
use crate::table::Shape;
use crate::{Alternative, Axis, JointAxis, rules};

impl Reader<'_> {
    pub(super) fn check_instructions(
        &mut self,
        axes: &[Axis],
        joint_axes: &[JointAxis],
        problem: &Problem,
    ) {
        let all = || {
            axes.iter().chain(
                joint_axes.iter().flat_map(JointAxis::alternatives).flat_map(Alternative::axes),
            )
        };
        let lists = || all().filter(|axis| axis.parameter().name() == "MatrixInstruction");
        let valid = lists()
            .flat_map(|axis| axis.values().iter().filter(|value| axis.parameter().accepts(value)));
        self.warn_of_unsuited_shapes(valid, problem);

        let mut instructions = lists().flat_map(Axis::values).peekable();
        let sets_every_tile =
            instructions.peek().is_some() && instructions.all(|value| shape(value).is_some());
        let tiles = axes
            .iter()
            .find(|axis| axis.parameter().name() == "ThreadTile" && axis.values().len() > 1);
        if let Some(tiles) = tiles.filter(|_| sets_every_tile) {
            let message = "a nine-number `MatrixInstruction` overrides `ThreadTile`, so these values only make duplicates";
            self.out
                .report(&rules::OVERRIDDEN_PARAMETER, tiles.span(), message)
                .set_help("remove `ThreadTile`");
        }
    }

    fn warn_of_unsuited_shapes<'v>(
        &mut self,
        instructions: impl Iterator<Item = &'v Spanned<Value>>,
        problem: &Problem,
    ) {
        let (types, table) = (&problem.problem_type.types, self.table);
        let by_input = if problem.problem_type.flag("Sparse") {
            &table.sparse_shapes
        } else {
            &table.dense_shapes
        };
        let input = match (&types.reduced, &types.multiplied) {
            (Some(reduced), _) => reduced.to_string(),
            (None, [a, b]) if a == b => a.to_string(),
            // The table writes F8N with B8N as F8B8N.
            (None, [a, b]) => format!("{}{b}", a.letters().trim_end_matches('N')),
        };
        // A type without an entry is newer than the table.
        let Some(suited) = by_input.get(input.as_str()) else { return };
        // WMMA takes no type of 4 bytes or more.
        let is_narrow = types.data.bytes().is_none_or(|bytes| bytes < 4);
        let gpus = &self.processors;
        let lacks_wmma = !gpus.is_empty() && !gpus.iter().any(|gpu| gpu.has_wmma());
        let mut reported = Vec::new();
        for instruction in instructions {
            let Some(shape) = shape(instruction) else { continue };
            let is_wmma = is_narrow && table.wmma_shapes.contains(&shape);
            if suited.contains(&shape) || (is_wmma && !lacks_wmma) || reported.contains(&shape) {
                continue;
            }
            reported.push(shape);
            let lacking = if is_wmma {
                format!(
                    "there is no `MatrixInstruction` shape {shape:?} for {input} on {}",
                    joined(gpus, ", ")
                )
            } else {
                format!("no GPU has the `MatrixInstruction` shape {shape:?} for {input}")
            };
            let message = format!("{lacking}, so its candidates are dropped");
            let shapes = joined(suited.iter().map(|shape| format!("{shape:?}")), ", ");
            self.out
                .report(&rules::UNSUITED_INSTRUCTION, instruction, message)
                .set_help(format!("{input} has {shapes}"));
        }
    }
}

/// The shape of a nine-number instruction.
fn shape(instruction: &Value) -> Option<Shape> {
    let [m, n, k, blocks, _, _, _, _, _] = instruction.as_list()? else { return None };
    Some([m.python_int()?, n.python_int()?, k.python_int()?, blocks.python_int()?])
}
