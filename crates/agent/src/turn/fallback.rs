//! What a sentence gets when no rule takes it and there is no model: an offer of what it may have
//! meant, or else one line that says so.

use jipsa_messages::{Lang, Problem, Report, message};
use jipsa_toolbox::{Choice, Fallback, Finding, Miss, Part, Seen, View};

use super::{Turn, talk};
use crate::record::{Ran, State, Status};
use crate::rules::step;

impl Turn<'_> {
    /// `lack` says that a model is needed.
    pub(super) async fn fall_back(
        &mut self,
        lack: &Problem,
        miss: &Miss,
        seen: &[Seen<'_>],
    ) -> Result<(), Problem> {
        let (input, rules, sentence) =
            (self.context.input, self.rules, self.record.sentence.clone());
        if input.attachments.is_empty() && rules.read(&sentence)?.is("talk-nod") {
            self.say(talk::OKAY);
            return Ok(());
        }
        let search = rules.fall_back(&sentence, miss, &input.now).filter(|_| !input.dry_run);
        let choices = self.choices(miss, seen)?;
        let mut report = lack.report(input.lang);
        self.record.status = Status::NeedsModel;
        if let Some(search) = search.filter(|it| it.is_asked_for || choices.is_empty()) {
            let least = if choices.is_empty() { search.worth_showing } else { Finding::Matches };
            self.search(search, least).await;
        }
        if self.record.ran.is_empty() && !choices.is_empty() {
            self.record.say(offer(choices, input.lang));
            self.record.say(Part::new(String::new(), View::Problem { report }));
            self.record.is_talk = true;
            return Ok(());
        }
        self.reply.show_results(&mut self.record, |_| true);
        if let Some(cause) = miss.problem().map(|problem| problem.report(input.lang)) {
            self.record.say(Part::new(cause.message.clone(), View::Notice { report: cause }));
        } else if self.record.ran.is_empty() {
            report = self.with_closest(report)?;
        }
        self.record.say(Part::new(report.to_string().replace('\n', " "), View::Problem { report }));
        Ok(())
    }

    fn choices(&self, miss: &Miss, seen: &[Seen<'_>]) -> Result<Vec<Choice>, Problem> {
        let input = self.context.input;
        Ok(match miss {
            _ if !input.attachments.is_empty() => Vec::new(),
            Miss::Near(calls, label) => {
                let calls = calls.iter().cloned().map(Into::into).collect();
                vec![Choice { label: label.render(input.lang), calls }]
            }
            _ => {
                let near =
                    self.rules.near_sentences(&self.record.sentence, miss, seen, &input.now)?;
                near.into_iter().map(|label| Choice { label, calls: Vec::new() }).collect()
            }
        })
    }

    /// Adds an example that is about the same thing as the sentence.
    fn with_closest(&self, report: Report) -> Result<Report, Problem> {
        let subjects = self.rules.read(&self.record.sentence)?.mentions("talk-subject");
        let closest = match subjects.iter().flatten().find_map(|slots| slots.get("about")) {
            Some(about) => message!("closest", about = about),
            None => message!("closest_none"),
        };
        let message = format!("{} {}", report.message, closest.render(self.context.input.lang));
        Ok(Report { message, ..report })
    }

    /// The search goes on record as a step, so "open the second one" works.
    async fn search(&mut self, search: Fallback, worth_showing: Finding) {
        let step = step(1, search.call);
        let Some(gave) = self.executor.try_quietly(&step.tool, &step.args).await else { return };
        let finding = match (gave.is_empty_handed(), gave.has_guesses()) {
            (false, _) => Finding::Matches,
            (true, true) => Finding::Guesses,
            (true, false) => Finding::Nothing,
        };
        if finding >= worth_showing {
            let list = |field: &str| gave.data.as_ref()?[field].as_array().cloned();
            self.reply.found =
                [search.matches, search.guesses].map(|it| list(it).unwrap_or_default());
            self.record.ran.push(Ran { state: State::Ok, gave, ..Ran::begun(&step, false) });
        }
    }
}

fn offer(choices: Vec<Choice>, lang: Lang) -> Part {
    let text = match choices.as_slice() {
        [only] => message!("offer_one", label = only.label).render(lang),
        all => {
            let lines = (1..).zip(all).map(|(number, it)| format!("\n{number}. {}", it.label));
            message!("offer_several").render(lang) + &lines.collect::<String>()
        }
    };
    Part::new(text, View::Offer { choices })
}
