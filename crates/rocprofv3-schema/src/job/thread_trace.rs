//! Advanced thread trace, whose keys start with `att_`.

use serde::Serialize;
use yamldoc::Value;

use crate::launcher::number;
use crate::{Job, Key};

/// Advanced thread trace. What is `None` is left to rocprofv3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ThreadTrace {
    /// The compute unit that is traced in detail.
    pub target_cu: Option<u64>,
    /// Its SIMDs.
    pub simd_select: Option<u64>,
    /// The shader engines.
    pub shader_engine_mask: Option<u64>,
    /// The size of the trace buffer, in bytes.
    pub buffer_size: Option<u64>,
}

impl Job {
    /// The thread trace, if it is on.
    pub fn thread_trace(&self) -> Option<ThreadTrace> {
        if !self.has_thread_trace() {
            return None;
        }
        Some(ThreadTrace {
            target_cu: self.att_number("att_target_cu"),
            simd_select: self.att_number("att_simd_select"),
            shader_engine_mask: self.att_number("att_shader_engine_mask"),
            buffer_size: self.att_number("att_buffer_size"),
        })
    }

    /// Switches the thread trace on.
    pub fn with_thread_trace(self, trace: ThreadTrace) -> Self {
        self.with("advanced_thread_trace", true)
            .with_some("att_target_cu", trace.target_cu.map(att_value))
            .with_some("att_simd_select", trace.simd_select.map(att_value))
            .with_some("att_shader_engine_mask", trace.shader_engine_mask.map(att_value))
            .with_some("att_buffer_size", trace.buffer_size.map(att_value))
    }

    /// `att_no_intercept` switches it on even over a false `advanced_thread_trace`.
    pub(crate) fn has_thread_trace(&self) -> bool {
        self.is_true("advanced_thread_trace") || self.is_true("att_no_intercept")
    }

    /// A key's number, if it reaches the tool library.
    fn att_number(&self, name: &str) -> Option<u64> {
        let value = self.get(name)?;
        if !Key::find(name, self.version())?.passes_on(value) {
            return None;
        }
        u64::try_from(number(value)?).ok()
    }
}

/// The launcher drops the integer 0 as false, but passes on the text.
fn att_value(number: u64) -> Value {
    if number == 0 { Value::from("0") } else { Value::from(number) }
}
