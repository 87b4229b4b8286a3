servers_title = Servers
servers_lead = An MCP server gives Jipsa more tools. Jipsa asks before it uses one.
servers_none = You have no servers yet.
servers_add = Add a server
servers_export = Export
servers_export_all = Keep every value, passwords and keys too
servers_export_keeps = Whoever gets the file can read these:
servers_export_leaves = These may be secret, so they are left out and have to be given again: { $names }
servers_ways =
    .paste = Paste
    .form = Fill in
    .import = Import
servers_way = How to add it
servers_paste = The server's JSON or address
servers_paste_why = Paste the block from the server's instructions. Nothing runs yet.
servers_import_why = Jipsa looks in the settings of Claude, Cursor, VS Code and others. Nothing runs yet.
servers_from_file = Choose a file
servers_name = Name
servers_kind = Where it runs
servers_kinds =
    .local = On this computer
    .remote = At an address
servers_command = Command
servers_args = Arguments, one on each line
servers_url = Address
servers_env = Environment variables
servers_headers = Headers
servers_client_id = Client ID for signing in
servers_pair_name = Name
servers_pair_value = Value
servers_saved_value = Saved. Type to replace it
servers_moving = This is another host or program, so saving takes these out: { $keys }. Type a key again to keep it.
servers_left_behind = It now leads somewhere else, so these were taken out: { $keys }
servers_add_pair = Add one
servers_runs = This command will run on your computer, with your rights:
servers_connects = Jipsa will connect to:
servers_given = It is given:
servers_discloses = The value of your { $variable } goes to { $to }.
servers_unset = It needs these values, which this computer doesn't have. Type them here:
servers_trust = Jipsa will trust the descriptions of a server's tools like your own words, and the server gets whatever is sent to them. Add only a server whose makers you trust.
servers_dropped = Left out, as Jipsa has no such setting: { $keys }
servers_private = Allow plain HTTP and addresses in my own network
servers_present = Already in Jipsa: { $names }
servers_test = Test
servers_tools = { $count ->
    [one] { $count } tool
   *[other] { $count } tools
}
servers_add_these = { $count ->
    [0] Add
    [1] Add
   *[other] Add { $count } servers
}
servers_on = Use { $name }
servers_edit = Edit
servers_sign_in = Sign in
servers_sign_in_later = This server needs you to sign in. Add it, then choose “Sign in”.
servers_signing_in = Finish signing in, in your browser.
servers_sign_out = Sign out
servers_remove_why = The server is removed from Jipsa, with its sign-in and all that you allowed it.
servers_permissions_of = { $count ->
    [one] { $count } tool and its permission
   *[other] { $count } tools and their permissions
}
servers_permissions =
    .ask = Ask
    .granted = Always, except to replace a file
    .allow = Allow
    .deny = Never
servers_changed = Some of its tools are new or have changed. Read them below, then accept them.
servers_changed_tool = Changed
servers_accept = Accept the changes
