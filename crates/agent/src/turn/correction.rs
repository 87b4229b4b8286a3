//! Taking back "Opened" when what was opened fails a moment later.

use jipsa_messages::Problem;

use super::{Stop, Turn};
use crate::event::Event;
use crate::output::Output;
use crate::plan::Then;
use crate::record::Outcome;

impl Turn<'_> {
    /// Runs the turn, and then waits until all that it opened has shown or failed. The reply is sent
    /// ahead, so that a start that goes well is not felt to be slower.
    pub(super) async fn run_and_confirm(&mut self) -> Result<String, Stop> {
        let mut outcome = self.run().await;
        let (world, actions) = (self.agent.world, self.ledger.actions());
        let doubts = actions.iter().filter_map(|action @ (_, _, output)| {
            let opened = self.ledger.opened.lock();
            Some((action, world.confirm(&opened.iter().find(|it| it.0 == output.text)?.1)?))
        });
        let doubts: Vec<_> = doubts.collect();
        if let Ok(reply) = &outcome
            && !doubts.is_empty()
            && !self.is_doubtful
            && self.record.plan.then != Then::Answer
        {
            self.listener.event(&Event::Text { delta: format!("{reply}\n") });
        }
        for ((tool, arguments, output), verdict) in doubts {
            let Err(problem) = verdict.await else { continue };
            self.agent.gate.correct(tool, arguments, &problem);
            self.retract(output, &problem);
            match outcome {
                Ok(_) => outcome = Err(problem.into()),
                Err(_) => self.notices.push(problem),
            }
        }
        outcome
    }

    fn retract(&mut self, output: &Output, problem: &Problem) {
        self.ledger.retract(output, problem);
        for ran in self.record.ran.iter_mut().filter(|ran| ran.output() == Some(output)) {
            ran.outcome = Outcome::Failed(problem.code().to_owned());
        }
    }
}
