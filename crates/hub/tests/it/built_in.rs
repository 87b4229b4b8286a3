use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::future::BoxFuture;
use jipsa_hub::{
    Arguments, Attendant, CallKey, Elicitation, Hub, Nobody, Progress, Reply, Variables,
};
use jipsa_messages::{Lang, Problem};
use jipsa_store::{Home, Permissions};
use jipsa_toolbox::{Call, Done, Effect, Tool, Toolbox};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::{Notify, mpsc};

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
    const EFFECTS: &[Effect] = &[Effect::Read];
    type Host = Witness;
    type Output = Arguments;

    fn run(self, witness: &Witness, call: &Call) -> Result<Done<Arguments>, Problem> {
        call.report("Sitting down".into());
        call.report("Waiting".into());
        witness.started.notify_one();
        call.wait(std::future::pending())
            .inspect_err(|_| witness.gave_up.store(true, Ordering::Relaxed))
    }
}

struct Onlooker(mpsc::UnboundedSender<Progress>);

impl Attendant for Onlooker {
    fn progress(&self, progress: Progress) {
        self.0.send(progress).unwrap();
    }

    fn reply<'a>(&'a self, question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        Nobody.reply(question)
    }
}

fn hub(folder: &Path, witness: &Arc<Witness>) -> (Hub, CallKey) {
    let toolbox = Toolbox::builder("patient", witness.clone()).tool::<Wait>().build();
    Hub::open(&Home::at(folder).unwrap(), Variables::new(), vec![toolbox], &Permissions::default())
}

#[tokio::test]
async fn a_slow_call_tells_its_latest_status() {
    let folder = tempfile::tempdir().unwrap();
    let (hub, key) = hub(folder.path(), &Arc::default());
    let server = hub.server_of("wait").unwrap();
    let tool = server.tools().await.unwrap().remove(0);
    let call = Call::new(Lang::En);
    let (sender, mut heard) = mpsc::unbounded_channel();
    let onlooker = Onlooker(sender);
    tokio::select! {
        result = server.call(&key, &tool, Arguments::new(), &call, &onlooker) => panic!("{result:?}"),
        news = heard.recv() => assert_eq!(news.unwrap().message.unwrap(), "Waiting"),
    }
    hub.shutdown().await;
}

#[tokio::test]
async fn a_dropped_call_is_cancelled_before_the_hub_has_shut_down() {
    let (folder, witness) = (tempfile::tempdir().unwrap(), Arc::new(Witness::default()));
    let (hub, key) = hub(folder.path(), &witness);
    let server = hub.server_of("wait").unwrap();
    let tool = server.tools().await.unwrap().remove(0);
    let call = Call::new(Lang::En);
    tokio::select! {
        result = server.call(&key, &tool, Arguments::new(), &call, &Nobody) => panic!("{result:?}"),
        () = witness.started.notified() => {}
    }
    hub.shutdown().await;
    assert!(witness.gave_up.load(Ordering::Relaxed));
}
