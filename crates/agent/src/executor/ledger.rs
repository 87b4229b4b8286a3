//! What a turn has done so far, across all of its plans, and the limits on that.

use std::time::{Duration, Instant};

use jipsa_hub::Arguments;
use jipsa_messages::{Kind, Problem, problem};
use parking_lot::Mutex;

use crate::bulk::Allowance;
use crate::output::Output;

pub(super) const MOST_CALLS: usize = 200;
const LONGEST_TURN: Duration = Duration::from_secs(10 * 60);

pub(super) struct Ledger {
    count: usize,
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

#[derive(Clone)]
pub(super) struct Call {
    pub(super) tool: String,
    pub(super) arguments: Arguments,
    pub(super) outcome: Result<Output, Problem>,
}

impl Ledger {
    pub(super) fn new() -> Self {
        let (count, allowance, spent, settled, made) = Default::default();
        Self { count, allowance, spent, deadline: Instant::now() + LONGEST_TURN, settled, made }
    }

    /// Counts calls that are about to be made.
    pub(super) fn admit(&mut self, calls: usize) -> Result<(), Problem> {
        self.count += calls;
        if self.count > MOST_CALLS {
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

    pub(super) async fn in_time<T>(
        &self,
        work: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        tokio::time::timeout_at(self.deadline.into(), work).await.map_err(|_| out_of_time())?
    }

    pub(super) fn calls(&self) -> Vec<Call> {
        [self.settled.as_slice(), &self.made.lock()].concat()
    }

    pub(super) fn note(&self, call: Call) {
        self.made.lock().push(call);
    }

    /// One plan may well do a thing twice, so its calls count only against the next.
    pub(super) fn begin_plan(&mut self) {
        self.settled.append(self.made.get_mut());
    }

    /// How this very call ended in an earlier plan.
    pub(super) fn earlier(
        &self,
        tool: &str,
        arguments: &Arguments,
    ) -> Option<Result<Output, Problem>> {
        let same = |call: &Call| call.tool == tool && call.arguments == *arguments;
        let at = self.settled.iter().rposition(same)?;
        let outcome = &self.settled[at].outcome;
        // A tool that said no may say yes once an action has removed the cause. Any other failure,
        // such as a time-out, may have taken effect.
        let was_refused = outcome.as_ref().is_err_and(|problem| problem.kind() == Kind::Rejected);
        let made = self.made.lock();
        let has_acted = self.settled[at..].iter().chain(&*made).any(|call| call.outcome.is_ok());
        (!(was_refused && has_acted)).then(|| outcome.clone())
    }
}

fn out_of_time() -> Problem {
    problem!("limit_time", minutes = LONGEST_TURN.as_secs() / 60)
}
