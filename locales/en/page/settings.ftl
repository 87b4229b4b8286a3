## General

settings_title = Settings
settings_sections =
    .general = General
    .model = Model
    .folders = Folders
    .routines = Routines
    .log = Log
    .agents = Other agents
settings_language = Language
settings_automatic = Automatic
settings_language_why = On Automatic, Jipsa replies in the language that you write in.
settings_theme = Appearance
settings_themes =
    .system = Automatic
    .light = Light
    .dark = Dark
settings_keys = Keyboard
settings_shortcuts =
    .new = New conversation
    .search = Search conversations
    .settings = Settings
    .stop = Stop
    .line = New line
settings_checkup = Check-up
settings_checkup_why = Tries the model, the desktop, the index and each server.
settings_check = Check now
settings_licences = Open-source licences
settings_font_licence = The font's licence

## Other agents

agents_lead = Give Jipsa's tools to another assistant: copy this block into its settings, and restart it.
agents_client = Assistant
agents_file = It belongs in: { $path }
agents_copy = Copy the block

## Routines

routines_lead = A routine repeats a request with no planning. Say its name to run it.
routines_none = There are none yet. Choose “Save as routine” under a reply.
routines_run = Run
routines_steps = { $count ->
    [one] { $count } step
   *[other] { $count } steps
}
routines_exposed = Text from outside had a say in these steps, so Jipsa asks before each action. Approve them if they are what you want.
routines_approve = Approve these steps
routines_remove_why = This routine will be erased.

## The first run

welcome_step = Step { $step } of { $of }
welcome_title = Welcome to Jipsa
welcome_lead = Choose the folders that Jipsa may search. Your files are read on this computer and stay here.
welcome_model_title = Add a model, if you like
welcome_model_lead = Opening programs, finding files and playing videos work without one. With one, Jipsa also answers questions and carries out longer requests.
welcome_skip = Skip for now

## The model

model_current = Jipsa uses the model “{ $name }”.
model_none = No model is set up. Everyday commands and file search work without one.
model_provider = Provider
model_providers =
    .gemini = Gemini
    .openai = OpenAI
    .anthropic = Anthropic
    .groq = Groq
    .ollama = Ollama
    .compatible = Other
model_key = API key
model_key_kept = Leave empty to keep the saved key
model_key_found = Jipsa found a key in { $variable }. To use it, leave this empty and choose “Try and save”.
model_keep_drawings = Let Gemini keep its drawings for up to 55 days, so that edits can build on them
model_drawing_kept = Gemini keeps a copy
model_get_key = Get a key
model_name = Model
model_url = Address
model_more = Model and address
model_privacy = Your sentences, and the passages needed for an answer, go to this provider. Images need a Gemini or OpenAI key.
model_try = Try and save
model_works = It works.
model_forget = Remove model and keys
model_forget_why = Jipsa will erase every API key that it has saved.
