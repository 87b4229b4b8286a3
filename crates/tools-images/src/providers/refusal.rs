//! The ways in which a provider gives no image.

use jipsa_fetch::Failure;
use jipsa_messages::{Cure, Problem, problem};
use serde_json::Value;

use super::Painter;

const LONGEST_CAUSE: usize = 300;
/// In the codes and messages of both providers.
const SAFETY: [&str; 5] = ["safety", "moderation", "content_policy", "prohibited", "blocklist"];
/// Where a reply may say why it has no image.
const VERDICTS: [&str; 5] =
    ["/status", "/errors", "/error", "/candidates/0/finishReason", "/promptFeedback/blockReason"];

impl Painter {
    pub(super) fn failure(&self, failure: Failure) -> Problem {
        let provider = self.provider.id();
        match failure {
            Failure::Address(url) => problem!(Invalid: "image_url_invalid", url = url),
            Failure::Unsent(cause) => {
                problem!("image_unreachable", provider = provider, cause = cause)
            }
            Failure::Unanswered(cause) => {
                problem!("image_unanswered", provider = provider, cause = cause)
            }
        }
    }

    /// A reply with an error status.
    pub(super) fn refusal(&self, status: u16, reply: &Value) -> Problem {
        let provider = self.provider.id();
        // Gemini sometimes puts its error into a list.
        let error = &reply.get(0).unwrap_or(reply)["error"];
        let all = error.to_string().to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| all.contains(sign));
        let cause = self.quoted(error["message"].as_str().unwrap_or_default());
        match status {
            _ if status == 401 || says(&["api_key_invalid"]) => {
                problem!("image_bad_key", provider = provider).with_cure(Cure::EnterKey)
            }
            _ if says(&[
                "insufficient_quota",
                "quota_exceeded",
                "perday",
                "billing_hard_limit",
                "limit: 0",
            ]) =>
            {
                problem!("image_quota_spent", provider = provider)
            }
            429 => problem!("image_rate_limited", provider = provider),
            500.. => problem!("image_failing", provider = provider, status = status),
            _ if says(&SAFETY) => problem!(Blocked: "image_blocked", provider = provider),
            _ if says(&["no_image"]) => self.no_image(reply, &cause),
            404 if says(&["model"]) && !says(&["previous"]) => {
                problem!("image_model_unknown", model = self)
            }
            404 | 410 => problem!(NotFound: "image_id_unknown"),
            _ if says(&["interaction"]) && says(&["previous", "expired", "not found"]) => {
                problem!(NotFound: "image_id_unknown")
            }
            _ => problem!("image_rejected", provider = provider, status = status, cause = cause),
        }
    }

    /// A successful reply without an image, in which the model may have said `words` instead.
    pub(super) fn no_image(&self, reply: &Value, words: &str) -> Problem {
        let provider = self.provider.id();
        let verdict = VERDICTS.iter().filter_map(|at| reply.pointer(at));
        let verdict: String = verdict.map(Value::to_string).collect();
        if SAFETY.iter().any(|sign| verdict.to_lowercase().contains(sign)) {
            return problem!(Blocked: "image_blocked", provider = provider);
        }
        match reply["errors"][0]["message"].as_str().unwrap_or(words).trim() {
            "" => problem!("image_missing", provider = provider),
            words => problem!("image_declined", provider = provider, words = self.quoted(words)),
        }
    }

    /// A provider's own words, which may repeat the key.
    fn quoted(&self, words: &str) -> String {
        words.replace(&self.key, "…").chars().take(LONGEST_CAUSE).collect()
    }
}
