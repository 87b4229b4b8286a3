# What only a terminal or another agent is told. Nothing else but a cure may name a command.
cannot_start = Jipsa could not start: { $cause }
terminal_failed = The terminal failed: { $cause }
line_not_utf8 = That line was not UTF-8 text.
line_too_long = That line is too long: the limit is { $megabytes } MB.
planning = Planning…
chat_welcome = Conversation { $name }. Ctrl-C cancels a turn, and Ctrl-D leaves.
answer_once = yes, once
answer_always = always
answer_trust = trust this server
answer_no = no
tool_changed = CHANGED. If you agree with it, run: jipsa tools --accept { SHELL($server) }
grants_none = Nothing is granted.
grants_revoked = Grants revoked: { $count }.
grant_tool = runs without a question
grant_flow = may be given text from { $source }
grant_trust = trusted
grant_allow = runs without a question, by the server's settings
grant_trusted = trusted, by the server's settings
grant_server_off = counts again when the server is switched on
grant_server_missing = unused, as the server is no longer in the settings
grant_set_to_ask = unused while the tool is set to ask
grant_denied = unused while the tool is denied
grant_asks_to_replace = still asks before it replaces a file
grant_lapsed = lapsed, as the tool has changed
conversations_none = There are no conversations.
conversation_removed = Erased the conversation '{ $name }'.
log_empty = The log is empty.
log_erased = Log entries erased: { $count }.
pipe_ignored = What was piped in was not read. To ask about it, add `--attach -` to the command.
routines_none = There are no routines.
routine_saved = Saved. To run it, say its name: jipsa ask { SHELL($name) }
routine_replaced = Saved in place of the earlier '{ $name }'.
matching_files = These files match:
ask_forgotten = If that was meant as a sentence, run: jipsa ask { SHELL($sentence) }
routine_removed = Removed the routine '{ $name }'.
routine_exposed = Outside text had a say in these steps, so they ask each time. If they are right, run: jipsa routines approve { SHELL($name) }
setup_providers =
    Which provider should plan your requests?
      1) gemini      Google; has a free tier
      2) openai
      3) anthropic
      4) groq        has a free tier
      5) ollama      runs on this computer; no key
      6) compatible  any OpenAI-compatible server
setup_ask_provider = Provider (1-6):
setup_ask_url = Server URL, such as http://127.0.0.1:8080/v1:
setup_ask_model = Model name:
setup_ask_key =
    Get an API key at { $page }
    Paste the key, which won't show, and press Enter:
setup_ask_optional_key = Paste the API key, or just press Enter if it needs none:
setup_needs_provider = Without a terminal I can't ask which provider to use.
    .hint = { $found ->
        [key] I found a key for { $provider } in { $variable }. To use it, run: jipsa setup --provider { $provider }
       *[none] Run: jipsa setup --provider NAME --key-stdin
    }
setup_trying = Trying { $model }…
setup_done = { $model } works, and is now your model.
setup_done_keychain = { $model } works, and is now your model. Its key is in the keychain.
setup_done_file = { $model } works, and is now your model. There is no keychain here, so its key is in { $path }, which only you can read.
consent_private_needed = it needs "allowPrivate": jipsa servers edit { SHELL($server) } --allow-private
server_added = Added { $server }. Try it: jipsa servers test { SHELL($server) }
server_added_disabled = Added { $server }, disabled. To let it run: jipsa servers enable { SHELL($server) }
servers_none = There are no servers. `jipsa servers add` and `jipsa servers import` bring some.
test_resources = It has resources: jipsa servers resources { SHELL($server) }
test_prompts = It has prompts: jipsa servers prompts { SHELL($server) }
edit_needs_change = Give a server's name and what to change, or edit { $path } yourself.
    .hint = See `jipsa servers edit --help`.
client_unintelligible = What came on standard input did not begin an MCP session: { $cause }
    .hint = `jipsa mcp` is for another agent to start. See `jipsa connect`.
approval_needed = { $tool } needs the user's approval, and this client has no way to ask for it. { $why }
    .hint = The user can do this with `jipsa call`.
connect_paste = Put this into { $path }, or add --write.
connect_stdio_only = Claude Desktop takes only local servers in its settings file.
    .hint = Leave out --http.
offer_keys = Press Enter for yes, or type something else.
question_unanswered = Nothing was done. Say it all in one sentence, or use `jipsa chat`.
