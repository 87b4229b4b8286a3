use std::io::Write;
use std::net::TcpStream;
use std::thread;

use jipsa_app::service::{Cue, Player};
use jipsa_store::Home;
use jipsa_testkit::youtube::{self, CHANNEL, ok, results, usual};
use jipsa_testkit::{ModelServer, Sandbox, Say, StdioClient, eventually};
use serde_json::{Value, json};

use super::{call, column, fails, gives, whole_transcript, with_youtube};

fn newest() -> Value {
    json!({"video": "vidNewest01"})
}

fn refused(status: &str, reason: &str) -> Say {
    ok(json!({"playabilityStatus": {"status": status, "reason": reason}}))
}

/// Twenty videos, and the token of the page after them.
fn page(number: u32) -> Value {
    let video = |n| youtube::video([&format!("video{n:06}"), "A title", "1:00", "", ""]);
    let token = json!({"continuationCommand": {"token": (number + 1).to_string()}});
    let more = json!({"continuationItemRenderer": {"continuationEndpoint": token}});
    (number * 20..).take(20).map(video).chain([more]).collect()
}

#[test]
fn a_search_reads_on_to_its_limit_and_says_when_it_could_not() {
    let (user, youtube) = with_youtube(|request| match request {
        "more 1" => {
            let action = json!({"appendContinuationItemsAction": {"continuationItems": page(1)}});
            ok(json!({"onResponseReceivedCommands": [action]}))
        }
        "more 2" => Say::raw(503, "text/html", "busy"),
        _ => results(page(0)),
    });
    let query = "\"라면\" & $(id)\r\nx: y";
    let found = gives(&user, "search_videos", json!({"query": query, "limit": 25}));
    assert_eq!(
        (&found["videos"][24]["id"], &found["videos"][25]),
        (&json!("video000024"), &json!(null))
    );
    assert_eq!(youtube.asked(), [format!("search {query}"), "more 1".into()]);

    let run = call(&user, "search_videos", json!({"query": "a", "limit": 50})).exits(0);
    assert_eq!(
        run.says("incomplete").json()["structuredContent"]["videos"][39]["id"],
        "video000039"
    );
}

#[test]
fn bad_arguments_are_refused_before_any_request() {
    let (user, youtube) = with_youtube(usual);
    fails(&user, "play_youtube", json!({"query": " "}), "query is empty");
    fails(&user, "search_videos", json!({"query": "a", "limit": 51}), "50");
    fails(
        &user,
        "open_in_app",
        json!({"video": "https://a.example/watch?v=vidNewest01"}),
        "not a YouTube",
    );
    fails(&user, "list_channel_videos", json!({"channel": ""}), "names no YouTube channel");
    fails(&user, "get_transcript", json!({"video": "vidNewest01", "cursor": "x"}), "not a cursor");
    call(&user, "summarize_video", newest()).says("need a language model");
    assert_eq!((youtube.asked(), user.opened()), (vec![], vec![]));
}

#[test]
fn a_channel_is_found_by_any_of_its_names_and_says_its_own() {
    let browse = format!("browse {CHANNEL}");
    for (typed, first) in [
        ("@guess", "resolve https://www.youtube.com/@guess"),
        ("youtube.com/c/old/videos", "resolve https://www.youtube.com/c/old"),
        ("침착맨", "channels 침착맨"),
        ("youtu.be/vidNewest01", "player vidNewest01 ANDROID"),
        (CHANNEL, &browse),
    ] {
        let (user, youtube) = with_youtube(usual);
        let run = call(&user, "list_channel_videos", json!({"channel": typed})).exits(0);
        let listing = run.says("Channel: Some Channel").json()["structuredContent"].take();
        assert_eq!(listing["channel"], json!({"id": CHANNEL, "title": "Some Channel"}));
        assert_eq!(column(&listing["videos"], "age_s"), json!([3600, 259_200, 7_776_000]));
        assert_eq!(youtube.asked()[0], first);
        assert_eq!(youtube.asked().last(), Some(&browse));
    }
}

#[test]
fn an_empty_list_is_explained_and_an_unknown_one_is_an_error() {
    let channel = || json!({"channel": CHANNEL});
    let (user, _youtube) = with_youtube(|_| youtube::uploads(json!([])));
    call(&user, "list_channel_videos", channel()).exits(0).says("wrong channel").says("no uploads");

    let (user, _youtube) = with_youtube(|_| Say::raw(404, "application/json", "{}"));
    fails(&user, "list_channel_videos", json!({"channel": "@guess"}), "no channel '@guess'");

    let novel =
        json!([{"playlistRenderer": {}}, {"richItemRenderer": {"content": {"tileViewModel": {}}}}]);
    let untitled = json!([{"videoRenderer": {"videoId": "vidNewest01"}}]);
    for reply in [youtube::uploads(novel), youtube::uploads(untitled), ok(json!({}))] {
        let (user, _youtube) = with_youtube(move |_| reply.clone());
        fails(&user, "list_channel_videos", channel(), "layout that I don't know");
        fails(&user, "search_videos", json!({"query": "a"}), "layout that I don't know");
    }
}

#[test]
fn captions_are_written_ones_in_the_spoken_language_and_are_fetched_once() {
    let sentences = || (0..1000).map(|n| (n * 4, format!("{n}번째 문장입니다.")));
    let (user, youtube) = with_youtube(move |request| match request.starts_with("player") {
        true => youtube::player("vidNewest01", &["en", "a.ko", "ko"]),
        false => youtube::captions(sentences()),
    });
    let info = gives(&user, "get_video_info", newest());
    assert_eq!(column(&info["captions"], "automatic"), json!([false, true, false]));
    assert_eq!(youtube.asked(), ["player vidNewest01 ANDROID"]);

    let blocks = whole_transcript(&user, "vidNewest01");
    assert_eq!(column(&blocks.into(), "text"), sentences().map(|it| it.1).collect::<Value>());
    let lang = |lang| json!({"video": "vidNewest01", "lang": lang});
    assert_eq!(gives(&user, "get_transcript", lang("en-US"))["lang"], "en");
    fails(&user, "get_transcript", lang("fr"), "It has: en, ko.");
    assert_eq!(youtube.asked()[1..], ["captions vidNewest01 ko", "captions vidNewest01 en"]);
}

#[test]
fn each_refusal_has_its_own_words_and_a_block_ends_the_asking() {
    let moved = vec![("location".to_owned(), "https://consent.youtube.com/m".to_owned())];
    for (reply, words, requests) in [
        (youtube::player("vidNewest01", &[]), "has no captions", 1),
        (refused("LOGIN_REQUIRED", "Sign in to confirm your age"), "age-restricted", 2),
        (refused("LOGIN_REQUIRED", "Sign in to confirm you’re not a bot"), "not a bot", 2),
        (refused("LOGIN_REQUIRED", "This video is private"), "is private", 2),
        (refused("UNPLAYABLE", "This content isn't available, try again later."), "rate limit", 1),
        (refused("ERROR", "Video unavailable"), "is unavailable", 1),
        (Say::raw(429, "text/html", ""), "rate limit", 1),
        (Say::raw(429, "text/html", "<div class=\"g-recaptcha\">"), "captcha", 1),
        (Say::Raw { status: 302, headers: moved, body: Vec::new() }, "consent page", 2),
        (Say::raw(200, "text/html", ""), "empty reply", 2),
    ] {
        let (user, youtube) = with_youtube(move |_| reply.clone());
        let run = fails(&user, "get_transcript", newest(), words);
        assert!(run.stdout.to_lowercase().contains("retry"), "{}", run.stdout);
        assert_eq!(youtube.asked().len(), requests, "{words}");
    }
}

#[test]
fn withheld_captions_are_asked_for_under_the_next_identity_of_the_settings() {
    let mut downloads = 0;
    let (user, youtube) = with_youtube(move |request| {
        downloads += u32::from(request.starts_with("captions"));
        let is_withheld = downloads == 1 && request.starts_with("captions");
        if is_withheld { Say::raw(200, "text/html", "") } else { usual(request) }
    });
    let settings =
        "youtube_players = ['IOS', 'ANDROID']\n[youtube_clients.IOS]\nclientVersion = '99.1'";
    user.write(".jipsa/config.toml", settings);
    assert_eq!(gives(&user, "get_transcript", newest())["blocks"][1]["start_s"], 95.0);
    let download = "captions vidNewest01 en";
    assert_eq!(
        youtube.asked(),
        ["player vidNewest01 IOS", download, "player vidNewest01 ANDROID", download]
    );
    assert_eq!(youtube.heard()[0].headers["x-youtube-client-version"], "99.1");
}

#[test]
fn yt_dlp_is_the_fallback_and_gets_no_secret() {
    let (mut user, _youtube) = with_youtube(|request| match request.starts_with("captions") {
        true => usual(request),
        false => ok(json!({})),
    });
    let file = |query| json!([{"ext": "json3", "url": format!("https://www.youtube.com/api/timedtext?v=-2BFZsiVejU&{query}")}]);
    let described = json!({
        "title": "A video", "channel": "Some Channel", "channel_id": CHANNEL, "language": "ko",
        "automatic_captions": {"en": file("lang=ko&tlang=en"), "ko": file("lang=ko")},
        "entries": [{"id": "vidNewest01", "title": "The newest upload", "duration": 240.0}],
    });
    let script = format!("echo \"$GROQ_API_KEY$*\" >> \"$HOME/.asked\"; echo '{described}'");
    let program = user.script(".bin/yt-dlp", &script);
    user.set("GROQ_API_KEY", "a-secret");
    let video = || json!({"video": "-2BFZsiVejU"});
    fails(&user, "get_transcript", video(), "layout that I don't know");
    assert_eq!(user.read(".asked"), "");

    user.set("JIPSA_YTDLP", program);
    assert_eq!(gives(&user, "get_transcript", video())["lang"], "ko");
    let found = gives(&user, "search_videos", json!({"query": "--exec id"}));
    let listed = gives(&user, "list_channel_videos", json!({"channel": "@some"}));
    assert_eq!([&found["videos"][0]["duration_s"], &listed["videos"][0]["duration_s"]], [240, 240]);
    let asked = user.read(".asked");
    assert!(asked.lines().all(|line| line.starts_with("--ignore-config ")), "{asked}");
    assert_eq!(
        asked.lines().map(|line| line.split_once(" -- ").unwrap().1).collect::<Vec<_>>(),
        [
            "https://www.youtube.com/watch?v=-2BFZsiVejU",
            "ytsearch20:--exec id",
            "https://www.youtube.com/@some/videos"
        ]
    );
}

#[test]
fn a_long_video_is_summarized_in_parts_and_nothing_is_paid_for_twice() {
    let (mut user, _youtube) = with_youtube(|request| match request.starts_with("captions") {
        true => youtube::captions((0..900).map(|n| (n * 4, format!("This is point number {n}.")))),
        false => usual(request),
    });
    let model = ModelServer::script([
        Say::text("- [00:04] Early\n- [59:00] Not in this part"),
        Say::raw(400, "text/plain", "a mishap"),
        Say::text("- [59:00] Late"),
        Say::text("- [00:04] Early\n- [59:00] Late\n- [75:00] Made up"),
    ]);
    user.use_model(&model);
    let arguments = || json!({"video": "vidNewest01", "mode": "bullet", "lang": "ko"});
    fails(&user, "summarize_video", arguments(), "could not take");
    let summary = "- [00:04] Early\n- [59:00] Late\n- Made up";
    for model_calls in [2, 0] {
        let expected = json!({"summary": summary, "model_calls": model_calls});
        assert_eq!(gives(&user, "summarize_video", arguments()), expected);
    }
    let [first, _, second, last] = model.heard().try_into().unwrap();
    assert_eq!((first.text() + &second.text()).matches("This is point").count(), 900);
    assert!(
        last.text().contains("- Not in this part\n- [59:00] Late") && last.text().contains("`ko`")
    );
    assert!(first.body["tools"].is_null());
}

#[test]
fn a_summary_that_was_cut_says_so_and_is_not_cached() {
    let (mut user, _youtube) = with_youtube(usual);
    let half =
        json!({"choices": [{"message": {"content": "It is about"}, "finish_reason": "length"}]});
    let model = ModelServer::script([ok(half), Say::text("It is about Swift.")]);
    user.use_model(&model);
    let summarize = || gives(&user, "summarize_video", json!({"video": "vidNewest01"}));
    let summary = "It is about\n\nThe model was cut short, so this summary is incomplete.";
    assert_eq!(summarize(), json!({"summary": summary, "model_calls": 1, "cut": true}));
    for model_calls in [1, 0] {
        assert_eq!(
            summarize(),
            json!({"summary": "It is about Swift.", "model_calls": model_calls})
        );
    }
}

#[test]
fn summaries_stop_at_the_turns_limit_of_model_calls() {
    let (mut user, _youtube) = with_youtube(|request| match request.starts_with("captions") {
        true => youtube::captions([(0, request)]),
        false => usual(request),
    });
    let summary = |n| ("summarize_video", json!({"video": format!("video{n:06}")}));
    let plan = Say::plan(&(0..30).map(summary).collect::<Vec<_>>());
    let model = ModelServer::start(move |heard| match heard.is_planning() {
        true => plan.clone(),
        false => Say::text("The gist"),
    });
    user.use_model(&model);
    let done = user.ask("what do they all say?", &["--yes"]).done();
    assert_eq!(done["error"]["code"], "limit_model_calls");
    assert_eq!(model.heard().len(), 24);
}

#[test]
fn a_routine_that_is_run_without_the_model_summarizes_nothing() {
    let (mut user, _youtube) = with_youtube(usual);
    let plan = Say::plan(&[("summarize_video", json!({"video": "vidNewest01"}))]);
    let model = ModelServer::script([plan, Say::text("The gist")]);
    user.use_model(&model);
    user.run(&["ask", "-c", "news", "what is new?", "--yes"]).exits(0).says("The gist");
    user.run(&["routines", "save", "gist", "-c", "news", "--param", "video=vidNewest01"]).exits(0);
    let run = ["routines", "run", "gist", "video=vidLongest3", "--yes", "--no-model", "--json"];
    assert_eq!(user.run(&run).done()["error"]["code"], "needs_model");
    assert_eq!(model.heard().len(), 2);
}

#[test]
fn a_video_plays_from_the_given_second() {
    let (user, _youtube) = with_youtube(usual);
    let plays = |user: &Sandbox, tool, arguments, end: &str| {
        let url = format!("https://www.youtube.com/watch?v={end}");
        assert_eq!(gives(user, tool, arguments)["url"], url);
        eventually("the browser opens", || user.opened().contains(&url));
    };
    plays(&user, "open_in_app", json!({"video": "-2BFZsiVejU", "t": 95.7}), "-2BFZsiVejU&t=95s");
    plays(&user, "open_in_app", json!({"video": "youtu.be/-2BFZsiVejU?t=1m"}), "-2BFZsiVejU&t=60s");
    plays(&user, "play_youtube", json!({"query": "lofi"}), "vidNewest01");
}

#[test]
fn a_running_app_gets_the_video_and_the_browser_what_it_does_not_play() {
    let (user, _youtube) = with_youtube(usual);
    let player = Player::open(&Home::at(&user.path(".jipsa")).unwrap()).unwrap();
    let app = thread::spawn(move || {
        let mut cues = Vec::new();
        // A caller without the key, a video that is shown, and one that can't be.
        for _ in 0..3 {
            let show = |cue| {
                cues.push(cue);
                cues.len() == 1
            };
            player.answer(show).unwrap();
        }
        cues
    });
    let note: Value = serde_json::from_str(&user.read(".jipsa/player.json")).unwrap();
    let mut stranger = TcpStream::connect(format!("127.0.0.1:{}", note["port"])).unwrap();
    writeln!(stranger, "{}", json!(["guess", {"video": "vidLongest3", "second": 0}])).unwrap();

    let mut agent = StdioClient::start(&user, &[]);
    let mut play = |t| agent.call("open_in_app", json!({"video": "vidNewest01", "t": t}));
    play(95);
    play(2);
    let cue = |second| Cue { video: "vidNewest01".into(), second };
    assert_eq!(app.join().unwrap(), [cue(95), cue(2)]);
    // The app has ended, and left its note behind.
    play(3);
    let url = |t| format!("https://www.youtube.com/watch?v=vidNewest01&t={t}s");
    eventually("the browser opens", || user.opened().len() == 2);
    assert!([2, 3].iter().all(|t| user.opened().contains(&url(t))), "{:?}", user.opened());
}
