jipsa_toolbox::tools! {
    crate::Answers =>
    get_time::GetTime,
    count_days::CountDays,
    read_url::ReadUrl,
    search_web::SearchWeb,
}
