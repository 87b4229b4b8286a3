jipsa_toolbox::tools! {
    crate::Videos =>
    search_videos::SearchVideos,
    list_channel_videos::ListChannelVideos,
    get_video_info::GetVideoInfo,
    get_transcript::GetTranscript,
    summarize_video::SummarizeVideo,
    open_in_app::OpenInApp,
    play_youtube::PlayYoutube,
}
