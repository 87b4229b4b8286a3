//! What a turn has done so far, across all of its plans, and the limits on that.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jipsa_hub::Arguments;
use jipsa_messages::{Problem, problem};

use crate::output::Output;

const MOST_CALLS: usize = 200;
const LONGEST_TURN: Duration = Duration::from_secs(10 * 60);

pub(crate) struct Ledger {
    pub(super) calls: usize,
    /// Calls that spent credits unasked. `None` once the user has agreed to more.
    pub(super) spent: Option<usize>,
    /// Pushed back by the time that the user takes to answer.
    pub(super) deadline: Instant,
    /// The actions of earlier plans, which are never run again.
    settled: Vec<Call>,
    /// The actions of the plan that is running, and every call that failed.
    made: Mutex<Vec<Call>>,
}

pub(super) struct Call {
    pub(super) tool: String,
    pub(super) arguments: Arguments,
    pub(super) outcome: Result<Output, Problem>,
}

impl Default for Ledger {
    fn default() -> Self {
        let deadline = Instant::now() + LONGEST_TURN;
        Self { calls: 0, spent: Some(0), deadline, settled: Vec::new(), made: Mutex::default() }
    }
}

impl Ledger {
    /// Counts calls that are about to be made.
    pub(super) fn admit(&mut self, calls: usize) -> Result<(), Problem> {
        self.calls += calls;
        if self.calls > MOST_CALLS {
            return Err(problem!("limit_calls", count = MOST_CALLS));
        }
        self.check_time()
    }

    pub(super) fn check_time(&self) -> Result<(), Problem> {
        if Instant::now() > self.deadline {
            return Err(problem!("limit_time", minutes = LONGEST_TURN.as_secs() / 60));
        }
        Ok(())
    }

    pub(super) fn note(&self, call: Call) {
        self.made().push(call);
    }

    /// One plan may well do a thing twice, so its calls count only against the next.
    pub(super) fn begin_plan(&mut self) {
        let made = std::mem::take(&mut *self.made());
        self.settled.extend(made);
    }

    /// How this very call ended in an earlier plan.
    pub(super) fn earlier(
        &self,
        tool: &str,
        arguments: &Arguments,
    ) -> Option<&Result<Output, Problem>> {
        let same = |call: &&Call| call.tool == tool && call.arguments == *arguments;
        self.settled.iter().find(same).map(|call| &call.outcome)
    }

    fn made(&self) -> MutexGuard<'_, Vec<Call>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
