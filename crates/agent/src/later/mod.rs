//! Plans that are checked and asked about now, and run later.

mod sentence;

use jipsa_gate::Question;
use jipsa_hub::Arguments;
use jipsa_language::Timing;
use jipsa_messages::{Message, Problem};
use serde::{Deserialize, Serialize};

use crate::order::Input;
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

/// When a plan is to run, if not at once.
pub(crate) fn timing(plan: &Plan, input: &Input) -> Result<Option<Timing>, Problem> {
    if plan.steps.is_empty() || !plan.is_for_later() {
        return Ok(None);
    }
    let at = plan.at.as_deref().unwrap_or("PT0S");
    Timing::read(at, plan.repeat.as_deref(), &input.now, input.lang).map(Some)
}
