## Search by meaning

search_model_label = Search by meaning
search_model_best = Best ({ $megabytes } MB)
search_model_lighter = Lighter ({ $megabytes } MB)
search_model_off = Off
search_model_why = Jipsa downloads a model of that size once. The lighter one suits a slow computer, and misses more files. With neither, files are found by their names and words.
search_model_own = Your settings name another model: { $model }

## Folders

folders_lead = Jipsa searches these folders, and follows their changes while it runs.
folders_known =
    .documents = Documents
    .desktop = Desktop
    .downloads = Downloads
folders_add = Add a folder
folders_other = Another folder
folders_path = Folder
folders_up = Up one level
folders_go = Go
folders_choose = Choose this folder
folders_empty = There are no folders in here.
folders_remove_why = Jipsa will forget what is in this folder. Your files are left alone.
folders_states =
    .offline = Missing or unplugged
    .unreadable = Jipsa is not allowed to look into this folder
    .disk_full = Stopped: the disk is full
    .read_only = Stopped: Jipsa's own folder is read-only
    .failing = Stopped: indexing has failed
    .reading = Reading
    .embedding = Searchable by word, learning meanings
    .deepening = Searchable by word and meaning, finishing long documents
    .recognizing = Reading scans and pictures
    .resting = Searchable by word, resting until the computer is plugged in
    .model_failed = Searchable by word only: the model for search by meaning is unavailable
    .ready = Up to date
folders_will_retry = Jipsa tries again every few minutes. The cause: { $cause }
folders_unreachable = { $count ->
    [one] { $count } item in it can't be read
   *[other] { $count } items in it can't be read
}
folders_all_ignored = An ignore file, such as .gitignore, leaves out everything in it
folders_files = { $count ->
    [one] { $count } file
   *[other] { $count } files
}
folders_newest = last change { $when }
folders_skipped = { $count ->
    [one] { $count } file found by name only
   *[other] { $count } files found by name only
}
folders_left_out = { $count ->
    [one] { $count } item left out
   *[other] { $count } items left out
}
folders_read_photos = Read the text in photos too, not only in scans and screenshots
folders_add_this = Add this folder
folders_more_skipped = { $count ->
    [one] And { $count } more file.
   *[other] And { $count } more files.
}
folders_reasons =
    .encrypted = Has a password, or company DRM
    .no_text = Empty, or a scan that hasn't been read
    .too_large = Too large
    .unreadable = Can't be read
    .no_reader = A kind whose text Jipsa can't read
    .link = A link, which Jipsa doesn't follow
    .unreachable = Out of reach
    .removed = Taken off the list
    .secret = May hold secrets
    .ignored = Named in an ignore file
    .hidden = Hidden
    .clutter = Temporary, or kept by a program
