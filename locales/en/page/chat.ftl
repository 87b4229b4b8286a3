## The sidebar

sidebar_label = Conversations
sidebar_menu = Menu
sidebar_new = New conversation
sidebar_search = Search conversations
sidebar_none = Your conversations will appear here.
sidebar_no_match = No conversation has those words.
sidebar_states =
    .waiting = Waiting for you
    .working = Working
sidebar_reading = Reading your files…
sidebar_skip = Skip to the message box

## A conversation

chat_greeting = What can I do for you?
chat_examples = Things to try
chat_rename = Rename
chat_name = Name
chat_bad_name = A name needs a letter or a number.
chat_export = Export
chat_delete = Delete
chat_delete_title = Delete this conversation?
chat_delete_why = “{ $name }” and all that was said in it will be erased for good.
chat_earlier = Show earlier turns
chat_you = You
chat_open_main = Open in the main window
chat_drop = Drop to attach
export_unfinished = This answer is unfinished.
export_picture_gone = The picture { $name } could not be read.

## Sentences to try. Each must work as it is written

examples_downloads = What's in my Downloads folder?
examples_count = How many PDFs do I have?
examples_folder = Open my home folder
examples_programs = What apps are installed?
examples_music = Play jazz on YouTube
examples_summary = Summarize my newest document

## The message box

composer_label = Message
composer_placeholders =
    .empty = Ask, or type a file's name
    .attached = Say what to do with it
    .editing = Describe the change
composer_editing_why = Jipsa can change a picture, but can't read one. It goes to your image provider, and uses credits.
composer_one_picture = Jipsa changes one picture at a time, so { $name } was left out.
composer_not_a_document = Jipsa can't read a picture such as { $name }. Choose a document.
composer_as_text = Put it in the message
composer_editing = Edit { $name }
composer_send = Send
composer_stop = Stop
composer_attach = Attach a file
composer_pasted = Pasted text
composer_reading = Reading { $name }…
composer_too_large = { $name } is larger than { $megabytes } MB.
composer_files = Matching files
composer_files_hint = ↑↓ to choose, Enter to open
composer_tools = Tools
composer_some_tools = Tools { $count }/{ $of }
composer_tools_title = Tools for this conversation
composer_done = Done

## A turn

turn_planning = Planning…
turn_working = Working…
turn_calls = { $count ->
    [0] No model call
    [one] { $count } model call
   *[other] { $count } model calls
}
turn_offer = Did you mean:
turn_retry = Try again
turn_routine = Save as routine
turn_routine_name = Name of the routine
turn_routine_why = Say this name to do the same again, with no planning.
turn_routine_replace = Replace it
turn_routine_saved = Saved. Say “{ $name }” to run it.
turn_args = Arguments
turn_result = Result
turn_states =
    .waiting = Waiting
    .running = Running
    .ok = Done
    .failed = Failed
    .skipped = Not run
    .unfinished = Stopped after it began, so it may have taken effect
turn_stopped = Stopped.
turn_notes = Notes
turn_details = Details
turn_lost = Jipsa was closed before it could finish this.

## Questions to the user

question_title = May Jipsa do this?
question_no_args = It takes no arguments.
question_answers =
    .once = Allow once
    .always = Always allow
    .trust = Trust this server
    .no = Don't allow
question_asks = The server “{ $server }” asks
question_accept = Send
question_agree = Continue
question_decline = Decline
question_choose = Choose…
question_at_least = Choose at least { $count }.
question_at_most = Choose no more than { $count }.

## Files, videos and pictures

things_open = Open
things_open_named = Open { $name }
things_reveal = Show in folder
things_open_anyway = Open anyway
things_may_run = Open this file?
things_guesses = These come closest, but they are only guesses:
things_sources = Sources
things_away = Away: deleted, or its drive is unplugged
things_more_files = { $count ->
    [one] { $count } more file also matches.
   *[other] { $count } more files also match.
}
things_play = Play { $title }
things_play_from = Play from { $time }
things_player = Video player
things_views = { $count ->
    [one] { $count } view
   *[other] { $short } views
}
things_picture = The image that was made
things_edit = Edit this
