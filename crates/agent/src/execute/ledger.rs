//! What a turn has done so far, across all of its plans, and the limits on that.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jipsa_hub::Arguments;
use jipsa_messages::{Problem, problem};

use crate::bulk::Allowance;
use crate::output::Output;

pub(super) const MOST_CALLS: usize = 200;
const LONGEST_TURN: Duration = Duration::from_secs(10 * 60);

pub(crate) struct Ledger {
    calls: usize,
    /// What results were about, by their text.
    pub(crate) opened: parking_lot::Mutex<Vec<(String, jipsa_toolbox::Thing)>>,
    pub(super) allowance: Allowance,
    /// Calls that spent credits.
    pub(super) spent: usize,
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
    /// Whether its result was for the user, and not for a later step.
    pub(super) is_final: bool,
}

impl Default for Ledger {
    fn default() -> Self {
        let deadline = Instant::now() + LONGEST_TURN;
        Self {
            calls: 0,
            opened: Default::default(),
            allowance: Allowance::default(),
            spent: 0,
            deadline,
            settled: Vec::new(),
            made: Mutex::default(),
        }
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
            return Err(out_of_time());
        }
        Ok(())
    }

    /// Bounds work that has no time limit of its own, such as an answer that keeps trickling in.
    pub(crate) async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        tokio::time::timeout_at(self.deadline.into(), work).await.map_err(|_| out_of_time())?
    }

    /// What each finished action said.
    pub(crate) fn deeds(&self) -> Vec<String> {
        let made = self.made();
        let calls = self.settled.iter().chain(&*made).filter(|call| call.is_final);
        calls.flat_map(|call| &call.outcome).map(|output| output.text.trim().to_owned()).collect()
    }

    /// The built-in actions that went well, each as its tool, its arguments and what it gave.
    pub(crate) fn actions(&self) -> Vec<(String, Arguments, Output)> {
        let action = |call: &Call| {
            let output = call.outcome.as_ref().ok()?;
            let is_built_in = output.origin.authors.iter().all(|author| author.server.is_none());
            is_built_in.then(|| (call.tool.clone(), call.arguments.clone(), output.clone()))
        };
        self.settled.iter().chain(&*self.made()).filter_map(action).collect()
    }

    /// Notes that the actions which gave `output` have failed after all.
    pub(crate) fn retract(&mut self, output: &Output, problem: &Problem) {
        let made = self.made.get_mut().unwrap_or_else(PoisonError::into_inner);
        for call in self.settled.iter_mut().chain(made) {
            if call.outcome.as_ref().is_ok_and(|own| own == output) {
                call.outcome = Err(problem.clone());
            }
        }
    }

    pub(super) fn note(&self, call: Call) {
        self.made().push(call);
    }

    /// One plan may well do a thing twice, so its calls count only against the next.
    pub(crate) fn begin_plan(&mut self) {
        let made = std::mem::take(&mut *self.made());
        self.settled.extend(made);
    }

    /// How this very call ended in an earlier plan.
    pub(crate) fn earlier(
        &self,
        tool: &str,
        arguments: &Arguments,
    ) -> Option<&Result<Output, Problem>> {
        let same = |call: &Call| call.tool == tool && call.arguments == *arguments;
        let at = self.settled.iter().rposition(same)?;
        let outcome = &self.settled[at].outcome;
        // A tool that said no may say yes once an action has removed the cause. Any other failure,
        // such as a time-out, may have taken effect.
        let was_refused = outcome.as_ref().is_err_and(|problem| problem.code() == "tool_failed");
        let made = self.made();
        let has_acted = self.settled[at..].iter().chain(&*made).any(|call| call.outcome.is_ok());
        (!(was_refused && has_acted)).then_some(outcome)
    }

    fn made(&self) -> MutexGuard<'_, Vec<Call>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn out_of_time() -> Problem {
    problem!("limit_time", minutes = LONGEST_TURN.as_secs() / 60)
}
