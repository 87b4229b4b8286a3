use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jipsa_hub::{Arguments, Hub, Nobody, Variables};
use jipsa_messages::{Lang, Problem};
use jipsa_store::{Home, Permissions};
use jipsa_toolbox::{Call, Done, Effect, Tool, Toolbox};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Notify;

#[derive(Default)]
struct Witness {
    started: Notify,
    gave_up: AtomicBool,
}

/// Waits for ever.
#[derive(Deserialize, JsonSchema)]
struct Wait {}

impl Tool for Wait {
    const NAME: &'static str = "wait";
    const EFFECT: Effect = Effect::Read;
    type Host = Witness;
    type Output = Arguments;

    fn run(self, witness: &Witness, call: &Call) -> Result<Done<Arguments>, Problem> {
        witness.started.notify_one();
        call.wait(std::future::pending())
            .inspect_err(|_| witness.gave_up.store(true, Ordering::Relaxed))
    }
}

#[tokio::test]
async fn a_dropped_call_is_cancelled_before_the_hub_has_shut_down() {
    let (folder, witness) = (tempfile::tempdir().unwrap(), Arc::new(Witness::default()));
    let toolbox = Toolbox::builder("patient", witness.clone()).tool::<Wait>().build();
    let home = Home::at(folder.path()).unwrap();
    let hub = Hub::open(&home, Variables::new(), vec![toolbox], &Permissions::default());
    let server = hub.server_of("wait").unwrap();
    let tool = server.tools().await.unwrap().remove(0);
    tokio::select! {
        result = server.call(&tool, Arguments::new(), Lang::En, &Nobody) => panic!("{result:?}"),
        () = witness.started.notified() => {}
    }
    hub.shutdown().await;
    assert!(witness.gave_up.load(Ordering::Relaxed));
}
