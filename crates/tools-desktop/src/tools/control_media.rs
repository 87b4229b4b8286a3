use jipsa_language::{Command, Number, Slots};
use jipsa_messages::{Message, Problem, message, problem};
use jipsa_platform::desktop::{self, Desktop, MediaCommand, Playback, Response, Volume};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool, variant,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Host, desktop_problem};

const USUAL_STEP: u8 = 10;

/// Controls the player, the volume or the microphone. `level` is the percent to set, or to step by.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Control {
    action: Action,
    /// Required by `set_volume`. For `volume_up` and `volume_down` it is the step, 10 by default.
    #[schemars(range(max = 100))]
    level: Option<u8>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Play,
    Pause,
    PlayPause,
    Next,
    Previous,
    VolumeUp,
    VolumeDown,
    SetVolume,
    Mute,
    Unmute,
    MuteMicrophone,
    UnmuteMicrophone,
}

/// The player that was addressed, or the sound or the microphone as it is afterwards.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
pub(crate) struct Controlled {
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    muted: Option<bool>,
}

impl Tool for Control {
    const NAME: &'static str = "control_media";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Host>] = &[("media", media), ("volume_again", volume_again)];
    type Host = Host;
    type Output = Controlled;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Controlled>, Problem> {
        let desktop = &*host.desktop;
        let step = self.level.unwrap_or(USUAL_STEP);
        let player = |command, obeyed: Message| {
            let Playback { player, response } = desktop.media(command).map_err(desktop_problem)?;
            let text = match response {
                Response::Obeyed => obeyed,
                Response::Unchanged => message!("media_unchanged"),
                Response::KeyPressed => message!("media_key_pressed"),
                Response::AlreadySilent => message!("media_silent"),
                Response::OutputInUse => message!("media_output_in_use"),
            };
            Ok(call.done(Controlled { player, ..Controlled::default() }, &text))
        };
        let changed = match self.action {
            Action::Play => return player(MediaCommand::Play, message!("media_playing")),
            Action::Pause => return player(MediaCommand::Pause, message!("media_paused")),
            Action::PlayPause => return player(MediaCommand::PlayPause, message!("media_toggled")),
            Action::Next => return player(MediaCommand::Next, message!("media_next")),
            Action::Previous => return player(MediaCommand::Previous, message!("media_previous")),
            Action::VolumeUp => desktop
                .volume()
                .and_then(|now| make_audible(desktop, now.percent.saturating_add(step))),
            Action::VolumeDown => desktop
                .volume()
                .and_then(|now| desktop.set_volume(now.percent.saturating_sub(step))),
            Action::SetVolume => {
                make_audible(desktop, self.level.ok_or(problem!(Invalid: "level_missing"))?)
            }
            Action::Mute => desktop.set_muted(true),
            Action::Unmute => desktop.set_muted(false),
            Action::MuteMicrophone => return switch_microphones(true, host, call),
            Action::UnmuteMicrophone => return switch_microphones(false, host, call),
        };
        let Volume { percent, muted } =
            changed.and_then(|()| desktop.volume()).map_err(desktop_problem)?;
        let text = if muted { message!("muted") } else { message!("volume", level = percent) };
        let sound = Controlled { player: None, level: Some(percent), muted: Some(muted) };
        Ok(call.done(sound, &text).about(Thing::Sound))
    }
}

fn media(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let follows_answer = context.seen.last().is_some_and(|turn| turn.is_answer);
    if follows_answer && context.sentence.contains("vague") {
        return Err(Miss::Unsure);
    }
    // "Too loud" is only the reason, when the sentence goes on to say what to do about it.
    let is_remedy = |it: &Command<'_>| it.intent == "media" && !it.slots.has("complaint");
    if slots.has("complaint") && context.reading.iter().any(is_remedy) {
        return Ok(Vec::new());
    }
    let level = level(slots)?;
    let action = variant(slots, "action").ok_or(Miss::Unsure)?;
    let about = match action {
        Action::Play | Action::Pause | Action::PlayPause | Action::Next | Action::Previous => None,
        _ => Some(Thing::Sound),
    };
    Ok(vec![Planned { about, ..Control { action, level }.into() }])
}

/// "A bit more" and "make it 30" are about the volume only right after it was changed.
fn volume_again(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let (last, _) = context.last::<Control>().ok_or(Miss::Unsure)?;
    let was_step = matches!(last.action, Action::VolumeUp | Action::VolumeDown);
    let call = match (variant(slots, "action"), level(slots)?) {
        _ if !was_step && !matches!(last.action, Action::SetVolume) => return Err(Miss::Unsure),
        (Some(action), _) => Control { action, level: None },
        (None, level @ Some(_)) => Control { action: Action::SetVolume, level },
        (None, None) if was_step => last,
        (None, None) => return Err(Miss::Unsure),
    };
    Ok(vec![Planned { about: Some(Thing::Sound), ..call.into() }])
}

fn level(slots: &Slots<'_>) -> Result<Option<u8>, Miss> {
    let percent = |level: Number| level.whole().filter(|it| *it <= 100).ok_or(Miss::Unsure);
    slots.span().map(percent).transpose()
}

/// Whoever asks for a level, or for more, expects to hear it.
fn make_audible(desktop: &dyn Desktop, level: u8) -> desktop::Result<()> {
    desktop.set_volume(level.min(100))?;
    desktop.set_muted(false)
}

fn switch_microphones(muted: bool, host: &Host, call: &Call) -> Result<Done<Controlled>, Problem> {
    host.desktop.set_microphones_muted(muted).map_err(desktop_problem)?;
    if host.microphones_muted()?.contains(&!muted) {
        return Err(problem!(Rejected: "microphone_unchanged"));
    }
    let text = if muted { message!("microphone_muted") } else { message!("microphone_on") };
    let microphone = Controlled { muted: Some(muted), ..Controlled::default() };
    Ok(call.done(microphone, &text).about(Thing::Sound))
}
