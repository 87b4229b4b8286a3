use jipsa_testkit::youtube::{YouTube, usual};
use jipsa_testkit::{Say, studio};

use crate::{sandbox, with_model};

#[test]
fn online_it_tries_each_call_once_and_names_the_one_that_broke() {
    let (mut user, _model) = with_model([Say::text("Yes"), Say::text("Yes")]);
    let studio = studio::start(&mut user, studio::usual());
    let youtube = YouTube::start(&mut user, |request| match request.ends_with("VISIONOS") {
        true => Say::raw(400, "application/json", "{}"),
        false => usual(request),
    });
    user.run(&["doctor"]).says("✓ model");
    assert_eq!(studio.heard().len() + youtube.asked().len(), 0);

    let run = user.run(&["doctor", "--online"]).exits(1).says("✗ youtube player (VISIONOS)");
    assert_eq!(run.says("✓ images").stdout.matches("✓ youtube").count(), 5);
    assert_eq!(youtube.asked().len(), 6);
    let [free] = studio.heard().try_into().unwrap();
    assert_eq!(free.method, "GET");
}

#[test]
fn a_missing_key_is_a_warning_and_a_missing_network_a_fault() {
    let run = sandbox().run(&["doctor", "--online"]).exits(1);
    run.says("! images").says("✗ youtube search: I could not reach YouTube");
}
