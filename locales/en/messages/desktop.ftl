opened = Opened { $name }.
closed = Closed { $name }.
closed_to_tray = { $name } closed its window, but is still running in the background.
close_waiting = I asked { $name } to close, but it is still open. It may be asking about unsaved work.
no_window = That program runs in the background with no window, so I left it alone. Quit it from its tray icon, or have me force it closed.
not_running = { $name } is not running.
several_running = Several such programs are running: { $programs }.
    .hint = Say which one to close.
cannot_ask_to_close = On Wayland I can't see this program's windows, and it offers no other way to ask it to close.
    .hint = Close it yourself, or force it closed, which loses unsaved work.
windows_unseen = I can't see that program's windows from here, so I left it running. It may be in a terminal, or on another screen.
    .hint = Close it yourself, or force it closed, which loses unsaved work.
opened_window_gone = No open window of { $name } is one that I just opened, so I closed nothing.
    .hint = To close all of its windows, say "close { $name }".
opened_window_unclear = I can't tell which window of { $name } I opened, so I closed none.
    .hint = To close all of its windows, say "close { $name }".
window_shares_process = Forcing { $name } closed could take other windows with it, so I left it.
    .hint = Have me close it without force.
why_older_windows =
    { $count ->
        [1] This also closes a window of { $name } that was open before I opened one.
       *[other] This also closes { $count } windows of { $name } that were open before I opened one.
    }
why_agent_destroys = Another agent asks for this, and it could lose your work.
why_agent_spending = Other agents have made { $count } paid calls that you weren't asked about. Agreeing allows this one and a few more. To be asked no more, set { $tool } = "allow" under [permissions] in config.toml.
start_failed = { $name } did not open after all. It failed just after it started ({ $cause }).
start_found_no_handler = { $name } did not open after all: no program is set up to open that kind of thing.
    .hint = Choose a default program for it in the system's settings.
it_unclear = I can't tell which program you mean.
program_not_found = No installed program is called '{ $name }'.
    .hint = Ask for the list of installed programs to see their names.
program_not_sure = No installed program is called '{ $name }'. Did you mean: { $near }?
programs_listed =
    { $count ->
        [0] No program matches.
        [1] { $names }
       *[other] { $count } programs: { $names }
    }
launch_burst = { $name } was just opened several times, so I refused to open it again.
    .hint = Wait { $seconds } seconds if you do want another.
not_a_web_address = '{ $url }' is not an http or https address, so I did not open it.
folder_not_found = I found no folder called '{ $name }'.
    .hint = Give its full path.
several_folders =
    Several folders are called '{ $name }':
    { $paths }
    .hint = Give the path of the one you mean.
volume = The volume is { $level }%.
muted = The sound is muted.
level_missing = set_volume needs a level from 0 to 100.
media_playing = Playing.
media_paused = Paused.
media_toggled = Switched between play and pause.
media_next = Skipped to the next track.
media_previous = Went back to the previous track.
media_unchanged = I told the player, but it hasn't changed.
media_key_pressed = I pressed the media key. This system doesn't tell me what is playing, so I can't see what that did.
media_silent = Nothing is playing, so there was nothing to pause.
media_output_in_use = Some program is using the sound, and the play key could pause it, so I pressed nothing. Ask me to switch between play and pause if you hear nothing.
no_handler = No program is set up to open that kind of thing.
    .hint = Choose a default program for it in the system's settings.
no_player = No media player is running.
no_sound_server = I can't reach this computer's sound system, so I can't see or change the sound.
    .hint = Check that sound works in other programs. Jipsa needs PulseAudio or PipeWire to be running.
no_sound_device = I found no speakers or microphone to use for that.
    .hint = Plug one in, or choose it in the system's sound settings.
keys_not_permitted = macOS doesn't let me press the media keys.
    .hint = Allow Jipsa, or the terminal that runs it, in System Settings > Privacy & Security > Accessibility.
command_missing = The command `{ $command }` is not installed.
desktop_failed = The desktop could not do that: { $cause }
desktop_unsupported = Jipsa can control the desktop only on Windows, macOS and Linux.
