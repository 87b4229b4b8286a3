//! A turn whose plan is for later.

use jipsa_gate::Exposure;
use jipsa_language::Timing;
use jipsa_messages::{Problem, clip, message, problem};
use jipsa_store::{Due, NewReminder, ReminderKind};

use super::Turn;
use crate::context::Context;
use crate::later::Scheduled;
use crate::plan::{Plan, Source, Step, Then};
use crate::record::Record;
use crate::routine::Routine;
use crate::stop::Stop;
use crate::validate::Checked;

const LONGEST_QUOTE: usize = 200;

impl Turn<'_> {
    /// Puts the plan's questions to the user, and stores it with the answers.
    pub(super) async fn put_off(&mut self, checked: &Checked, timing: &Timing) -> Result<(), Stop> {
        let Context { input, world, .. } = self.context;
        let (routine, when) =
            (self.standing_alone(checked, timing)?, timing.in_words(&input.now, input.lang));
        let note = message!("why_scheduled", when = when);
        let agreed = self.executor.agree(checked, self.record.source, &note).await?;
        // A local read raises no question, and outside text must not fill the agenda unasked.
        if checked.exposure() == Exposure::Exposed && agreed.is_empty() {
            return Err(problem!(Refused: "schedule_exposed").into());
        }
        let reminder = NewReminder {
            kind: ReminderKind::Plan,
            text: self.record.sentence.clone(),
            due: Due::new(timing.first.clone(), timing.is_exact),
            repeat: timing.repeat.as_ref().map(ToString::to_string),
            lang: input.lang,
            set_at: input.now.timestamp(),
        };
        let said = message!("scheduled", command = self.command()?, when = when).render(input.lang);
        for part in world.schedule(&reminder, &Scheduled { routine, agreed }, said)? {
            self.record.say(part);
        }
        self.reply.add_aside(checked.plan().say.trim(), &mut self.record);
        // With its steps on record, "do that again" would run them now.
        self.record.plan = Plan { steps: Vec::new(), then: Then::Done, ..checked.plan().clone() };
        Ok(())
    }

    pub(super) async fn run_scheduled(&mut self, routine: Routine) -> Result<(), Stop> {
        if routine.planned_at.is_some() {
            self.run_saved(routine, &[]).await
        } else {
            self.run_routine(routine).await
        }
    }

    /// The saved routine that a sentence names beside a time, set for that time.
    pub(super) fn routine_for_later(&self) -> Result<Option<Routine>, Problem> {
        if self.store.routine_names()?.is_empty() {
            return Ok(None);
        }
        for cut in self.rules.cuts(&self.record.sentence, &self.context.input.now)? {
            if let Some(mut routine) = Routine::called(self.store, &cut.command)? {
                routine.renew(self.rules, &self.context.input.now)?;
                let (sentence, plan) = (self.record.sentence.clone(), cut.put_off(routine.plan)?);
                return Ok(Some(Routine { sentence, plan, ..routine }));
            }
        }
        Ok(None)
    }

    /// Takes a planner's `at` away where it only echoes the time that was asked about.
    pub(super) fn unless_asked_about(&self, checked: Checked) -> Result<Checked, Problem> {
        let is_once = checked.timing().is_some_and(|timing| timing.repeat.is_none());
        let is_echo = is_once
            && checked.steps().all(|(_, tool)| tool.claims_read_only())
            && self.rules.asks_about_time(&self.record.sentence)?;
        Ok(if is_echo { checked.at_once() } else { checked })
    }

    /// The user's words for what is to be done, without the time where that is easy to part off.
    fn command(&self) -> Result<String, Problem> {
        let sentence = &self.record.sentence;
        Ok(match &self.rules.cuts(sentence, &self.context.input.now)?[..] {
            [only] if self.record.source != Source::Model => only.command.clone(),
            _ => clip(sentence, LONGEST_QUOTE),
        })
    }

    /// The plan as one that needs nothing of this conversation.
    fn standing_alone(&self, checked: &Checked, timing: &Timing) -> Result<Routine, Problem> {
        let plan = Plan { at: None, repeat: None, say: String::new(), ..checked.plan().clone() };
        let is_own = |id: &str| plan.steps.iter().any(|step| step.id == id);
        let is_bound = plan.steps.iter().any(Step::reads_attachments)
            || self.record.ran.iter().any(|ran| !is_own(&ran.step.id) && plan.uses(&ran.step.id));
        // Only the dates of one that repeats move on.
        let planned_at = self.record.planned_at.filter(|_| timing.repeat.is_some());
        let exposed = checked.exposure().into();
        let record = Record { plan, planned_at, exposed, ..self.record.clone() };
        let routine = Routine::repeating(&record).ok().filter(|_| !is_bound);
        routine.ok_or(problem!(Invalid: "schedule_needs_context"))
    }
}
