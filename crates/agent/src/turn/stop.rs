use jipsa_messages::Problem;

use crate::scope::Unresolved;

/// Why a turn ends before its plan does.
pub(crate) enum Stop {
    /// What was looked for isn't there, which is no failure.
    NotFound,
    /// A step failed, and another plan might do better.
    Step(Problem),
    Error(Problem),
}

impl Stop {
    /// Whether the user, or their settings, decided on a failure. Nothing should get around it.
    pub(crate) fn is_final(failure: &Problem) -> bool {
        ["declined", "denied", "changed_since_asked", "hook_refused", "launch_burst"]
            .contains(&failure.code())
    }

    pub(crate) fn code(&self) -> &str {
        match self {
            Self::NotFound => "not_found",
            Self::Step(problem) | Self::Error(problem) => problem.code(),
        }
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Error(problem)
    }
}

impl From<Unresolved> for Stop {
    fn from(unresolved: Unresolved) -> Self {
        match unresolved {
            Unresolved::NotFound => Self::NotFound,
            Unresolved::Failed(problem) => Self::Step(problem),
        }
    }
}
