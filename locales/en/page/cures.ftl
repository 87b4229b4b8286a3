# What the page offers beside a fault.

cures =
    .add_model = Add a model
    .change_model = Model settings
    .test_server = See the server
    .enable_server = Switch the server on
    .sign_in = Sign in to the server
    .accept_tools = Read the changes
    .edit_server = Edit the server
    .allow_private = Allow the address
    .set_client_id = Enter a client ID
    .list_servers = Servers
    .add_folder = Choose folders
    .folder_added = Added. See how far it has come
    .list_folders = See the folders
    .list_routines = See the routines
    .run_doctor = Go to the check-up
    .attach = Attach a file and try again
cure_add_this_folder = Make { $path } searchable
cure_install = Install { $program }, and try again.
cure_set_variable = Set the environment variable { $name }, and start Jipsa again.
