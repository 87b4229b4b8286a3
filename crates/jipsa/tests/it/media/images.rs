use std::fs;
use std::path::PathBuf;

use jipsa_testkit::studio::{self, KEY, PNG, PNG_BASE64};
use jipsa_testkit::youtube::ok;
use jipsa_testkit::{Heard, ModelServer, Sandbox, Say, public_data};
use serde_json::{Value, json};

use super::{call, fails, gives};
use crate::sandbox;

fn with_studio(respond: impl FnMut(&Heard) -> Say + Send + 'static) -> (Sandbox, ModelServer) {
    let mut user = sandbox();
    let server = studio::start(&mut user, respond);
    (user, server)
}

fn use_openai(user: &mut Sandbox) {
    user.unset("GOOGLE_API_KEY");
    user.set("OPENAI_API_KEY", KEY);
}

fn error(status: u16, code: &str, message: &str) -> Say {
    Say::raw(
        status,
        "application/json",
        json!({"error": {"code": code, "message": message}}).to_string(),
    )
}

fn ramen() -> Value {
    json!({"prompt": "라면 가게", "aspect_ratio": "16:9"})
}

fn edit(of: &Value) -> Value {
    json!({"previous_interaction_id": of["interaction_id"], "edit_prompt": "make it blue"})
}

fn path(saved: &Value) -> PathBuf {
    saved["path"].as_str().unwrap().into()
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn each_image_is_a_new_file_of_its_real_type_in_the_users_folder() {
    let (user, _studio) = with_studio(studio::usual());
    user.write(".jipsa/config.toml", "image_dir = '~/그림'");
    assert_eq!(gives(&user, "get_image_help", json!({}))["folder"], json!(user.path("그림")));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let run = call(&user, "generate_image", ramen()).exits(0);
                assert!(!run.stdout.contains(PNG_BASE64));
                let path = path(&run.json()["structuredContent"]);
                assert_eq!(path.extension().unwrap(), "png");
                assert_eq!(fs::read(path).unwrap(), PNG);
            });
        }
    });
    assert_eq!(fs::read_dir(user.path("그림")).unwrap().count(), 4);
}

#[test]
fn an_expired_interaction_is_replaced_by_the_saved_image() {
    let mut draw = studio::usual();
    let (user, studio) =
        with_studio(move |request| match request.body.get("previous_interaction_id") {
            Some(_) => error(404, "not_found", "Requested entity was not found."),
            None => draw(request),
        });
    let first = gives(&user, "generate_image", ramen());
    assert_eq!(gives(&user, "edit_image", edit(&first))["interaction_id"], "interaction-2");
    let [_, continued, resent] = studio.heard().try_into().unwrap();
    assert_eq!(continued.body["previous_interaction_id"], "interaction-1");
    assert_eq!(resent.body["input"][0]["content"][0]["data"], PNG_BASE64);
    assert_eq!(resent.body["response_format"]["aspect_ratio"], "16:9");

    fs::remove_file(path(&first)).unwrap();
    fails(&user, "edit_image", edit(&first), "is gone too");
    fails(
        &user,
        "edit_image",
        edit(&json!({"interaction_id": "../../x"})),
        "no image with that id",
    );
}

#[test]
fn what_the_provider_does_not_keep_is_sent_again() {
    let (mut user, studio) = with_studio(studio::usual());
    user.write("cat.txt", PNG);
    let own = gives(
        &user,
        "edit_local_image",
        json!({"image_path": "~/cat.txt", "edit_prompt": "a hat"}),
    );
    gives(&user, "edit_image", edit(&own));
    let again = &studio.heard()[1].body;
    assert_eq!(
        (&again["store"], &again["input"][0]["content"][0]["data"]),
        (&json!(false), &json!(PNG_BASE64))
    );

    use_openai(&mut user);
    gives(&user, "edit_image", edit(&gives(&user, "generate_image", ramen())));
    let [.., last] = <[Heard; 4]>::try_from(studio.heard()).unwrap();
    assert!(
        last.path == "/v1/images/edits" && holds(&last.raw, PNG) && holds(&last.raw, b"1536x864")
    );
}

#[test]
fn the_user_is_told_that_gemini_keeps_drawings_and_can_have_it_keep_none() {
    let (user, studio) = with_studio(studio::usual());
    call(&user, "get_image_help", json!({})).exits(0).says("keep_drawings = false");
    call(&user, "generate_image", ramen()).exits(0).says("keep_drawings = false");

    user.write(".jipsa/config.toml", "keep_drawings = false");
    let run = call(&user, "generate_image", ramen()).exits(0);
    assert!(!run.stdout.contains("keeps"));
    gives(&user, "edit_image", edit(&run.json()["structuredContent"]));
    let [kept, drawn, edited] = studio.heard().try_into().unwrap();
    assert_eq!(
        [&kept.body["store"], &drawn.body["store"], &edited.body["store"]],
        [true, false, false]
    );
    assert_eq!(edited.body["input"][0]["content"][0]["data"], PNG_BASE64);
}

#[test]
fn what_can_be_refused_is_refused_before_any_request() {
    let (mut user, studio) = with_studio(studio::usual());
    fails(
        &user,
        "generate_image",
        json!({"prompt": "a", "aspect_ratio": "7:5"}),
        "1:1, 16:9, 9:16",
    );
    fails(&user, "generate_image", json!({"prompt": " "}), "prompt is empty");
    user.write("key.png", "-----BEGIN PRIVATE KEY-----");
    user.write("huge.png", [PNG, &vec![0; 14_000_000]].concat());
    for (path, words) in [
        ("key.png", "not a PNG"),
        (".", "not a PNG"),
        ("huge.png", "14 MB"),
        ("none.png", "can't read"),
    ] {
        fails(&user, "edit_local_image", json!({"image_path": path, "edit_prompt": "a"}), words);
    }
    use_openai(&mut user);
    fails(&user, "generate_image", json!({"prompt": "a", "aspect_ratio": "8:1"}), "21:9.");
    user.set("JIPSA_IMAGE_DIR", "key.png/images");
    fails(&user, "generate_image", ramen(), "can't write");
    user.set("JIPSA_IMAGE_MODEL", "gemini");
    fails(&user, "generate_image", ramen(), "no API key");
    user.set("JIPSA_IMAGE_MODEL", "groq:x");
    fails(&user, "generate_image", ramen(), "not an image model");
    assert_eq!(studio.heard().len(), 0);
}

#[test]
fn each_failure_reads_clearly_and_is_not_retried() {
    let says =
        |part| ok(json!({"id": "x", "steps": [{"type": "model_output", "content": [part]}]}));
    for (reply, words) in [
        (error(400, "image_safety", "Blocked."), "safety filter"),
        (ok(json!({"status": "failed", "errors": [{"code": "image_safety"}]})), "safety filter"),
        (ok(json!({"candidates": [{"finishReason": "IMAGE_SAFETY"}]})), "safety filter"),
        (says(json!({"type": "text", "text": "Which shop?"})), "no image, and said: Which shop?"),
        (says(json!({"type": "image", "data": "PGh0bWw+"})), "holds no image"),
        (error(401, "authentication", KEY), "rejected the API key"),
        (error(403, "permission_denied", &format!("{KEY} may not")), "… may not"),
        (error(404, "model_not_found", "No."), "was not found"),
        (error(429, "quota_exceeded", "No."), "used up"),
        (error(429, "rate_limit_exceeded", "No."), "rate limit"),
        (Say::raw(504, "text/html", "<html>"), "may have been billed"),
    ] {
        let (user, studio) = with_studio(move |_| reply.clone());
        assert!(!fails(&user, "generate_image", ramen(), words).stdout.contains(KEY));
        assert_eq!(studio.heard().len(), 1);
        assert_eq!(fs::read_dir(user.path(".jipsa/images")).unwrap().count(), 0);
    }
}

#[jipsa_testkit::needs_data("providers")]
#[test]
fn recorded_replies() {
    let folder = public_data("providers");
    for (file, status, words) in [
        ("gemini_interactions/image_steps.json", 200, ".jpg"),
        ("gemini_interactions/text.json", 200, "sent no image"),
        ("gemini/bad_key_400.json", 400, "rejected the API key"),
        ("gemini/quota_429.json", 429, "short-term quota"),
        ("openai/image.json", 200, ".png"),
        ("openai/bad_key_401.json", 401, "rejected the API key"),
        ("openai/no_credit_429.json", 429, "used up"),
    ] {
        let reply = Say::raw(status, "application/json", fs::read(folder.join(file)).unwrap());
        let (mut user, _studio) = with_studio(move |_| reply.clone());
        if file.starts_with("openai") {
            use_openai(&mut user);
        }
        call(&user, "generate_image", ramen())
            .exits(i32::from(!words.starts_with('.')))
            .says(words);
    }
}

#[jipsa_testkit::needs_data("providers")]
#[test]
fn requests_equal_those_of_the_official_sdks() {
    let folder = public_data("providers");
    let (mut user, studio) = with_studio(studio::usual());
    user.write("a.png", PNG);
    let draw =
        |ratio| json!({"prompt": "라면 가게", "aspect_ratio": ratio, "thinking_level": "minimal"});
    let sign =
        |ratio| json!({"image_path": "a.png", "edit_prompt": "add a sign", "aspect_ratio": ratio});
    gives(&user, "generate_image", draw("16:9"));
    gives(&user, "edit_image", edit(&json!({"interaction_id": "v1_test"})));
    gives(&user, "edit_local_image", sign("1:1"));
    use_openai(&mut user);
    gives(&user, "generate_image", draw("3:2"));
    gives(&user, "edit_local_image", sign(""));

    let recorded = fs::read(folder.join("sdk_image_requests.json")).unwrap();
    let mut recorded: Vec<Value> = serde_json::from_slice(&recorded).unwrap();
    recorded.retain(|request| request["method"] == "POST");
    assert_eq!((recorded.len(), studio.heard().len()), (5, 5));
    for (theirs, ours) in recorded.iter().zip(studio.heard()) {
        // What must differ: the random boundary, their dummy image, and its name, which we withhold.
        let boundary =
            |kind: &str| kind.split_once("boundary=").map_or("none", |it| it.1).to_owned();
        let (their_boundary, our_boundary) = (
            boundary(theirs["headers"]["content-type"].as_str().unwrap()),
            boundary(&ours.headers["content-type"]),
        );
        let adapted = |text: &Value| {
            let text = text.as_str().unwrap().replace(&their_boundary, &our_boundary);
            let text = text.replace("AAAA", PNG_BASE64).replace("a.png", "image.png");
            text.replace("PNGBYTES", &String::from_utf8_lossy(PNG))
        };
        assert_eq!(
            [&theirs["method"], &theirs["path"]],
            [&ours.method, &ours.path].map(|it| json!(it)).each_ref()
        );
        for (name, value) in theirs["headers"].as_object().unwrap() {
            assert_eq!(ours.headers[name], adapted(value));
        }
        match serde_json::from_str::<Value>(&adapted(&theirs["body"])) {
            Ok(body) => assert_eq!(ours.body, body),
            Err(_) => assert_eq!(String::from_utf8_lossy(&ours.raw), adapted(&theirs["body"])),
        }
    }
}
