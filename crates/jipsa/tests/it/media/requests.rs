//! Whole requests, with a scripted model.

use jipsa_testkit::youtube::{self, CHANNEL, YouTube, usual};
use jipsa_testkit::{Run, Say, eventually, studio};
use serde_json::{Value, json};

use super::with_youtube;
use crate::with_model;

/// A plan of steps that each have a tool, arguments and perhaps an `each`.
fn plan(steps: &[(&str, Value, &str)], then: &str) -> Say {
    let step = |(n, (tool, args, each)): (u32, &(&str, Value, &str))| json!({"id": format!("s{n}"), "tool": tool, "args": args, "each": each});
    Say::json(json!({"steps": (1..).zip(steps).map(step).collect::<Vec<_>>(), "then": then}))
}

#[track_caller]
fn unasked(run: Run, model_calls: u32) -> Run {
    let run = run.exits(0);
    assert_eq!((run.events("confirm").len(), &run.done()["model_calls"]), (0, &json!(model_calls)));
    run
}

fn downloads(youtube: &YouTube) -> Vec<String> {
    youtube.asked().into_iter().filter(|request| request.starts_with("captions")).collect()
}

#[test]
fn find_check_and_summarize_a_video_and_then_play_that_channels_newest() {
    let (mut user, model) = with_model([
        plan(
            &[
                ("search_videos", json!({"query": "Swift 6 concurrency"}), ""),
                ("get_video_info", json!({"video": "$.item.id"}), "$.s1.videos[:3]"),
                ("pick", json!({"from": "$.s2[?@.captions[0]]", "want": "most relevant"}), ""),
                ("summarize_video", json!({"video": "$.s3.id", "mode": "bullet"}), ""),
            ],
            "done",
        ),
        Say::json(json!({"indexes": [1]})),
        Say::text("- [01:35] An actor protects its state."),
        Say::plan(&[
            ("list_channel_videos", json!({"channel": "$.last.s3.channel_id", "limit": 1})),
            ("open_in_app", json!({"video": "$.s1.videos[0].id"})),
        ]),
    ]);
    let youtube = YouTube::start(&mut user, usual);
    let sentence = "Find the most relevant video on Swift 6 concurrency, check that it has \
        captions, and summarize it in bullets.";
    let run = unasked(user.ask(sentence, &["-c", "c"]), 3);
    assert_eq!(run.done()["reply"], "- [01:35] An actor protects its state.");
    assert_eq!(downloads(&youtube), ["captions vidPopular2 en"]);

    unasked(user.ask("그 채널 최신 영상 재생해줘", &["-c", "c"]), 1);
    assert_eq!(youtube.asked().last(), Some(&format!("browse {CHANNEL}")));
    eventually("it plays", || user.opened() == ["https://www.youtube.com/watch?v=vidNewest01"]);
    assert!(!model.heard()[3].text().contains("Some Channel"));
}

#[test]
fn of_a_channels_videos_only_todays_top_five_are_summarized() {
    let steps = [
        ("list_channel_videos", json!({"channel": "@news"}), ""),
        ("get_video_info", json!({"video": "$.item.id"}), "$.s1.videos[?@.age_s < 86400]"),
        ("pick", json!({"from": "$.s2[?@.captions[0]]", "want": "top stories", "count": 5}), ""),
        ("summarize_video", json!({"video": "$.item.id"}), "$.s3"),
    ];
    let first = [plan(&steps, "answer"), Say::json(json!({"indexes": [0, 1, 2, 3, 5]}))];
    let summaries = (1..=5).map(|n| Say::Text(format!("Summary {n}")));
    let (mut user, model) =
        with_model(first.into_iter().chain(summaries).chain([Say::text("Five stories.")]));
    // Of twenty videos, eight are from today, and the second of those has no captions.
    let youtube = YouTube::start(&mut user, |request| {
        let video = |n: u32| {
            let age = if n < 8 { format!("{} hours ago", n + 1) } else { "2 days ago".into() };
            youtube::video([&format!("story{n:06}"), "A story", "2:00", "9 views", &age])
        };
        match request.split(' ').collect::<Vec<_>>().as_slice() {
            ["browse", _] => youtube::uploads((0..20).map(video).collect()),
            ["player", id @ "story000001", _] => youtube::player(id, &[]),
            ["captions", id, _] => youtube::captions([(0, format!("This is {id}."))]),
            _ => usual(request),
        }
    });
    let sentence = "check this channel's videos from today and tell me the top five stories: @news";
    unasked(user.ask(sentence, &[]), 8).says("Five stories.");
    assert_eq!(youtube.asked().iter().filter(|it| it.starts_with("player")).count(), 8);
    assert_eq!(downloads(&youtube), [0, 2, 3, 4, 6].map(|n| format!("captions story{n:06} en")));
    assert_eq!(model.heard()[7].text().matches("Summary ").count(), 5);
}

#[test]
fn draw_and_then_add_to_it() {
    let edit = json!({"previous_interaction_id": "$.last.s1.interaction_id", "edit_prompt": "add a neon sign"});
    let (mut user, _model) = with_model([
        Say::plan(&[(
            "generate_image",
            json!({"prompt": "a cyberpunk ramen kitchen", "aspect_ratio": "16:9"}),
        )]),
        Say::plan(&[("edit_image", edit)]),
    ]);
    let studio = studio::start(&mut user, studio::usual());
    unasked(user.ask("Draw a cyberpunk ramen kitchen, 16:9", &["-c", "c"]), 1)
        .says("Saved the image");
    unasked(user.ask("add a neon sign", &["-c", "c"]), 1).says("interaction-2");
    let [drawn, edited] = studio.heard().try_into().unwrap();
    assert_eq!(drawn.body["response_format"]["aspect_ratio"], "16:9");
    assert_eq!(edited.body["previous_interaction_id"], "interaction-1");
}

#[test]
fn a_song_plays_with_no_model() {
    let (user, youtube) = with_youtube(usual);
    unasked(user.ask("아이유 노래 틀어줘", &[]), 0).says("재생합니다: The newest upload");
    assert_eq!(youtube.asked(), ["search 아이유 노래"]);
}

#[test]
fn a_bare_title_plays_only_as_the_answer_to_what_to_play() {
    let (user, youtube) = with_youtube(usual);
    let ask = |sentence| user.ask(sentence, &["-c", "music"]);
    ask("play despacito");
    for reply in ["never mind", "who is taylor swift"] {
        ask("play something").says("What shall I play?");
        ask(reply);
    }
    assert_eq!(youtube.asked(), [""; 0]);
    ask("play something");
    ask("despacito").exits(0);
    assert_eq!(youtube.asked(), ["search despacito"]);
}
