//! A planner can't know how long a document is, so a read whose result is used reads on to the end.

use std::sync::atomic::Ordering;

use jipsa_gate::Pass;
use jipsa_hub::Tool;
use jipsa_messages::Problem;
use serde_json::Value;

use crate::output::Output;
use crate::plan::{Plan, Step, Then};
use crate::reading::READABLE;
use crate::relay::Relay;
use crate::secrets::Secrets;
use crate::turn::Turn;

/// With any of these, the plan asks for a passage and not for the whole.
const PASSAGE: [&str; 3] = ["cursor", "query", "max_chars"];

impl Turn<'_> {
    /// Makes a step's call, and those for its further pages.
    pub(super) async fn call(
        &self,
        step: &Step,
        tool: &Tool,
        pass: Pass,
    ) -> Result<Output, Problem> {
        let mut pages = vec![self.page(step, tool, &pass).await?];
        let mut bytes = 0;
        while wants_whole(&self.record.plan, step)
            && let Some(data) = pages.last().and_then(|page| page.data.as_ref())
            && let Some(pass) = pass.for_page(&data["next_cursor"])
        {
            bytes += data.to_string().len();
            if bytes >= READABLE {
                self.was_cut.store(true, Ordering::Relaxed);
                break;
            }
            pages.push(self.page(step, tool, &pass).await?);
        }
        if pages.len() > 1 {
            let ((data, text), secrets) = (join(&pages), Secrets::of_parts(&pages, join));
            return Ok(Output { data, text, secrets, ..pages.swap_remove(0) });
        }
        Ok(pages.swap_remove(0))
    }

    async fn page(&self, step: &Step, tool: &Tool, pass: &Pass) -> Result<Output, Problem> {
        let relay = Relay::new(self.listener, &step.id);
        if tool.uses_model() {
            self.meter.reserve()?;
        }
        let result = self.agent.gate.call(pass.clone(), self.caller(), &relay).await;
        let output = result
            .problem()
            .cloned()
            .map_or_else(|| Ok(Output::of_tool(tool, pass.arguments(), &result)), Err);
        if tool.uses_model() {
            let calls = output.iter().find_map(|it| it.data.as_ref()?["model_calls"].as_u64());
            self.meter.settle(calls.unwrap_or_default());
        }
        output
    }
}

/// A result that is only shown stays one page, which says that there is more.
fn wants_whole(plan: &Plan, step: &Step) -> bool {
    let is_used = plan.then == Then::Answer || plan.uses(&step.id);
    is_used && !PASSAGE.iter().any(|part| step.args.contains_key(*part))
}

fn join(pages: &[Output]) -> (Option<Value>, String) {
    let data = pages.iter().map(Output::value).reduce(|mut whole, page| {
        append(&mut whole, &page);
        whole
    });
    let text = data.as_ref().and_then(|data| data["text"].as_str()).map(String::from);
    let texts = || pages.iter().map(|page| page.text.as_str()).collect::<Vec<_>>().join("\n");
    (data, text.unwrap_or_else(texts))
}

/// Texts and lists grow. What else describes the start, such as its location, stays.
fn append(whole: &mut Value, page: &Value) {
    for (name, field) in whole.as_object_mut().into_iter().flatten() {
        match (name.as_str(), field, &page[name]) {
            ("text", Value::String(text), Value::String(more)) => text.push_str(more),
            ("next_cursor" | "more_rows", field, last) => field.clone_from(last),
            (_, Value::Array(items), Value::Array(more)) => items.extend_from_slice(more),
            _ => {}
        }
    }
}
