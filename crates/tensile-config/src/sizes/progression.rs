//! One item of a `Range`: a sequence of numbers, counted and indexed by arithmetic.

/// With a step of at least 1, any 64-bit start is past any 64-bit end after this many turns.
const MOST_TURNS: u128 = 1 << 65;

/// An item as it is written: `start`, then each value `step` above the last, where the step itself
/// rises by `grow`, as far as `end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) start: i64,
    pub(crate) step: i64,
    pub(crate) grow: i64,
    pub(crate) end: i64,
}

/// The values within some [`Bounds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progression {
    start: i64,
    step: i64,
    grow: i64,
    len: u128,
    /// It starts above its end. Upstream still uses the start, but carries on every turn.
    is_backward: bool,
}

impl Bounds {
    pub(crate) fn only(value: i64) -> Self {
        Self { start: value, step: 1, grow: 0, end: value }
    }

    /// A turn at which the values are at their highest, or past any end if they have no highest.
    fn last_rising_turn(self) -> u128 {
        if self.grow < 0 {
            let rising_steps = (self.step.max(0) / self.grow).unsigned_abs();
            return u128::from(rising_steps) + 1;
        }
        if self.grow == 0 && self.step <= 0 {
            return 0;
        }
        MOST_TURNS
    }
}

impl Progression {
    pub(crate) fn only(value: i64) -> Self {
        Self { start: value, step: 1, grow: 0, len: 1, is_backward: false }
    }

    /// `None` if the values never pass the end, on which upstream hangs.
    pub(crate) fn new(bounds: Bounds) -> Option<Self> {
        let Bounds { start, step, grow, end } = bounds;
        let mut progression = Self { start, step, grow, len: 1, is_backward: start > end };
        let mut past = if progression.is_backward { 1 } else { bounds.last_rising_turn() };
        if !progression.is_past(end, past) {
            return None;
        }
        // The values cross the end only once before that turn, so the crossing can be bisected.
        let mut within = 0;
        while past - within > 1 {
            let middle = within.midpoint(past);
            if progression.is_past(end, middle) {
                past = middle;
            } else {
                within = middle;
            }
        }
        progression.len = past;
        Some(progression)
    }

    pub(super) fn len(self) -> u128 {
        self.len
    }

    pub(crate) fn is_backward(self) -> bool {
        self.is_backward
    }

    /// The value at a position below the length. One that sinks past 64 bits stays at their least.
    pub(super) fn value(self, position: u128) -> i64 {
        let Some(value) = self.after(position) else { return i64::MIN };
        value.try_into().unwrap_or(i64::MIN)
    }

    fn is_past(self, end: i64, turns: u128) -> bool {
        self.after(turns).is_none_or(|value| value > end.into())
    }

    /// `None` where the arithmetic overflows, which is far past any end.
    fn after(self, turns: u128) -> Option<i128> {
        let turns = turns as i128;
        let mut distance = turns.checked_mul(self.step.into())?;
        if self.grow != 0 {
            // The steps have grown 0, 1, 2 and so on times.
            let growths = turns.checked_mul(turns - 1)? / 2;
            distance = distance.checked_add(growths.checked_mul(self.grow.into())?)?;
        }
        distance.checked_add(self.start.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asserts the values of `[start, step, grow, end]`. `None` if they never end.
    #[track_caller]
    fn check([start, step, grow, end]: [i64; 4], expected: Option<&[i64]>) {
        let values = Progression::new(Bounds { start, step, grow, end })
            .map(|values| (0..values.len()).map(|at| values.value(at)).collect::<Vec<_>>());
        assert_eq!(values.as_deref(), expected);
    }

    #[test]
    fn a_shrinking_step_ends_only_if_it_passes_the_end_first() {
        check([0, 3, -1, 5], Some(&[0, 3, 5]));
        check([0, 3, -2, 3], Some(&[0, 3]));
        check([0, 3, -1, 6], None);
    }

    #[test]
    fn a_growing_step_may_start_at_zero_or_below() {
        check([4, 0, 2, 9], Some(&[4, 4, 6]));
        check([4, -1, 2, 5], Some(&[4, 3, 4]));
        check([4, -1, 0, 5], None);
    }

    #[test]
    fn a_start_above_the_end_is_used_once_unless_the_step_leads_back() {
        check([9, 1, 0, 4], Some(&[9]));
        check([9, -5, 0, 4], None);
    }

    #[test]
    fn the_widest_range_is_counted_without_overflow() {
        let bounds = Bounds { start: i64::MIN, step: 1, grow: 0, end: i64::MAX };
        assert_eq!(Progression::new(bounds).unwrap().len(), 1 << 64);
    }
}
