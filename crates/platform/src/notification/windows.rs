//! Toasts.

use super::{Notification, Snooze, escaped};

#[cfg(windows)]
pub(super) fn show(notification: &Notification) -> windows::core::Result<()> {
    use windows::Data::Xml::Dom::XmlDocument;
    use windows::UI::Notifications::{ToastNotification, ToastNotificationManager};

    const APP: &str = "Jipsa.Reminders";
    // Windows shows the toasts only of a program that it knows, and the command has no shortcut.
    let key = format!(r"Software\Classes\AppUserModelId\{APP}");
    windows_registry::CURRENT_USER.create(key)?.set_string("DisplayName", "Jipsa")?;
    let content = XmlDocument::new()?;
    content.LoadXml(&toast(notification).into())?;
    ToastNotificationManager::CreateToastNotifierWithId(&APP.into())?
        .Show(&ToastNotification::CreateToastNotification(&content)?)
}

fn toast(Notification { title, body, rings, snooze }: &Notification) -> String {
    let (scenario, audio) = if *rings {
        (r#" scenario="reminder""#, r#"src="ms-winsoundevent:Notification.Reminder""#)
    } else {
        ("", r#"silent="true""#)
    };
    let (title, body) = (escaped(title), escaped(body));
    let actions = snooze.as_ref().map(actions).unwrap_or_default();
    format!(
        r#"<toast{scenario}><visual><binding template="ToastGeneric"><text>{title}</text><text>{body}</text></binding></visual><audio {audio}/>{actions}</toast>"#
    )
}

/// The system's own buttons work even after Jipsa has ended.
fn actions(Snooze { label, dismiss_label, minutes, .. }: &Snooze) -> String {
    let [label, dismiss] = [label, dismiss_label].map(|it| escaped(it).replace('"', "&quot;"));
    format!(
        r#"<actions><input id="delay" type="selection" defaultInput="{minutes}"><selection id="{minutes}" content="{label}"/></input><action activationType="system" arguments="snooze" hint-inputId="delay" content=""/><action activationType="system" arguments="dismiss" content="{dismiss}"/></actions>"#
    )
}

#[test]
fn a_toast_keeps_its_texts_as_text() {
    let (title, body) = ("a </text> & b".into(), "bell\u{7}".into());
    let toast = toast(&Notification { title, body, rings: true, snooze: None });
    assert!(toast.contains("<text>a &lt;/text&gt; &amp; b</text><text>bell </text>"), "{toast}");
}
