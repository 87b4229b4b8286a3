use jipsa_messages::message;
use jipsa_platform::desktop::Part;
use jipsa_toolbox::{Call, Check, Health};

use crate::Host;

pub(crate) fn check(Host { desktop, .. }: &Host, _: &Call) -> Vec<Check> {
    let lack = |part| match part {
        Part::Screen => message!("doctor_no_screen"),
        Part::WindowList => message!("doctor_wayland"),
        Part::Opener => message!("doctor_no_opener"),
        Part::Sound => message!("doctor_no_sound"),
        Part::Speakers => message!("doctor_no_speakers"),
        Part::Players => message!("doctor_no_players"),
        Part::MediaKeys => message!("keys_not_permitted"),
    };
    let programs = (Health::Ok, message!("doctor_programs", count = desktop.programs().len()));
    let lacks = desktop.missing().into_iter().map(|part| (Health::Warning, lack(part)));
    [programs].into_iter().chain(lacks).map(|it| ("desktop".to_owned(), Ok(it))).collect()
}
