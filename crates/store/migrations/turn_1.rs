//! A turn's results get their views, and its reply is cut into pieces. Only this remembers what the
//! tools of version 0 gave.

use serde_json::{Value, json};

pub(super) fn upgrade(turn: &mut Value) {
    let mut steps = match turn["ran"].take() {
        Value::Array(steps) => steps.into_iter().filter(Value::is_object).collect(),
        _ => Vec::new(),
    };
    turn["pieces"] = pieces(turn, &steps).into();
    turn["order"] = match (turn["source"].as_str(), &turn["plan"]["steps"][0]) {
        (Some("routine"), _) => Value::Null,
        // No rule edited a picture, so that call was the user's own choice.
        (Some("rules"), step) if text(&step["tool"]).starts_with("edit_") => {
            json!({"call": {"sentence": turn["sentence"], "tool": step["tool"], "args": step["args"]}})
        }
        _ => json!({"sentence": text(&turn["sentence"])}),
    };
    for ran in &mut steps {
        let outcome = ran["outcome"].take();
        let (gave, code) = (&outcome["ok"], &outcome["failed"]);
        ran["state"] = match code.as_str() {
            None => "ok",
            Some("declined" | "denied" | "not_found") => "skipped",
            Some(_) => "failed",
        }
        .into();
        ran["code"] = code.clone();
        if gave.is_object() {
            ran["gave"] =
                json!({"data": gave["data"], "parts": parts(ran, gave), "origin": gave["origin"]});
        }
    }
    turn["ran"] = steps.into();
}

/// A reply was its results' texts, or an answer, and then any error.
fn pieces(turn: &Value, steps: &[Value]) -> Vec<Value> {
    let own = |text: &str| json!({"own": {"text": text.trim(), "type": "text"}});
    let prose = |text: &str, unfinished| json!({"own": {"text": without_thinking(text), "type": "prose", "unfinished": unfinished}});
    let (mut rest, mut pieces) = (text(&turn["reply"]), Vec::new());
    if turn["plan"]["then"] == "answer" && turn["status"] == "ok" {
        return vec![prose(rest, false)];
    }
    for (at, ran) in steps.iter().enumerate() {
        let said = text(&ran["outcome"]["ok"]["text"]).trim();
        let clipped = format!("{}…", &said[..said.floor_char_boundary(20_000)]);
        let after = rest.strip_prefix(said).or_else(|| rest.strip_prefix(&clipped));
        if let Some(after) =
            after.filter(|it| !said.is_empty() && it.lines().next().is_none_or(str::is_empty))
        {
            pieces.push(json!({"result": at}));
            rest = after.trim_start();
        }
    }
    let mut report = turn["error"].clone();
    let error = [&report["message"], &report["hint"]].map(text).join("\n").trim().to_owned();
    let (before, after) =
        rest.split_once(&error).filter(|_| !error.is_empty()).unwrap_or((rest, ""));
    pieces.push(match text(&turn["unfinished"]) {
        "" => own(before),
        answer => prose(answer, true),
    });
    if report.is_object() {
        report["kind"] = turn["status"].clone();
        pieces.extend([
            json!({"own": {"text": error, "type": "problem", "report": report}}),
            own(after),
        ]);
    }
    pieces
}

fn parts(ran: &Value, gave: &Value) -> Vec<Value> {
    let (data, said) = (&gave["data"], text(&gave["text"]));
    let results = data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice);
    let results: Vec<_> =
        results.iter().filter(|it| it.is_object() && it["error"].is_null()).collect();
    let all = |field: &str| -> Vec<_> {
        results.iter().filter_map(|it| it[field].as_array()).flatten().collect()
    };
    let about = |thing: Value| json!({"type": "text", "about": thing});
    let program = |is_open: bool| {
        let is_own_window = is_open || ran["step"]["args"]["only_opened"] == true;
        about(
            json!({"type": "program", "name": text(&data["program"]), "is_open": is_open, "is_own_window": is_own_window}),
        )
    };
    let mut part = match text(&ran["step"]["tool"]) {
        "search_files" | "find_files" => {
            let total: u64 = results.iter().filter_map(|it| it["total"].as_u64()).sum();
            let files = all("hits");
            json!({"type": "files", "more": total.saturating_sub(files.len() as u64), "files": files})
        }
        "pick"
            if results.iter().all(|it| {
                it["path"].is_string() && it["name"].is_string() && it["modified"].is_string()
            }) && !results.is_empty() =>
        {
            json!({"type": "files", "files": results, "more": 0})
        }
        "search_videos" | "list_channel_videos" => {
            json!({"type": "videos", "videos": all("videos")})
        }
        "get_video_info" => json!({"type": "videos", "videos": results}),
        "pick"
            if results.iter().all(|it| it["title"].is_string() && it.get("age_s").is_some())
                && !results.is_empty() =>
        {
            json!({"type": "videos", "videos": results})
        }
        "generate_image" | "edit_image" | "edit_local_image" => {
            json!({"type": "pictures", "pictures": results})
        }
        "compose" | "summarize_video" => json!({"type": "prose", "unfinished": false}),
        "launch_program" if data.is_object() => program(true),
        "close_program" if data.is_object() => program(false),
        "control_media" if data["level"].is_number() => about(json!({"type": "sound"})),
        _ => json!({"type": "text"}),
    };
    part["text"] = said.into();
    let calls = ran["calls"].as_array().filter(|calls| !calls.is_empty());
    let calls = calls.map_or(std::slice::from_ref(&ran["step"]["args"]), Vec::as_slice);
    let mut things: Vec<_> = match text(&ran["step"]["tool"]) {
        "read_file" | "open_path" => {
            results.iter().map(|it| json!({"type": "file", "path": text(&it["path"])})).collect()
        }
        "get_transcript" | "summarize_video" => {
            calls.iter().filter_map(|it| video(text(&it["video"]))).collect()
        }
        _ => Vec::new(),
    };
    if let [only] = things.as_mut_slice() {
        part["about"] = only.take();
        things.clear();
    }
    let sources = things.into_iter().map(|it| json!({"text": "", "type": "text", "about": it}));
    let is_picture = |path: &&Value| {
        [".png", ".jpg", ".webp"].iter().any(|it| text(path).ends_with(it))
            && said.contains(text(path))
    };
    let received = all("files").into_iter().filter(is_picture);
    let received =
        received.map(|path| json!({"text": "", "type": "pictures", "pictures": [{"path": path}]}));
    [part].into_iter().chain(sources).chain(received).collect()
}

/// From an id or an address.
fn video(link: &str) -> Option<Value> {
    let mut words = link.split(['/', '=', '?', '&', '#']);
    let id = words.find(|word| word.len() == 11 && !word.contains('.'))?;
    Some(json!({"type": "video", "id": id}))
}

fn without_thinking(answer: &str) -> &str {
    let after = |tag| {
        let thinking = answer.trim_start().strip_prefix(&format!("<{tag}>"))?;
        Some(thinking.split_once(&format!("</{tag}>"))?.1.trim_start())
    };
    ["think", "thinking", "thought", "reasoning"].into_iter().find_map(after).unwrap_or(answer)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
