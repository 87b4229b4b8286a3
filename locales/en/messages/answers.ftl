## Services

answers_address = { $url } is no address for { $service }. It must start with http:// or https://.
answers_unreachable = Couldn't reach { $service } ({ $cause }). Check the internet connection.
answers_refused = { $service } answered with the error { $status }. Try again later.
answers_garbled = { $service } sent a reply that Jipsa can't read. Try again later.

## Sums

sum_unreadable = “{ $text }” isn't a sum that Jipsa can read. Write it like (12 + 3) * 4, 15% of 84 or 5 km to miles.
sum_too_long = That sum is too long. It may have { $tokens } numbers and signs, and { $depth } brackets within each other.
sum_too_large = The result is too large to work out.
sum_by_zero = Nothing can be divided by zero.
sum_units_differ = Those units measure different things, so one can't be turned into the other.
sum_no_number = That has no ordinary number as its result.
sum_failed = Couldn't work that out: { $cause }
sum_offer = Work out { $sum }
sum_total = Total
sum_that_is = That is
sum_binary = Counted by 1,024, as Windows does
rate_credit = Rate of { $date }, from Frankfurter
rate_unknown = There is no exchange rate for { $code }.
rate_stale = No newer rates could be fetched, so these are the last that Jipsa saved.

## Weather

weather_which_place = Which town do you live in? I'll remember it for the weather.
weather_no_home = Jipsa doesn't know where you live. Name a place, or say “I live in Busan”.
weather_home_set = Your home place is now { $place }. To change it, say “I live in …”.
weather_home_offer = Make { $place } your home place
weather_place_unknown = Couldn't find a place called “{ $place }”. Try a larger town nearby.
weather_out_of_reach = There is a forecast only from { $from } to { $to }.
weather_offer = The weather in { $place }
weather_credit = Weather data by Open-Meteo.com (CC BY 4.0)
weather_now = now
weather_days = { $count } days
weather_range = { $low } to { $high }
weather_chance = { $percent }% chance of precipitation
weather_sky = { $sky ->
    [clear] Clear
    [partly_cloudy] Partly cloudy
    [fog] Fog
    [drizzle] Drizzle
    [rain] Rain
    [heavy_rain] Heavy rain
    [freezing_rain] Freezing rain
    [showers] Showers
    [snow] Snow
    [heavy_snow] Heavy snow
    [thunderstorm] Thunderstorm
   *[overcast] Overcast
}
weather_feels = Feels like
weather_amount = Precipitation
weather_snowfall = Snowfall
weather_wind_now = Wind now
weather_wind = Strongest wind
weather_humidity = Humidity
weather_uv = UV index
weather_uv_level = { $index ->
    [0] 0, low
    [1] 1, low
    [2] 2, low
   *[other] { $index }, so protect your skin
}
weather_sunrise = Sunrise
weather_sunset = Sunset
weather_raining = It is raining now. Take an umbrella.
weather_snowing = It is snowing now.
weather_rain = Rain is likely ({ $days }). Take an umbrella.
weather_maybe_rain = It may rain ({ $days }). An umbrella wouldn't hurt.
weather_no_rain = No rain is expected.
weather_snow = Snow is expected ({ $days }).
weather_no_snow = No snow is expected.
weather_storm = A thunderstorm is expected ({ $days }).
weather_no_storm = No thunderstorm is expected.
weather_clothes = { $level ->
    [0] Wear a winter coat, with a scarf and gloves.
    [1] Wear a coat or a warm jacket.
    [2] Wear a jacket or a sweater.
    [3] Long sleeves will do, or a light jacket.
    [4] Short sleeves will do.
   *[5] It will be hot. Wear shorts and something light.
}
