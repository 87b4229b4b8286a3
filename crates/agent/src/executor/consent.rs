//! Asking the user about a step, when it runs or ahead of time.

use std::sync::atomic::{AtomicU64, Ordering};

use jipsa_gate::{Answer, Question, Request};
use jipsa_messages::{Message, Problem};

use super::Executor;
use crate::context::Context;
use crate::event::Event;
use crate::later::Agreement;
use crate::plan::{COMPOSE, PICK, Source, Step};
use crate::reference::Template;
use crate::validate::Checked;

impl Executor<'_> {
    /// Clears a plan's steps without running them, and adds `note` to each question. Nobody can
    /// agree to arguments that aren't known yet, so a step with references is left for its time.
    pub(crate) async fn agree(
        &self,
        checked: &Checked,
        source: Source,
        note: &Message,
    ) -> Result<Vec<Agreement>, Problem> {
        let is_step = |id: &str| checked.steps().any(|(step, _)| step.id == id);
        let is_literal = |text: &str| Template::parse(text, &is_step).references().is_empty();
        let mut agreed = Vec::new();
        for (step, tool) in checked.steps() {
            let is_known = step.each.is_none() && step.strings().iter().all(|it| is_literal(it.1));
            if !is_known || matches!(step.tool.as_str(), PICK | COMPOSE) {
                continue;
            }
            let request = Request::new(&tool.name, vec![step.args.clone()], checked.exposure());
            let ask = |mut question: Question| {
                // A no ends the turn, and nothing is stored.
                agreed.push(Agreement::new(&question));
                question.reasons.push(note.clone());
                ask(step, question, self.context)
            };
            self.context.gate.clear(request, self.context.caller(source), ask).await?;
        }
        Ok(agreed)
    }
}

pub(super) async fn ask(step: &Step, question: Question, context: &Context<'_>) -> Answer {
    static ASKED: AtomicU64 = AtomicU64::new(1);
    if context.listener.agreements().iter().any(|agreed| agreed.covers(&question)) {
        return Answer::Once;
    }
    let id = format!("{:x}-{}", context.id.0, ASKED.fetch_add(1, Ordering::Relaxed));
    let (step, why) = (step.id.clone(), question.why(context.input.lang));
    let Question { tool, calls, exposed, lasting, .. } = question;
    let answers = [Some(Answer::Once), lasting, Some(Answer::No)].into_iter().flatten().collect();
    let confirm = Event::Confirm { id, step, tool, calls, why, exposed, answers };
    context.listener.event(&confirm);
    context.listener.answer(&confirm).await
}
