//! When the user is asked. `docs/safety.md` has the same rules as a table.

use std::path::PathBuf;

use jipsa_hub::{Server, Standing, Tool};
use jipsa_messages::{Message, Problem, message, problem};
use jipsa_store::{Grant, Permission, Scope};
use jipsa_toolbox::Effect;

use crate::files::{self, Write};
use crate::{Answer, Exposure, Request};

/// So many calls may spend credits before the user is asked.
pub const FREE_SPENDING: usize = 5;
const FREE_ELEMENTS: usize = 3;

/// Everything that bears on one step. Denied tools never get this far.
pub(crate) struct Case<'a> {
    pub(crate) request: &'a Request,
    pub(crate) tool: &'a Tool,
    pub(crate) server: &'a Server,
    pub(crate) standing: Standing,
    pub(crate) grants: Vec<Grant>,
    /// A built-in's own reason to ask about these arguments.
    pub(crate) caution: Option<Message>,
}

pub(crate) enum Verdict {
    Run,
    Ask { why: Vec<Message>, lasting: Option<Lasting> },
}

/// An answer that would spare the question next time, and what it saves.
pub(crate) struct Lasting {
    pub(crate) answer: Answer,
    pub(crate) grants: Vec<Grant>,
}

impl Case<'_> {
    /// No answer could make it right to store an inexact text as if it were the real one.
    pub(crate) fn refusal(&self) -> Option<Problem> {
        let inexact = &self.request.inexact;
        let loses = self.writes().any(|write| {
            inexact.is_copied || inexact.rewritten.as_ref().is_some_and(|it| write.puts_back(it))
        });
        loses.then(|| problem!(Refused: "text_inexact", tool = self.tool.name))
    }

    pub(crate) fn judge(&self) -> Verdict {
        let (liftable, scopes): (Vec<Message>, Vec<Option<Scope>>) =
            self.liftable_reasons().into_iter().unzip();
        let why: Vec<Message> = self.standing_reasons().chain(liftable).collect();
        if why.is_empty() {
            return Verdict::Run;
        }
        let (answer, scopes): (_, Vec<Scope>) = if self.request.exposure == Exposure::Exposed {
            // "Always" is not for a plan that a stranger may have written.
            let trust = !self.tool.is_built_in() && !self.is_trusted();
            (Answer::Trust, trust.then_some(Scope::Trust).into_iter().collect())
        } else {
            (Answer::Always, scopes.into_iter().flatten().collect())
        };
        let grants: Vec<_> = scopes.into_iter().map(|scope| self.grant(scope)).collect();
        Verdict::Ask { why, lasting: (!grants.is_empty()).then_some(Lasting { answer, grants }) }
    }

    /// The reasons that are asked about every time.
    fn standing_reasons(&self) -> impl Iterator<Item = Message> {
        let is_destructive = self.tool.spec.annotations.as_ref().and_then(|it| it.destructive_hint);
        // A client that can't ask for us is told by the same annotation to ask by itself.
        let destroys = is_destructive == Some(true) && self.request.client_can_ask;
        // "Always" may have been said of a new file. A standing "allow" is the user's own rule.
        let replaced = self.replaced().next().filter(|_| !self.is_set_to_allow());
        let reasons = [
            self.caution.clone(),
            replaced.map(|file| message!("why_replaces", path = file.display())),
            (self.permission() == Some(Permission::Ask)).then(|| message!("why_set_to_ask")),
            (destroys && self.is_agents()).then(|| message!("why_agent_destroys")),
        ];
        // Another server's tool may do anything.
        let effects = if self.tool.is_built_in() { self.tool.effects() } else { &[Effect::Action] };
        reasons.into_iter().chain(effects.iter().map(|effect| self.stake(*effect))).flatten()
    }

    /// When each effect is asked about, even in a clean plan.
    fn stake(&self, effect: Effect) -> Option<Message> {
        let Request { calls, chosen, spent, lent, has_read, client_can_ask, .. } = self.request;
        let overspends = (*spent..spent + calls.len()).contains(&FREE_SPENDING);
        match effect {
            Effect::PrivateRead if self.is_agents() => Some(message!("why_agent_looks")),
            // An agent's client takes this for a harmless read, though an address can carry text out.
            Effect::Visit if self.is_agents() && *has_read && *client_can_ask => {
                Some(message!("why_agent_visits"))
            }
            Effect::Action if calls.len() > FREE_ELEMENTS => {
                Some(message!("why_many", count = calls.len()))
            }
            Effect::Upload if *chosen => {
                let mut values = calls.iter().flat_map(|call| call.values());
                let file = values.find_map(|value| files::named_in(value, &[]).pop())?;
                Some(message!("why_chosen_upload", path = file.display()))
            }
            Effect::Spend if overspends && !lent => {
                Some(message!("why_spending", count = FREE_SPENDING))
            }
            Effect::Spend if overspends && self.is_agents() => {
                Some(message!("why_agent_spending", count = FREE_SPENDING, tool = self.tool.name))
            }
            Effect::Change if !self.is_set_to_allow() => Some(message!("why_change")),
            Effect::Brief if self.is_agents() => Some(message!("why_agent_briefs")),
            Effect::Brief if *chosen || !self.request.carried.is_empty() => {
                Some(message!("why_result_briefs"))
            }
            _ => None,
        }
    }

    /// The other reasons, each with the grant that would lift it in a clean plan.
    fn liftable_reasons(&self) -> Vec<(Message, Option<Scope>)> {
        if self.tool.effects() == [Effect::Read] {
            return Vec::new();
        }
        let (tool, fingerprint) = (self.tool.own_name().to_owned(), self.tool.fingerprint());
        let mut reasons = Vec::new();
        if self.request.exposure == Exposure::Exposed {
            if self.tool.is_built_in() || !self.is_trusted() {
                reasons.push((message!("why_exposed"), None));
            }
        } else {
            for source in &self.request.carried {
                let (tool, fingerprint) = (tool.clone(), fingerprint.clone());
                let flow = Scope::Flow { tool, fingerprint, source: source.clone() };
                if !self.has(&flow) {
                    reasons.push((message!("why_carried", source = source), Some(flow)));
                }
            }
        }
        let own = Scope::Tool { tool, fingerprint };
        let is_allowed = self.is_set_to_allow() || self.has(&own);
        if !self.tool.is_built_in() && !is_allowed {
            let grantable = (self.permission() != Some(Permission::Ask)).then_some(own);
            reasons.push((message!("why_other_server", server = self.tool.server), grantable));
        }
        reasons
    }

    fn writes(&self) -> impl Iterator<Item = Write<'_>> {
        self.request.calls.iter().filter_map(|call| Write::of(self.tool, call))
    }

    fn replaced(&self) -> impl Iterator<Item = PathBuf> {
        self.writes().flat_map(|write| write.replaced(&self.server.folders()))
    }

    /// Whether another agent asks, which the user has not allowed in advance.
    fn is_agents(&self) -> bool {
        self.request.lent && !self.is_set_to_allow()
    }

    fn is_set_to_allow(&self) -> bool {
        self.permission() == Some(Permission::Allow)
    }

    fn permission(&self) -> Option<Permission> {
        self.standing.permissions.of(self.tool.own_name())
    }

    fn is_trusted(&self) -> bool {
        self.standing.trusted || self.has(&Scope::Trust)
    }

    fn has(&self, scope: &Scope) -> bool {
        let covers = |granted: &Scope| match (granted, scope) {
            (Scope::Flow { tool, fingerprint, source }, Scope::Flow { source: carried, .. }) => {
                source == carried && self.tool.is_as_granted(tool, fingerprint)
            }
            _ => granted == scope,
        };
        self.grants.iter().any(|grant| grant.server == self.tool.server && covers(&grant.scope))
    }

    fn grant(&self, scope: Scope) -> Grant {
        Grant { server: self.tool.server.clone(), scope }
    }
}
