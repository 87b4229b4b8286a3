video_invalid = '{ $value }' is not a YouTube video's id or link.
    .hint = To find a video by its title, use search_videos.
channel_invalid = '{ $value }' names no YouTube channel.
    .hint = Give its name, @handle, id or link.
video_query_empty = The query is empty.
    .hint = Say what to look for on YouTube.
transcript_cursor_invalid = '{ $value }' is not a cursor of this transcript.
    .hint = Use the next_cursor that get_transcript gave, or none.
videos_none = YouTube found no videos for '{ $query }'.
videos_cut_short = The list is incomplete, as its next page failed: { $cause }
channel_heading = Channel: { $name } ({ $id })
channel_empty = { $name } shows no videos. Either this is the wrong channel, so try its name or link, or it has no uploads.
channel_not_found = YouTube has no channel '{ $name }'.
    .hint = A handle often differs from the channel's name. Try the name, or a link.
video_views =
    { $count ->
        [one] 1 view
       *[other] { $count } views
    }
video_minutes_ago = { $count } min ago
video_hours_ago = { $count } h ago
video_days_ago =
    { $count ->
        [one] 1 day ago
       *[other] { $count } days ago
    }
video_years_ago =
    { $count ->
        [one] 1 year ago
       *[other] { $count } years ago
    }
video_playing = Playing { $name }
play_what = What shall I play?
play_offer = Play "{ $query }" on YouTube
captions_known = Captions: { $known }
captions_automatic = { $lang } (automatic)
video_no_captions = This video has no captions.
    .hint = Retrying won't help, unless it is only hours old. Choose another video.
video_no_such_captions = This video has no captions in '{ $lang }'. It has: { $known }.
    .hint = Leave the language out for the original, which a model can translate.
video_age_gate = The video { $video } is age-restricted, and YouTube shows it only to those signed in.
    .hint = Retrying won't help. It can still be played in your browser.
video_unavailable = The video { $video } is unavailable: it was removed, or never existed.
    .hint = Retrying won't help. Check the id or link.
video_unplayable = YouTube won't play the video { $video }: { $reason }
    .hint = Retrying is unlikely to help.
video_too_long = This video's transcript is too long to summarize.
    .hint = Read the part that matters with get_transcript.
summary_cut = The model was cut short, so this summary is incomplete.
summary_empty = The model wrote no summary.
    .hint = Try again, or choose another model.
youtube_bot_check = YouTube wants a sign-in to confirm that this is not a bot.
    .hint = Don't retry now. Try later, or without a VPN; an up-to-date yt-dlp may also get through.
youtube_captcha = YouTube has blocked this network's requests, and asks for a captcha.
    .hint = Don't retry now, which prolongs it. Try in a few hours, or from another network.
youtube_rate_limited = YouTube's rate limit is reached: too many requests.
    .hint = Wait before you retry. It can last an hour.
youtube_consent = YouTube sent its cookie consent page instead of an answer.
    .hint = Retrying won't help from this network. An up-to-date yt-dlp may get through.
youtube_empty = YouTube sent an empty reply ({ $call }), as it does when it wants a browser's token.
    .hint = Retrying is unlikely to help. Install or update yt-dlp, which Jipsa falls back on.
youtube_layout = YouTube's reply ({ $call }) has a layout that I don't know.
    .hint = Retrying won't help. Update Jipsa or yt-dlp, and report what Jipsa's own check finds.
youtube_not_found = YouTube did not find what was asked for ({ $call }, HTTP 404).
    .hint = Retrying won't help.
youtube_rejected = YouTube refused the request ({ $call }, HTTP { $status }).
    .hint = Retrying won't help. Update Jipsa or yt-dlp, or youtube_clients in config.toml.
youtube_failing = YouTube is failing (HTTP { $status }).
    .hint = Try again in a moment.
youtube_unreachable = I could not reach YouTube: { $cause }
    .hint = Check the network, and try again.
youtube_url_invalid = The address set for YouTube, '{ $url }', is not an http or https URL.
youtube_client_invalid = The YouTube client setting '{ $name }' is incomplete.
    .hint = youtube_players needs a client, and a client needs a number, clientVersion and userAgent.
ytdlp_absent = yt-dlp is not installed.
ytdlp_failed = yt-dlp failed: { $cause }
