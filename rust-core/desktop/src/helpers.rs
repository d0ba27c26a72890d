//! A browser runs its pages in helper processes, and answers from a stale copy while one of those is busy.

use std::collections::HashMap;
use std::time::{Duration, Instant};

/// For each helper's pid, all the time that it has spent working.
pub type BusyTimes = Vec<(u32, Duration)>;

/// The span over which work is judged. The system's counters move in steps of some milliseconds.
pub(crate) const SLICE: Duration = Duration::from_millis(40);
/// An animation leaves gaps between its frames, and a long task does not.
const BUSY_SHARE: f64 = 0.75;
/// A helper that has been busy for longer is not answering the last action.
const LONGEST_ANSWER: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Helpers {
    measured: Option<Instant>,
    /// Each one's busy time, and when it was last seen to rest.
    known: HashMap<u32, (Duration, Instant)>,
}

impl Helpers {
    /// Whether one of them has worked flat out since the last look.
    pub fn are_working(&mut self, now: Instant, measure: impl FnOnce() -> BusyTimes) -> bool {
        let span = self.measured.map_or(SLICE, |then| now - then);
        if span < SLICE {
            return false;
        }
        let (earlier, mut are_working) = (std::mem::take(&mut self.known), false);
        for (pid, busy) in measure() {
            let unrested =
                earlier.get(&pid).filter(|then| busy.saturating_sub(then.0) > span.mul_f64(BUSY_SHARE));
            are_working |= unrested.is_some_and(|then| now - then.1 < LONGEST_ANSWER);
            self.known.insert(pid, (busy, unrested.map_or(now, |then| then.1)));
        }
        self.measured = Some(now);
        are_working
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_task_counts_but_neither_an_animation_nor_an_endless_one() {
        let (mut helpers, mut now, mut busy) = (Helpers::default(), Instant::now(), Duration::ZERO);
        let mut slices_working = |slices: usize, share: f64| {
            let mut slice = || {
                (now, busy) = (now + SLICE, busy + SLICE.mul_f64(share));
                helpers.are_working(now, || vec![(7, busy), (8, Duration::ZERO)])
            };
            (0..slices).filter(|_| slice()).count()
        };
        assert_eq!([slices_working(10, 0.5), slices_working(10, 1.0), slices_working(1, 0.0)], [0, 10, 0]);
        assert_eq!([slices_working(500, 1.0), slices_working(1, 0.0), slices_working(3, 1.0)], [49, 0, 3]);
    }
}
