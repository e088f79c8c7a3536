//! Decoding a config's values into plain numbers, once, since each is given to many candidates.

use tensile_config::Value;

use super::names::{Input, InputSet};

/// `GlobalSplitUAlgorithm`: where the partial sums of a split K go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Algorithm {
    SingleBuffer,
    MultipleBuffer,
    MultipleBufferSingleKernel,
    AtomicDest,
}

/// `TileProcessingStrategy`. With any but `None` a work-group stays, and takes tile after tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    None,
    DataParallel,
    StreamK,
}

/// `WorkAssignment`: how such work-groups find their tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WorkAssignment {
    StaticGrid,
    DynamicWorkQueue,
    Hybrid,
}

// A word is held as its position in its list, which is also that of its variant.
impl Algorithm {
    const WORDS: &[&str] =
        &["SingleBuffer", "MultipleBuffer", "MultipleBufferSingleKernel", "AtomicDest"];
    pub(crate) const ALL: [Self; 4] = [
        Self::SingleBuffer,
        Self::MultipleBuffer,
        Self::MultipleBufferSingleKernel,
        Self::AtomicDest,
    ];
}

impl Strategy {
    const WORDS: &[&str] = &["None", "DataParallel", "StreamK"];
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::DataParallel, Self::StreamK];
}

impl WorkAssignment {
    const WORDS: &[&str] = &["StaticGrid", "DynamicWorkQueue", "Hybrid"];
    pub(crate) const ALL: [Self; 3] = [Self::StaticGrid, Self::DynamicWorkQueue, Self::Hybrid];
}

/// The values of one candidate, or the defaults and constants from which each candidate starts.
#[derive(Clone, Copy)]
pub(crate) struct Values {
    /// By [`Input`]. A switch is 0 or 1.
    pub(super) numbers: [i32; Input::COUNT],
    pub(super) matrix_instruction: List,
    pub(super) work_group: List,
    pub(super) thread_tile: List,
    /// Those that the config sets, if only to their default.
    pub(super) written: InputSet,
    pub(super) has_uncovered_value: bool,
}

/// A short list, held without allocating.
#[derive(Clone, Copy, Default)]
pub(crate) struct List {
    items: [i64; 9],
    len: usize,
}

/// One value of one parameter.
#[derive(Clone, Copy)]
pub(crate) enum Assignment {
    Number(Input, i32),
    List(Input, List),
    /// The rules read only whether the value is -1, so all others can be judged at once.
    IsAuto(Input, bool),
    /// No rule reads the parameter.
    Unread,
    /// The rules do not say what upstream does with this value.
    Uncovered,
}

impl Assignment {
    /// For a parameter that the rules cover.
    pub(crate) fn of(name: &str, value: &Value) -> Self {
        match Input::named(name) {
            Some(input) => Self::decode(input, value).unwrap_or(Self::Uncovered),
            None => Self::Unread,
        }
    }

    fn decode(input: Input, value: &Value) -> Option<Self> {
        let number = match input {
            Input::MatrixInstruction | Input::WorkGroup | Input::ThreadTile => {
                return Some(Self::List(input, List::decode(value)));
            }
            Input::WorkGroupMappingXcc => {
                return Some(Self::IsAuto(input, small_number(value)? == -1));
            }
            Input::GlobalSplitUAlgorithm => position_in(Algorithm::WORDS, value)?,
            Input::TileProcessingStrategy => position_in(Strategy::WORDS, value)?,
            Input::WorkAssignment => position_in(WorkAssignment::WORDS, value)?,
            Input::KernelLanguage => position_in(&["Source", "Assembly"], value)?,
            Input::GlobalReadPerMfma => hundredths(value)?,
            Input::CustomKernelName => value.is_truthy().into(),
            _ => small_number(value)?,
        };
        Some(Self::Number(input, number))
    }

    /// The input whose whole value this is.
    pub(crate) fn input(&self) -> Option<Input> {
        match *self {
            Self::Number(input, _) | Self::List(input, _) => Some(input),
            Self::IsAuto(..) | Self::Unread | Self::Uncovered => None,
        }
    }
}

/// Real values are far within these bounds, which keep the rules' products from overflowing.
fn small_number(value: &Value) -> Option<i32> {
    let number = i32::try_from(value.python_int()?).ok()?;
    if (-4096..=1 << 20).contains(&number) { Some(number) } else { None }
}

fn position_in(words: &[&str], value: &Value) -> Option<i32> {
    let word = value.as_str()?;
    words.iter().position(|known| *known == word)?.try_into().ok()
}

/// Upstream takes only whole hundredths.
fn hundredths(value: &Value) -> Option<i32> {
    match value {
        Value::Float(number) => Some((number * 100.0).round() as i32),
        whole => Some(small_number(whole)? * 100),
    }
}

impl List {
    /// Zeros give no tile, and so no verdict.
    const UNUSABLE: Self = Self { items: [0; 9], len: 9 };

    fn decode(value: &Value) -> Self {
        let Some(values) = value.as_list() else { return Self::UNUSABLE };
        let mut list = Self::default();
        for value in values {
            let Some(slot) = list.items.get_mut(list.len) else { return Self::UNUSABLE };
            let Some(number) = small_number(value) else { return Self::UNUSABLE };
            *slot = number.into();
            list.len += 1;
        }
        list
    }

    pub(super) fn as_slice(&self) -> &[i64] {
        &self.items[..self.len]
    }
}

impl Values {
    /// A parameter that a version lacks stays zero, which is "off".
    pub(crate) fn new() -> Self {
        Self {
            numbers: [0; Input::COUNT],
            matrix_instruction: List::default(),
            work_group: List::default(),
            thread_tile: List::default(),
            written: InputSet::default(),
            has_uncovered_value: false,
        }
    }

    /// For a value that the config sets.
    pub(crate) fn assign(&mut self, assignment: &Assignment) {
        self.assign_default(assignment);
        if let Some(input) = assignment.input() {
            self.written.insert(input);
        }
    }

    pub(crate) fn assign_default(&mut self, assignment: &Assignment) {
        match *assignment {
            Assignment::Number(input, number) => self.numbers[input as usize] = number,
            Assignment::List(Input::MatrixInstruction, list) => self.matrix_instruction = list,
            Assignment::List(Input::WorkGroup, list) => self.work_group = list,
            Assignment::List(_, list) => self.thread_tile = list,
            Assignment::IsAuto(input, is_auto) => {
                self.numbers[input as usize] = if is_auto { -1 } else { 0 };
            }
            Assignment::Unread => {}
            Assignment::Uncovered => self.has_uncovered_value = true,
        }
    }
}
