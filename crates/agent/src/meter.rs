use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use jipsa_messages::{Cure, Problem, problem};
use jipsa_models::{Model, Reply, Request, Tokens};
use parking_lot::Mutex;

use crate::world::World;

const MOST_MODEL_CALLS: u32 = 24;

/// A turn's only way to the model: it finds the model when first needed, and counts every call.
pub(crate) struct Meter<'a> {
    world: &'a dyn World,
    model: OnceLock<Result<Option<Arc<dyn Model>>, Problem>>,
    used: Mutex<(u32, Tokens)>,
    was_cut: AtomicBool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(world: &'a dyn World) -> Self {
        Self { world, model: OnceLock::new(), used: Mutex::default(), was_cut: false.into() }
    }

    pub(crate) fn model(&self) -> Result<Arc<dyn Model>, Problem> {
        self.model
            .get_or_init(|| self.world.model())
            .clone()?
            .ok_or(problem!(NeedsModel: "needs_model").with_cure(Cure::SetUpModel))
    }

    pub(crate) async fn complete(&self, request: &Request) -> Result<String, Problem> {
        self.whole(self.admit()?.complete(&self.briefed(request)).await?)
    }

    pub(crate) async fn stream(
        &self,
        request: &Request,
        on_text: &(dyn Fn(&str) + Sync),
    ) -> Result<String, Problem> {
        self.whole(self.admit()?.stream(&self.briefed(request), on_text).await?)
    }

    /// Counts a call ahead, so that those that run side by side can't pass the limit together.
    pub(crate) fn reserve(&self) -> Result<(), Problem> {
        let calls = &mut self.used.lock().0;
        if *calls >= MOST_MODEL_CALLS {
            return Err(problem!("limit_model_calls", count = MOST_MODEL_CALLS));
        }
        *calls += 1;
        Ok(())
    }

    /// Puts the calls that a built-in tool says it made in the place of the one reserved for it.
    pub(crate) fn settle(&self, calls: u32) {
        let used = &mut self.used.lock().0;
        *used = (*used - 1).saturating_add(calls);
    }

    /// The calls and tokens so far.
    pub(crate) fn used(&self) -> (u32, Tokens) {
        *self.used.lock()
    }

    pub(crate) fn note_cut(&self, is_cut: bool) {
        self.was_cut.fetch_or(is_cut, Ordering::Relaxed);
    }

    /// Whether a model or a step was given less than all of the material.
    pub(crate) fn was_cut(&self) -> bool {
        self.was_cut.load(Ordering::Relaxed)
    }

    fn briefed(&self, request: &Request) -> Request {
        let mut request = request.clone();
        request.instructions.extend(self.world.briefing().map(|told| format!("\n\n{told}")));
        request
    }

    fn admit(&self) -> Result<Arc<dyn Model>, Problem> {
        let model = self.model()?;
        self.reserve().map(|()| model)
    }

    /// Half a plan must not run, and half a text must not pass for all of it.
    fn whole(&self, reply: Reply) -> Result<String, Problem> {
        self.used.lock().1 += reply.tokens;
        if reply.cut { Err(problem!("answer_unfinished")) } else { Ok(reply.text) }
    }
}
