//! The computer's state, in words.

use jipsa_messages::{Lang, Message, Problem, message, problem};
use jipsa_platform::capacity::{DISK_GIGABYTE, Disk, Space};
use jipsa_platform::desktop::Volume;
use jipsa_platform::power::{Battery, Flow};
use jipsa_toolbox::{Item, Part, View};

const MEMORY_GIGABYTE: u64 = 1 << 30;

pub(crate) struct Gauge {
    /// The figure that answers the question, where one does.
    value: Option<String>,
    sentence: Message,
}

/// The first one's figure is shown large.
pub(crate) fn show(gauges: &[Gauge], lang: Lang) -> Result<Part, Problem> {
    let sentences: Vec<_> = gauges.iter().map(|gauge| gauge.sentence.render(lang)).collect();
    let (caption, rest) = sentences.split_first().ok_or(problem!("status_unknown"))?;
    let row = |sentence: &String| Item { title: sentence.clone(), ..Item::default() };
    let view = gauges[0].value.clone().map_or(View::Text, |value| View::Answer {
        value,
        caption: caption.clone(),
        details: rest.iter().map(row).collect(),
        credit: None,
    });
    Ok(Part::new(sentences.join("\n"), view))
}

pub(crate) fn battery(battery: Option<Battery>) -> Gauge {
    let Some(Battery { percent, flow }) = battery else {
        return Gauge { value: None, sentence: message!("status_no_battery") };
    };
    let sentence = match flow {
        Flow::Charging => message!("status_charging", percent = percent),
        Flow::Resting => message!("status_plugged_in", percent = percent),
        Flow::Draining { minutes_left: None } => message!("status_draining", percent = percent),
        Flow::Draining { minutes_left: Some(left) } => {
            message!("status_lasting", percent = percent, hours = left / 60, minutes = left % 60)
        }
    };
    Gauge { value: Some(format!("{percent}%")), sentence }
}

pub(crate) fn disk(Disk { path, space }: &Disk) -> Gauge {
    let [free, total] = [space.free, space.total].map(|bytes| size(bytes, DISK_GIGABYTE));
    let (path, percent) = (path.display(), percent_used(*space));
    let sentence =
        message!("status_disk", path = path, free = free, total = total, percent = percent);
    Gauge { value: Some(free), sentence }
}

pub(crate) fn memory(space: Space) -> Gauge {
    let [used, free, total] = [space.total.saturating_sub(space.free), space.free, space.total]
        .map(|bytes| size(bytes, MEMORY_GIGABYTE));
    let sentence = message!("status_memory", used = used, free = free, total = total);
    Gauge { value: Some(format!("{used} / {total}")), sentence }
}

pub(crate) fn processor(percent: u8) -> Gauge {
    Gauge {
        value: Some(format!("{percent}%")),
        sentence: message!("status_processor", percent = percent),
    }
}

pub(crate) fn volume(Volume { percent, muted }: Volume) -> Gauge {
    match muted {
        true => Gauge { value: None, sentence: message!("status_muted", level = percent) },
        false => Gauge {
            value: Some(format!("{percent}%")),
            sentence: message!("volume", level = percent),
        },
    }
}

pub(crate) fn microphone(muted: bool) -> Gauge {
    let sentence = if muted { message!("microphone_muted") } else { message!("microphone_on") };
    Gauge { value: None, sentence }
}

fn percent_used(Space { total, free }: Space) -> u64 {
    (100.0 - 100.0 * free as f64 / total as f64).round() as u64
}

fn size(bytes: u64, gigabyte: u64) -> String {
    match bytes as f64 / gigabyte as f64 {
        size @ ..1.0 => format!("{size:.2} GB"),
        size @ ..100.0 => format!("{size:.1} GB"),
        size => format!("{size:.0} GB"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_battery_says_how_long_it_lasts_only_when_that_is_known() {
        let said =
            |flow, lang| show(&[battery(Some(Battery { percent: 64, flow }))], lang).unwrap().text;
        let lasting = |minutes_left| Flow::Draining { minutes_left };
        assert_eq!(
            said(lasting(Some(185)), Lang::En),
            "The battery is at 64%, with about 3 h 5 min left."
        );
        assert_eq!(said(lasting(Some(40)), Lang::Ko), "배터리는 64%이고, 약 40분 쓸 수 있습니다.");
        assert_eq!(said(lasting(None), Lang::En), "The battery is at 64%, and is not plugged in.");
        assert_eq!(said(Flow::Charging, Lang::En), "The battery is at 64%, and is charging.");
    }
}
