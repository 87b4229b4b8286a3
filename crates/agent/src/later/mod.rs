//! Plans that are checked and asked about now, and run later.

mod sentence;

use jiff::{SignedDuration, ZonedDateTime};
use jipsa_gate::Question;
use jipsa_hub::Arguments;
use jipsa_language::{Recurrence, moment, say};
use jipsa_messages::{Lang, Message, Problem, problem};
use jipsa_store::Due;
use serde::{Deserialize, Serialize};

use crate::plan::{Plan, Routine};

/// This is a stored format: a field may be added, with a default, and any other change needs a
/// migration in `store`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scheduled {
    pub routine: Routine,
    pub agreed: Vec<Agreement>,
}

/// A question that the user has said yes to in advance.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Agreement {
    tool: String,
    fingerprint: Option<String>,
    calls: Vec<Arguments>,
    reasons: Vec<Message>,
}

/// When a plan is to run.
pub(crate) struct Timing {
    first: ZonedDateTime,
    is_delay: bool,
    pub(crate) repeat: Option<Recurrence>,
}

impl Agreement {
    pub(crate) fn new(question: &Question) -> Self {
        let Question { tool, fingerprint, calls, reasons, .. } = question.clone();
        Self { tool, fingerprint, calls, reasons }
    }

    /// It holds for the same calls of the same tool, unless there is a new reason to ask.
    pub(crate) fn covers(&self, question: &Question) -> bool {
        self.tool == question.tool
            && self.fingerprint == question.fingerprint
            && self.calls == question.calls
            && question.reasons.iter().all(|reason| self.reasons.contains(reason))
    }
}

impl Timing {
    /// `None` for a plan that runs at once.
    pub(crate) fn of(plan: &Plan, now: &ZonedDateTime) -> Result<Option<Self>, Problem> {
        if plan.steps.is_empty() || !plan.is_for_later() {
            return Ok(None);
        }
        let start = plan.at.as_deref().map_or_else(|| Ok(now.clone()), |at| moment(at, now))?;
        let start = start.with_time_zone(now.time_zone().clone());
        let repeat = plan.repeat.as_deref().map(str::parse::<Recurrence>).transpose()?;
        let first = match &repeat {
            Some(repeat) => {
                let just_before = &start - SignedDuration::from_secs(1);
                repeat.next(start.datetime(), now.max(&just_before))
            }
            None => Some(start).filter(|start| start > now),
        };
        let first = first.ok_or(problem!(Invalid: "schedule_past"))?;
        let is_delay = plan.at.as_ref().is_some_and(|at| at.parse::<jiff::Span>().is_ok());
        Ok(Some(Self { first, is_delay, repeat }))
    }

    pub(crate) fn due(&self) -> Due {
        if self.is_delay && self.repeat.is_none() {
            Due::Exact(self.first.timestamp())
        } else {
            Due::Local(self.first.clone())
        }
    }

    pub(crate) fn in_words(&self, now: &ZonedDateTime, lang: Lang) -> String {
        match &self.repeat {
            Some(repeat) => repeat.in_words(self.first.datetime(), lang),
            None => say::moment(&self.first, now, lang),
        }
    }
}
