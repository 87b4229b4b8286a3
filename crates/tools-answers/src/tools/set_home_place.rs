use jipsa_language::Slots;
use jipsa_messages::{Problem, message};
use jipsa_store::Settings;
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::get_weather::place_in;
use crate::Answers;
use crate::places::Place;

/// Sets the place whose weather is meant when the user names none.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetHomePlace {
    /// A town, with its region after a comma if others have its name.
    pub(super) place: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct HomePlace {
    /// As it was resolved.
    place: String,
}

impl Tool for SetHomePlace {
    const NAME: &'static str = "set_home_place";
    const EFFECTS: &[Effect] = &[Effect::OutsideRead, Effect::Action];
    const INTENTS: &[Intent<Answers>] = &[("set_home_place", plan)];
    type Host = Answers;
    type Output = HomePlace;

    fn run(self, host: &Answers, call: &Call) -> Result<Done<HomePlace>, Problem> {
        let name = self.place.trim();
        let place = host.weather.find(name, call)?.name;
        Settings::change(&host.settings.home, &[("home_place", Some(name))])?;
        let text = message!("weather_home_set", place = place);
        Ok(call.done(HomePlace { place }, &text))
    }
}

fn plan(slots: &Slots<'_>, _: &Answers, context: &Context<'_>) -> Calls {
    let place = place_in(slots, context)?.ok_or(Miss::Unsure)?;
    let is_sure = slots.has("named") || Place::named(&place).is_some();
    let label = message!("weather_home_offer", place = place);
    let calls = vec![SetHomePlace { place }.into()];
    if is_sure { Ok(calls) } else { Err(Miss::Near(calls, label)) }
}
