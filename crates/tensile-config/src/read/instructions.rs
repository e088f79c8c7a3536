//! Whether TensileLite's matrix instructions suit the rest of the group.

use gfxspec_diagnostics::Spanned;
use gfxspec_words::joined;
use yamldoc::Value;

use super::Reader;
use crate::table::InstructionShape;
use crate::{Axis, JointAxis, ProblemType, rules};

impl Reader<'_> {
    pub(super) fn check_instructions(
        &mut self,
        axes: &[Axis],
        joint_axes: &[JointAxis],
        problem: &ProblemType,
    ) {
        let mut listed = Vec::new();
        // The others have had their finding.
        let mut valid = Vec::new();
        for axis in axes.iter().chain(joint_axes.iter().flat_map(JointAxis::axes)) {
            if axis.parameter().name() == "MatrixInstruction" {
                listed.extend(axis.values());
                valid.extend(axis.values().iter().filter(|value| axis.parameter().accepts(value)));
            }
        }
        self.warn_of_unsuited_shapes(&valid, problem);
        if !listed.is_empty() && listed.iter().all(|instruction| shape(instruction).is_some()) {
            self.warn_of_unused_thread_tiles(axes);
        }
    }

    fn warn_of_unused_thread_tiles(&mut self, axes: &[Axis]) {
        for axis in axes {
            if axis.parameter().name() == "ThreadTile" && !axis.is_constant() {
                let message = "a nine-number `MatrixInstruction` overrides `ThreadTile`, \
                               so these values only make duplicates";
                self.out
                    .report(&rules::OVERRIDDEN_PARAMETER, axis.span(), message)
                    .set_help("remove `ThreadTile`");
            }
        }
    }

    fn warn_of_unsuited_shapes(&mut self, instructions: &[&Spanned<Value>], problem: &ProblemType) {
        let table = self.table;
        let input = problem.input_letters();
        // A type without an entry is newer than the table.
        let Some(suited) = table.mfma_shapes(problem) else { return };
        // WMMA takes no type of 4 bytes or more.
        let is_narrow = problem.data_type().bytes().is_none_or(|bytes| bytes < 4);
        let gpus = &self.processors;
        let may_have_wmma = gpus.is_empty() || gpus.iter().any(|gpu| gpu.has_wmma());
        let mut reported = Vec::new();
        for &instruction in instructions {
            let Some(shape) = shape(instruction) else { continue };
            let is_wmma = is_narrow && table.wmma_shapes.contains(&shape);
            if suited.contains(&shape) || (is_wmma && may_have_wmma) || reported.contains(&shape) {
                continue;
            }
            reported.push(shape);
            let lacking = if is_wmma {
                let gpus = joined(gpus, ", ");
                format!("there is no `MatrixInstruction` shape {shape:?} for {input} on {gpus}")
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
fn shape(instruction: &Value) -> Option<InstructionShape> {
    let [m, n, k, blocks, _, _, _, _, _] = instruction.as_list()? else { return None };
    Some([number(m)?, number(n)?, number(k)?, number(blocks)?])
}

fn number(value: &Value) -> Option<i64> {
    value.python_int()?.try_into().ok()
}
