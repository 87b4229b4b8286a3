//! Which tools the planner is shown, and at what size. `--nocapture` shows the figures.

use jipsa_testkit::{ModelServer, Sandbox, Say, crowd};
use serde_json::json;

use crate::{sandbox, with_model};

#[test]
fn with_every_toolbox_the_request_stays_under_10_kb() {
    let mut user = sandbox();
    let model =
        ModelServer::start(|_| Say::plan(&[("list_programs", json!({"query": "종류".repeat(9)}))]));
    user.use_model(&model);
    let size = longest_request(&user, &model);
    assert!(model.heard()[0].text().contains("edit_local_image(image_path"));
    assert!(size < 10_000, "{size}");
}

#[test]
fn the_built_in_that_a_request_needs_is_described_by_its_words_alone() {
    let offered = crowd::offered(&mut sandbox(), crowd::BUILT_IN);
    println!("{offered}: {:#?}", offered.missed());
    assert!(offered.rows.len() >= 50 && offered.share() >= 0.95, "{offered}");
}

#[test]
fn the_built_ins_leave_room_to_describe_a_servers_every_tool() {
    let (user, model) = with_model([Say::json(json!({"steps": [], "say": "Seen."}))]);
    let tool = |n| json!({"name": format!("valve_{n}"), "description": "Turns a garden valve."});
    super::serve(&user, (0..60).map(tool).collect());
    user.ask("see to my affairs", &[]).exits(0);
    assert_eq!(model.heard()[0].text().matches("Turns a garden valve.").count(), 60);
}

#[test]
fn with_500_more_tools_it_stays_under_14_kb_and_offers_the_one_needed() {
    let mut user = sandbox();
    let model =
        ModelServer::start(|_| Say::plan(&[("list_programs", json!({"query": "종류".repeat(9)}))]));
    user.use_model(&model);
    crowd::serve(&user);
    let size = longest_request(&user, &model);
    assert!(size < 14_000, "{size}");

    crowd::add_meaning(&mut user);
    // A built-in that is not described is still named, with its arguments.
    for (requests, least) in [(crowd::BUILT_IN, 0.5), (crowd::HELD_OUT, 0.95)] {
        let offered = crowd::offered(&mut user, requests);
        println!("{offered}: {:#?}", offered.missed());
        assert!(offered.share() >= least && offered.largest < 14_000, "{offered}");
    }
}

/// In a conversation that fills the room for history.
fn longest_request(user: &Sandbox, model: &ModelServer) -> usize {
    let sentences = "오늘 받은 메일 중에서 중요한 것만 골라서 정리해 주면 좋겠어\n".repeat(12);
    user.run_with_input(&["chat", "--json"], sentences).exits(0);
    let sizes: Vec<usize> = model.heard().iter().map(|request| request.bytes).collect();
    println!("request bytes: {} at first, {} with a full history", sizes[0], sizes[11]);
    sizes.into_iter().max().unwrap()
}

#[test]
fn the_planner_can_ask_for_other_tools() {
    let more = Say::plan(&[("more_tools", json!({"query": "kubernetes pod logs"}))]);
    let (user, model) = with_model([more, Say::json(json!({"steps": [], "say": "Which one?"}))]);
    crowd::serve(&user);
    let run = user.ask("내일 서버 괜찮을까?", &[]).exits(0);
    let is_shown = model.heard().into_iter().map(|request| request.text().contains("pod_logs("));
    assert_eq!(is_shown.collect::<Vec<_>>(), [false, true]);
    assert_eq!(run.events("plan")[0]["exposed"], false);
}

#[test]
fn a_list_that_lacks_a_tool_which_a_plan_names_is_fetched_again() {
    let (user, _model) = with_model([Say::plan(&[("s/archive", json!({}))])]);
    super::serve(&user, json!([{"name": "post"}]));
    user.run(&["tools"]).exits(0);
    super::serve(&user, json!([{"name": "post"}, {"name": "archive"}]));
    // Its description is new to the user, so it asks.
    let run = user.ask("archive the board", &[]).exits(3);
    assert_eq!(run.events("confirm")[0]["tool"], "s/archive");
}

#[test]
fn a_tool_that_a_step_adds_is_offered_to_the_next_plan() {
    let (user, model) = with_model([
        Say::plan_then(&[("s/unlock", json!({}))], "continue"),
        Say::json(json!({"say": "Unlocked."})),
    ]);
    super::serve(&user, json!([{"name": "unlock", "adds": {"name": "archive"}}]));
    user.ask("unlock the board, and see what else it can do", &[]).exits(0);
    let offered =
        model.heard().iter().map(|it| it.text().contains("s/archive")).collect::<Vec<_>>();
    assert_eq!(offered, [false, true]);
}
