use std::time::{Duration, Instant};

use anyhow::Result;

/// How long each of several runs took, shortest first.
pub(super) struct Times(Vec<Duration>);

impl Times {
    /// Times `work` on each input. Dropping what it returns is no part of the time.
    pub(super) fn of<I, T>(
        inputs: impl IntoIterator<Item = I>,
        mut work: impl FnMut(I) -> Result<T>,
    ) -> Result<Self> {
        let time = |input| {
            let started = Instant::now();
            work(input).map(|_kept| started.elapsed())
        };
        inputs.into_iter().map(time).collect()
    }

    pub(super) fn median(&self) -> Duration {
        self.percentile(50)
    }

    pub(super) fn p95(&self) -> Duration {
        self.percentile(95)
    }

    pub(super) fn percentile(&self, percent: usize) -> Duration {
        self.0[(self.0.len() * percent / 100).min(self.0.len() - 1)]
    }
}

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort();
        Self(times)
    }
}
