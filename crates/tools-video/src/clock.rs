//! Times within a video, as people write them.

/// `01:35`, or `1:01:35`.
pub(crate) fn format(seconds: u64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes:02}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// The seconds in `95`, `1:35` or `1:01:35`.
pub(crate) fn parse(text: &str) -> Option<u64> {
    let add = |sum: u64, part: &str| sum.checked_mul(60)?.checked_add(part.parse().ok()?);
    text.trim().split(':').try_fold(0, add)
}

/// The seconds in a link's `95`, `95s` or `1h1m35s`.
pub(crate) fn parse_units(text: &str) -> Option<u64> {
    text.split_inclusive(['h', 'm', 's']).try_fold(0, |sum: u64, part| {
        let (number, unit) = [('h', 3600), ('m', 60), ('s', 1)]
            .into_iter()
            .find_map(|(letter, unit)| Some((part.strip_suffix(letter)?, unit)))
            .unwrap_or((part, 1));
        sum.checked_add(number.parse::<u64>().ok()?.checked_mul(unit)?)
    })
}
