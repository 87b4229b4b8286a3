use jipsa_messages::Problem;

/// Why a turn ends before its plan does.
#[derive(Debug)]
pub(crate) enum Stop {
    /// What was looked for isn't there, which is no failure.
    NotFound,
    /// A step failed, and another plan might do better.
    Step(Problem),
    /// A reference has no value. To mend it, a planner has to see the results.
    Reference(Problem),
    Error(Problem),
}

impl Stop {
    pub(crate) fn problem(&self) -> Option<&Problem> {
        match self {
            Self::NotFound => None,
            Self::Step(problem) | Self::Reference(problem) | Self::Error(problem) => Some(problem),
        }
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Error(problem)
    }
}
