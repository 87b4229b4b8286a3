# What to type for each cure. SHELL() quotes a name, so that the command can be pasted.
cure_set_up_model = To set up a model, run `jipsa setup`.
cure_choose_model = Choose another with `jipsa setup --model NAME`.
cure_enter_key = To enter a key, run `jipsa setup`.
cure_use_provider = To send your sentences there, run `jipsa setup --provider { $provider }`.
cure_test_server = To check the server, run `jipsa servers test { SHELL($server) }`.
cure_sign_in = To sign in, run `jipsa servers login { SHELL($server) }`.
cure_enable_server = `jipsa servers enable { SHELL($server) }` lets it run.
cure_edit_server = To change that server, run `jipsa servers edit { SHELL($server) }`.
cure_allow_private = To set "allowPrivate", run `jipsa servers edit { SHELL($server) } --allow-private`.
cure_set_client_id = Run `jipsa servers edit { SHELL($server) } --client-id ID`.
cure_accept_tools = Read them with `jipsa tools`, then run `jipsa tools --accept { SHELL($server) }`.
cure_add_folder = { $path ->
        [none] To add a folder, run `jipsa index FOLDER`.
       *[other] To add the folder, run `jipsa index { SHELL($path) }`.
    }
cure_remove_folder = To take it off the list, run `jipsa folders remove { SHELL($path) }`.
cure_index = To finish indexing, run `jipsa index`.
cure_attach = To attach a file, add --attach FILE.
cure_replace = To overwrite it, add --replace.
cure_install = Install { $program }, and try again.
cure_set_variable = Set { $name } where Jipsa is started.
cure_run_doctor = Mend that, and run `jipsa doctor` again.
cure_run_doctor_online = Run `jipsa doctor --online`.
cure_choose_port = To choose another port, run `jipsa serve --port N`.
cure_get_token = `jipsa token` prints the one for /mcp, and `jipsa token --api` the one for /api.
cure_rotate_token = To make a new one, run `jipsa token --rotate`, with --api for the API's.
cure_list_servers = See `jipsa servers list`.
cure_list_tools = See `jipsa tools`.
cure_list_grants = See `jipsa grants`.
cure_list_routines = See `jipsa routines list`.
cure_list_folders = See `jipsa folders list`.
