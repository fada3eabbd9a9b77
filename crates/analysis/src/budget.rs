//! A work limit that counts steps instead of time, so that results are the same on every machine.
//!
//! One unit is a few nanoseconds. Callers charge approximate costs: 1 unit to inspect a line, 50
//! for a map lookup, 1,000 to select an agent's groups. A cost need not be exact, but must be
//! proportional to the real work.

use std::cell::Cell;

const DEFAULT_BUDGET_UNITS: usize = 300_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfBudgetError;

/// Result of an operation that fails if the work budget is exhausted.
pub(crate) type BudgetResult<T = ()> = Result<T, OutOfBudgetError>;

pub(crate) struct Budget {
    remaining_units: Cell<usize>,
}

impl Budget {
    pub(crate) fn new() -> Self {
        Self::with_multiplier(1)
    }

    /// Creates a budget of `multiplier` times [`DEFAULT_BUDGET_UNITS`].
    pub(crate) fn with_multiplier(multiplier: usize) -> Self {
        Self { remaining_units: Cell::new(DEFAULT_BUDGET_UNITS * multiplier) }
    }

    /// Subtracts `units` from `remaining_units`, and returns an error if the result is 0.
    #[inline]
    pub(crate) fn charge(&self, units: usize) -> BudgetResult {
        self.remaining_units.set(self.remaining_units.get().saturating_sub(units));
        self.check_remaining()
    }

    /// Returns [`OutOfBudgetError`] if `remaining_units` is 0.
    #[inline]
    pub(crate) fn check_remaining(&self) -> BudgetResult {
        if self.remaining_units.get() == 0 { Err(OutOfBudgetError) } else { Ok(()) }
    }

    /// Runs `task` with half of `remaining_units`, so that an expensive task cannot starve later
    /// ones. Units that `task` does not use remain available.
    pub(crate) fn run_with_half<T>(&self, task: impl FnOnce() -> T) -> T {
        let reserved_units = self.remaining_units.get() / 2;
        self.remaining_units.set(self.remaining_units.get() - reserved_units);
        let result = task();
        self.remaining_units.set(self.remaining_units.get() + reserved_units);
        result
    }
}
