//! Which of a sentence's words may go into an address, and so leave this computer.

use jipsa_language::{Slots, Text};
use jipsa_locales::korean::{is_particle_after, without_object_particle};
use jipsa_messages::message;
use jipsa_toolbox::{Calls, Context, Miss, Planned};

/// With no verb to go by, a longer run of words is more likely a remark than a topic.
const MOST_BARE_WORDS: usize = 6;

pub(super) struct Topic<'a>(pub(super) Text<'a>);

impl<'a> Topic<'a> {
    /// A slot's words, if there is something in them to look for.
    pub(super) fn of(slots: &Slots<'a>, name: &str, context: &Context<'a>) -> Result<Self, Miss> {
        let typed = context.sentence.part(slots.get(name).unwrap_or_default());
        // "If" and "never" are part of a question or a term, and no condition of the command.
        let is_quoted = (slots.has("term") || typed.starts_with("web-question"))
            && !typed.contains("web-errand");
        let words = if is_quoted { typed.as_str() } else { context.topic(slots, name)? };
        let kind = slots.get("ending").filter(|_| name == "query");
        Self::new(words, slots, context)?
            .unless(|it| it.is("web-no-topic") || kind.is_some_and(|kind| !it.ends_with(kind)))
    }

    /// Words to translate, which may well be a whole sentence.
    pub(super) fn wording(slots: &Slots<'a>, context: &Context<'a>) -> Result<Self, Miss> {
        let text = Self::new(slots.get("query").unwrap_or_default(), slots, context)?;
        let text = text.unless(|it| it.is("web-no-text") && !it.is("web-phrase"))?;
        // After "how do you say" come the very words. After "translate" may come what holds them.
        if slots.has("quoting") {
            Ok(text)
        } else {
            text.public()?.unless(|it| it.contains("web-text"))
        }
    }

    fn new(words: &'a str, slots: &Slots<'_>, context: &Context<'a>) -> Result<Self, Miss> {
        let is_cut = slots.get("particle").is_some_and(|it| !is_particle_after(words, it));
        let topic = Self(context.sentence.part(without_object_particle(words)));
        topic.unless(|it| is_cut || slots.all("unless").any(|class| it.contains(class)))
    }

    pub(super) fn as_str(&self) -> &'a str {
        self.0.as_str()
    }

    /// If nothing in it speaks of the user's own things.
    pub(super) fn public(self) -> Result<Self, Miss> {
        let words = self.as_str();
        let is_path = words.contains(['\\', '_', '@']) || words.starts_with(['/', '~']);
        let is_paper = |it: &Text<'_>| it.contains("web-paper") && !it.ends_with("web-general");
        self.unless(|it| is_path || it.contains("web-own") || is_paper(it))
    }

    /// If a map could know it.
    pub(super) fn place(self) -> Result<&'a str, Miss> {
        let is_remark = self.is_remark();
        let is_none = |it: &Text<'_>| it.contains("web-no-place") || it.is("web-own-place");
        Ok(self.unless(|it| is_remark || is_none(it))?.as_str())
    }

    pub(super) fn is_remark(&self) -> bool {
        self.0.contains("web-remark") || self.0.ends_with("web-remark-end")
    }

    /// The calls, if these words are as sure to be a topic as the pattern needs.
    pub(super) fn confirm(&self, slots: &Slots<'_>, calls: Vec<Planned>) -> Calls {
        let count = self.as_str().split_whitespace().count();
        let (is_term, is_loose) = (slots.has("term"), slots.has("loose"));
        let is_none = (is_loose && self.is_remark())
            || (is_term && count > 1 && self.0.contains("web-remark"))
            || ((is_loose || is_term) && count > MOST_BARE_WORDS);
        let ends_as_verb = || self.0.ends_with("web-doubtful-end") && !self.0.ends_with("web-noun");
        if is_none {
            Err(Miss::Unsure)
        } else if slots.has("doubtful") || (is_loose && ends_as_verb()) {
            Err(Miss::Near(calls, message!("offer_look_up", query = self.as_str())))
        } else {
            Ok(calls)
        }
    }

    fn unless(self, is_unfit: impl FnOnce(&Text<'a>) -> bool) -> Result<Self, Miss> {
        if is_unfit(&self.0) { Err(Miss::Unsure) } else { Ok(self) }
    }
}
