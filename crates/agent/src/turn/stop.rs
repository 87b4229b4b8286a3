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
