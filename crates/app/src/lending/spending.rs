//! The paid calls that other agents have made since the user last agreed to one.
//!
//! They are counted in a file, as each may come from a new process, and before they are made, as
//! many may come at once. The log would not do: free calls push its entries out.

use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use jipsa_gate::FREE_SPENDING;
use jipsa_messages::{Kind, Problem};
use jipsa_store::{Home, file};

/// A call older than this no longer counts.
const PERIOD: SignedDuration = SignedDuration::from_hours(24);
/// After these failures, nothing has gone to a provider.
const UNSENT: [Kind; 3] = [Kind::Refused, Kind::Invalid, Kind::NeedsModel];

/// One call's place in the count. Dropped before the call is made, it gives that place up.
pub(super) struct Spending {
    file: PathBuf,
    /// When it was counted, which it is only while there is room.
    counted: Option<Timestamp>,
    spent: usize,
    is_made: bool,
}

impl Spending {
    /// A call that `has_answer` is asked about even if there is room by now, so that a no holds.
    pub(super) fn begin(home: &Home, has_answer: bool) -> Self {
        let file = home.data("spent.json");
        let mut spending = Self { file, counted: None, spent: FREE_SPENDING, is_made: false };
        let now = Timestamp::now();
        let take_place = |calls: &mut Vec<Timestamp>| {
            let spent = calls.len();
            (spent < FREE_SPENDING && !has_answer).then(|| calls.push(now)).map(|()| spent)
        };
        // What can't be counted is asked about.
        if let Some(spent) = spending.change(take_place).flatten() {
            (spending.counted, spending.spent) = (Some(now), spent);
        }
        spending
    }

    /// How many calls came before it, up to the number at which the user is asked.
    pub(super) fn spent(&self) -> usize {
        self.spent
    }

    /// The call is being made. If the user has agreed to it, the count starts again.
    pub(super) fn proceed(&mut self, was_asked: bool) {
        self.is_made = true;
        if was_asked {
            let now = Timestamp::now();
            self.counted = self.change(|calls| *calls = vec![now]).map(|()| now);
        }
    }

    pub(super) fn end(mut self, failure: Option<&Problem>) {
        self.is_made = failure.is_none_or(|problem| !UNSENT.contains(&problem.kind()));
    }

    fn change<T>(&self, change: impl FnOnce(&mut Vec<Timestamp>) -> T) -> Option<T> {
        let _lock = file::lock(&self.file).ok()?;
        let text = file::read_text(&self.file).ok()?.unwrap_or("[]".into());
        // A count that is garbled may have been full.
        let before = serde_json::from_str(&text).unwrap_or(vec![Timestamp::now(); FREE_SPENDING]);
        let mut calls = before.clone();
        calls.retain(|at| Timestamp::now().duration_since(*at).abs() < PERIOD);
        let outcome = change(&mut calls);
        if calls != before {
            file::write(&self.file, serde_json::json!(calls).to_string().as_bytes()).ok()?;
        }
        Some(outcome)
    }
}

impl Drop for Spending {
    fn drop(&mut self) {
        if let Some(counted) = self.counted.filter(|_| !self.is_made) {
            self.change(|calls| calls.retain(|at| *at != counted));
        }
    }
}
