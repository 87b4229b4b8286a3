use jipsa_testkit::youtube::{YouTube, usual};
use jipsa_testkit::{Say, studio};
use serde_json::json;

use super::column;
use crate::{sandbox, with_model};

#[test]
fn it_tries_each_call_once_and_names_the_one_that_broke() {
    let (mut user, model) = with_model([Say::text("Yes")]);
    let studio = studio::start(&mut user, studio::usual());
    let youtube = YouTube::start(&mut user, |request| match request.ends_with("VISIONOS") {
        true => Say::raw(400, "application/json", "{}"),
        false => usual(request),
    });
    user.run(&["doctor"]).exits(0).says("model (compatible:scripted): ok");
    assert_eq!(model.heard().len() + studio.heard().len() + youtube.asked().len(), 0);

    let run = user.run(&["doctor", "--online"]).exits(1).says("youtube player (VISIONOS): FAILED");
    assert_eq!(run.stdout.matches(": ok").count(), 7, "{}", run.stdout);
    assert_eq!((model.heard().len(), youtube.asked().len()), (1, 6));
    let [free] = studio.heard().try_into().unwrap();
    assert_eq!(free.method, "GET");
}

#[test]
fn what_is_not_set_up_has_not_failed() {
    let report = sandbox().run(&["doctor", "--json"]).exits(0).json();
    assert_eq!(column(&report["checks"], "status"), json!(["not_set_up", "not_set_up"]));
    sandbox().run(&["doctor", "--online"]).exits(1).says("could not reach YouTube");
}
