use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use jipsa_messages::{Problem, problem};
use jipsa_models::{Model, Reply, Request, Tokens};

use crate::World;

const MOST_MODEL_CALLS: u32 = 24;

/// A turn's only way to the model: it finds the model when first needed, and counts every call.
pub(crate) struct Meter<'a> {
    world: &'a dyn World,
    model: OnceLock<Result<Option<Arc<dyn Model>>, Problem>>,
    used: Mutex<(u32, Tokens)>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(world: &'a dyn World) -> Self {
        Self { world, model: OnceLock::new(), used: Mutex::default() }
    }

    pub(crate) fn model(&self) -> Result<Arc<dyn Model>, Problem> {
        self.model
            .get_or_init(|| self.world.model())
            .clone()?
            .ok_or(problem!(NeedsModel: "needs_model"))
    }

    pub(crate) async fn complete(&self, request: &Request) -> Result<String, Problem> {
        self.whole(self.admit()?.complete(request).await?)
    }

    pub(crate) async fn stream(
        &self,
        request: &Request,
        on_text: &(dyn Fn(&str) + Sync),
    ) -> Result<String, Problem> {
        self.whole(self.admit()?.stream(request, on_text).await?)
    }

    /// Counts a call ahead, so that those that run side by side can't pass the limit together.
    pub(crate) fn reserve(&self) -> Result<(), Problem> {
        let calls = &mut self.used().0;
        if *calls >= MOST_MODEL_CALLS {
            return Err(problem!("limit_model_calls", count = MOST_MODEL_CALLS));
        }
        *calls += 1;
        Ok(())
    }

    /// Puts the calls that a built-in tool says it made in the place of the one reserved for it.
    pub(crate) fn settle(&self, calls: u64) {
        let used = &mut self.used().0;
        *used = (*used - 1).saturating_add(u32::try_from(calls).unwrap_or(u32::MAX));
    }

    /// The calls and tokens so far.
    pub(crate) fn used(&self) -> MutexGuard<'_, (u32, Tokens)> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(&self) -> Result<Arc<dyn Model>, Problem> {
        let model = self.model()?;
        self.reserve().map(|()| model)
    }

    /// Half a plan must not run, and half a text must not pass for all of it.
    fn whole(&self, reply: Reply) -> Result<String, Problem> {
        self.used().1 += reply.tokens;
        if reply.cut { Err(problem!("answer_unfinished")) } else { Ok(reply.text) }
    }
}
