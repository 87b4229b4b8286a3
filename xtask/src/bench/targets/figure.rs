//! The lines of the table.

use std::time::Duration;
use std::{fmt, fs};

/// What was measured of Jipsa, and of a peer if there is one.
pub(super) struct Figure {
    work: String,
    ours: Amount,
    peer: Option<(&'static str, Amount)>,
}

/// A number and its unit.
#[derive(Clone, Copy)]
pub(super) struct Amount(pub(super) f64, pub(super) &'static str);

/// A bound in the figure's own unit, or as a multiple of the peer's.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Under(f64),
    AtMost(f64),
    AtLeast(f64),
    AtMostTimesPeer(f64),
    AtLeastTimesPeer(f64),
}

pub(super) fn print_heading() {
    println!("| Work | Jipsa | Peer | Target | Met | Load |\n|---|---|---|---|---|---|");
}

impl Figure {
    pub(super) fn new(work: impl Into<String>, ours: impl Into<Amount>) -> Self {
        Self { work: work.into(), ours: ours.into(), peer: None }
    }

    pub(super) fn beside(self, peer: &'static str, theirs: impl Into<Amount>) -> Self {
        Self { peer: Some((peer, theirs.into())), ..self }
    }

    /// Prints the line, with the machine's load, by which a disturbed run is told.
    pub(super) fn judge(self, target: Target) {
        let Self { work, ours: ours @ Amount(value, unit), peer } = self;
        let ratio = peer.map_or(f64::NAN, |(_, theirs)| value / theirs.0);
        let (wanted, is_met) = match target {
            Target::Under(bound) => (format!("under {bound}{unit}"), value < bound),
            Target::AtMost(bound) => (format!("{bound}{unit} or less"), value <= bound),
            Target::AtLeast(bound) => (format!("{bound}{unit} or more"), value >= bound),
            Target::AtMostTimesPeer(bound) => (format!("{bound:.2}× or less"), ratio <= bound),
            Target::AtLeastTimesPeer(bound) => (format!("{bound:.2}× or more"), ratio >= bound),
        };
        let ours = if peer.is_some() { format!("{ours} ({ratio:.2}×)") } else { ours.to_string() };
        let peer = peer.map(|(name, theirs)| format!("{name}: {theirs}")).unwrap_or_default();
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let load = load.split(' ').next().unwrap_or_default();
        let met = if is_met { "yes" } else { "NO" };
        println!("| {work} | {ours} | {peer} | {wanted} | {met} | {load} |");
    }
}

impl From<Duration> for Amount {
    fn from(time: Duration) -> Self {
        Self(time.as_secs_f64() * 1e3, " ms")
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(value, unit) = *self;
        let decimals = match value {
            _ if value.fract() == 0.0 => 0,
            ..10.0 => 2,
            ..100.0 => 1,
            _ => 0,
        };
        write!(f, "{value:.decimals$}{unit}")
    }
}
