focused = Switched to { $name }.
focus_opened_again = { $name } is running, but I can't see its windows from here, so I opened it again. That may give you a new window.
focus_refused = I asked for the window of { $name }, but the system did not bring it to the front.
    .hint = Look for it in the taskbar.
clipboard_holds =
    The clipboard holds:
    { $text }
clipboard_empty = There is no text on the clipboard.
clipboard_too_long = The text on the clipboard is too long: the limit is { $limit } characters.
clipboard_written = Copied: { $text }
clipboard_cleared = Cleared the clipboard.
clipboard_offer = Copy the words "{ $text }"
clipboard_unchanged = The clipboard did not change. Another program may be looking after it.
no_clipboard = I can't reach the clipboard from here.
    .hint = It takes a desktop that you are signed in to.
nothing_to_copy = My last reply has no text to copy.
    .hint = Say what to copy, as in: copy "hello" to the clipboard.
screenshot_saved = Saved a screenshot: { $path }
no_screen = I can't see the screen from here. It may be locked.
screen_not_permitted = macOS doesn't let me see the screen.
    .hint = Allow Jipsa, or the terminal that runs it, in System Settings > Privacy & Security > Screen Recording.
no_screenshot_portal = On Wayland only the desktop can take a screenshot, and this one doesn't offer to.
screenshot_refused = The desktop did not allow the screenshot.
    .hint = Agree when it asks, or allow screenshots in its privacy settings.
why_restart = This restarts the computer, and unsaved work in any program may be lost.
why_shut_down = This shuts the computer down, and unsaved work in any program may be lost.
power_offer_sleep = Put the computer to sleep
power_offer_shut_down = Shut the computer down
power_locked = Locked the screen.
power_sleeping = I told the computer to sleep.
power_restarting = I told the computer to restart.
power_shutting_down = I told the computer to shut down.
lock_unseen = I asked for the screen to be locked, but did not see it lock. This desktop may have no screen locker.
    .hint = Lock it yourself before you walk away.
no_power_manager = Nothing on this computer takes my orders to sleep, restart or shut down.
microphone_muted = The microphone is muted.
microphone_on = The microphone is on.
microphone_unchanged = At least one microphone did not switch.
    .hint = Switch it in the program that uses it, or in the sound settings.
no_microphone = I found no microphone.
status_no_battery = This computer has no battery that I can see.
status_charging = The battery is at { $percent }%, and is charging.
status_plugged_in = The battery is at { $percent }%. It is plugged in, and not charging.
status_draining = The battery is at { $percent }%, and is not plugged in.
status_lasting =
    { $hours ->
        [0] The battery is at { $percent }%, with about { $minutes } min left.
       *[other] The battery is at { $percent }%, with about { $hours } h { $minutes } min left.
    }
status_disk = Disk { $path } has { $free } free of { $total } ({ $percent }% used).
status_memory = Memory: { $used } of { $total } is in use, and { $free } is free.
status_processor = The processor is { $percent }% busy.
status_muted = The sound is muted, with the volume at { $level }%.
status_unknown = The system doesn't tell me that.
