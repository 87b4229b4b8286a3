jipsa_toolbox::tools! {
    crate::Answers =>
    get_time::GetTime,
    count_days::CountDays,
    read_url::ReadUrl,
    search_web::SearchWeb,
    calculate::Calculate,
    get_weather::GetWeather,
    set_home_place::SetHomePlace,
}
