//! Telling of what has rung: to the system, and to whoever listens.

use std::collections::VecDeque;
use std::sync::Arc;

use jiff::ZonedDateTime;
use jipsa_agent::PastTurn;
use jipsa_language::{iso, say};
use jipsa_messages::{Problem, clip, message};
use jipsa_platform::notification::{Notification, Snooze};
use jipsa_store::{Outcome, ReminderKind, Ring, Run, Store};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::changes::Changes;
use super::{SNOOZE_MINUTES, snooze};

/// More at once, as after a holiday, are only counted.
const MOST_NOTIFICATIONS: usize = 5;
const LONGEST_DETAIL: usize = 600;

/// What happens outside any turn.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "type", rename = "reminder")]
#[schemars(rename = "Notice")]
pub struct Notice {
    pub id: i64,
    pub kind: ReminderKind,
    /// As it was set. It may be empty.
    pub text: String,
    /// ISO 8601, with its offset.
    pub due: String,
    /// Whether it was missed. A scheduled command that was missed is not run.
    pub late: bool,
    /// A line that says what has happened.
    pub title: String,
    /// Its text, and below that a scheduled command's reply.
    pub detail: String,
    /// Whether it calls for a sound, which a command that went well does not.
    pub rings: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Run>,
}

/// One listener's place among the rings.
pub struct Rings {
    store: Arc<Store>,
    last: i64,
    unread: VecDeque<Notice>,
    changed: watch::Receiver<()>,
    stopped: CancellationToken,
    is_over: bool,
    /// The scheduler counts its listeners by this.
    _changes: Arc<Changes>,
}

impl Rings {
    pub(super) fn new(
        store: Arc<Store>,
        _changes: Arc<Changes>,
        stopped: CancellationToken,
    ) -> Result<Self, Problem> {
        let mut changed = _changes.subscribe();
        changed.mark_changed();
        let (last, unread) = (store.last_ring()?, VecDeque::new());
        Ok(Self { store, last, unread, changed, stopped, is_over: false, _changes })
    }

    /// `None` once the scheduler has stopped, and all that it rang has been read.
    pub async fn next(&mut self) -> Option<Notice> {
        while self.unread.is_empty() && !self.is_over {
            self.is_over = self.stopped.run_until_cancelled(self.changed.changed()).await.is_none();
            let (store, last) = (self.store.clone(), self.last);
            let hear = move || {
                let rings = store.hear_rings(last).unwrap_or_else(|problem| {
                    tracing::debug!(%problem, "no ring could be heard");
                    Vec::new()
                });
                Vec::from_iter(
                    rings.iter().map(|(number, ring)| (*number, Notice::of(&store, ring))),
                )
            };
            for (number, notice) in tokio::task::spawn_blocking(hear).await.ok()? {
                self.last = self.last.max(number);
                self.unread.push_back(notice);
            }
        }
        self.unread.pop_front()
    }
}

impl Notice {
    fn of(store: &Store, ring: &Ring) -> Self {
        let Ring { id, kind, text, due, lang, late, run } = ring.clone();
        let now = ZonedDateTime::now();
        let due = due.to_zoned_datetime(now.time_zone().clone());
        let when = say::moment(&due, &now, lang);
        let outcome = run.as_ref().map(|run| run.outcome);
        let mut title = match (kind, outcome) {
            (_, Some(Outcome::Done)) => message!("ring_done"),
            (_, Some(Outcome::Failed)) => message!("ring_failed"),
            (_, Some(Outcome::Waiting)) => message!("ring_waiting"),
            (ReminderKind::Plan, None) => message!("ring_not_run", when = when),
            (ReminderKind::Timer, None) => message!("ring_timer"),
            (ReminderKind::Alarm, None) => message!("ring_alarm"),
            (ReminderKind::Reminder, None) => message!("ring_reminder"),
        };
        if late && kind != ReminderKind::Plan {
            title = message!("ring_late", what = title.render(lang), when = when);
        }
        // Read from its conversation, so that it is erased with that.
        let reply = run.as_ref().and_then(|Run { outcome, conversation, turn }| match outcome {
            Outcome::Waiting => {
                Some(message!("ring_waiting_where", conversation = conversation).render(lang))
            }
            _ => Some(PastTurn::up_to(store, conversation, (*turn)?, 1, lang).ok()?.pop()?.reply),
        });
        let detail = clip(format!("{text}\n{}", reply.unwrap_or_default()).trim(), LONGEST_DETAIL);
        let due = iso(&due);
        let (title, rings) = (title.render(lang), outcome != Some(Outcome::Done));
        Self { id, kind, text, due, late, title, detail, rings, run }
    }
}

/// Shows rings as the system's notifications.
pub(super) fn notify(store: &Arc<Store>, rings: &[Ring]) {
    let (counted, shown) = rings.split_at(rings.len().saturating_sub(MOST_NOTIFICATIONS));
    let others = counted.first().map(|ring| {
        let title = message!("ring_many", count = counted.len()).render(ring.lang);
        Notification { title, body: String::new(), rings: false, snooze: None }
    });
    for notification in shown.iter().map(|ring| notification(store, ring)).chain(others) {
        if let Err(cause) = notification.show() {
            tracing::debug!(%cause, "no notification was shown");
        }
    }
}

fn notification(store: &Arc<Store>, ring: &Ring) -> Notification {
    let Notice { id, kind, title, detail, rings, .. } = Notice::of(store, ring);
    let store = store.clone();
    let snooze = (kind != ReminderKind::Plan).then(|| Snooze {
        label: message!("ring_snooze", minutes = SNOOZE_MINUTES).render(ring.lang),
        dismiss_label: message!("ring_dismiss").render(ring.lang),
        minutes: SNOOZE_MINUTES,
        on_click: Box::new(move || {
            if let Err(problem) = snooze(&store, id) {
                tracing::warn!(%problem, "a reminder was not snoozed");
            }
        }),
    });
    Notification { title, body: detail, rings, snooze }
}
