//! The protocol's clock: main time, and then overtime periods with a number of moves in each.

use std::time::Duration;

use crate::game::{Side, move_budget};

/// Some time, and the moves that must be made in it; 0 stands for the rest of the main time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    /// The time.
    pub time: Duration,
    /// The moves.
    pub moves: u32,
}

impl Period {
    fn budget(self, empty_cells: usize) -> Duration {
        // A budget is spread over a third of the empty cells, so this spreads it over the period's moves.
        let cells = match self.moves {
            0 => empty_cells,
            moves => empty_cells.min((moves as usize).saturating_mul(3)),
        };
        move_budget(self.time, Duration::ZERO, cells)
    }
}

/// What the controller has said about time. The controller alone decides when a flag has fallen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The main time and the overtime, once they have been set.
    settings: Option<(Duration, Period)>,
    left: [Option<Period>; 2],
}

impl Clock {
    /// Full clocks, for `time_settings`.
    pub fn new(main: Duration, overtime: Period) -> Self {
        let full = Period {
            time: main,
            moves: 0,
        };
        // Overtime with no moves to make in it is the protocol's way to say that there is no limit.
        let is_unlimited = overtime.moves == 0 && (main.is_zero() || !overtime.time.is_zero());
        Self {
            settings: Some((main, overtime)),
            left: [Some(full).filter(|_| !is_unlimited); 2],
        }
    }

    /// Fills the clocks for a new game.
    pub fn reset(&mut self) {
        *self = self
            .settings
            .map_or_else(Self::default, |(main, overtime)| Self::new(main, overtime));
    }

    /// Takes the controller's word for what `side` has left, unless it has set no limit.
    pub fn set_left(&mut self, side: Side, left: Period) {
        let known = &mut self.left[side.index()];
        if known.is_some() || self.settings.is_none() {
            *known = Some(left);
        }
    }

    /// The time that `side` should spend on its move, if there is a limit.
    pub fn budget(&self, side: Side, empty_cells: usize) -> Option<Duration> {
        let left = self.left[side.index()]?;
        let overtime = self.overtime().filter(|_| left.moves == 0);
        let at_least = overtime.map(|overtime| overtime.budget(empty_cells));
        Some(left.budget(empty_cells).max(at_least.unwrap_or_default()))
    }

    /// Charges `side` for a move, since not every controller sends `time_left`.
    pub fn charge(&mut self, side: Side, mut spent: Duration) {
        let overtime = self.overtime();
        let Some(left) = &mut self.left[side.index()] else {
            return;
        };
        if let Some(overtime) = overtime.filter(|_| left.moves == 0 && spent >= left.time) {
            spent -= left.time;
            *left = overtime;
        }
        *left = match overtime {
            Some(overtime) if left.moves == 1 => overtime,
            _ => Period {
                time: left.time.saturating_sub(spent),
                moves: left.moves.saturating_sub(1),
            },
        };
    }

    fn overtime(&self) -> Option<Period> {
        let (_, overtime) = self.settings?;
        (overtime.moves > 0 && !overtime.time.is_zero()).then_some(overtime)
    }
}
