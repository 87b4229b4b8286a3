files_none = No file matches.
files_more = …and { $count } more.
files_counted =
    { $count ->
        [1] There is 1 such file.
       *[other] There are { $count } such files.
    }
hit_missing = The list has no number { $place }; it ends at { $count }.
list_missing = There is no list of files to choose from.
revealed = Showed { $name } in its folder.
read_more = (There is more, from cursor { $cursor }.)
location_page = page { $number }
location_slide = slide { $number }
location_sheet = sheet { $name }
location_attachment = attachment { $name }
location_section = section { $name }
location_elsewhere = elsewhere in the file
folders_none = No folder is indexed yet. Say "index my Documents", or run: jipsa index FOLDER
subfolders_none = { $name } has no folder with indexed files.
folder_ready =
    { $count ->
        [1] 1 file
       *[other] { $count } files
    }
folder_offline = files: { $count }; missing or unplugged
folder_reading = files: { $count }; some not read yet
folder_embedding = files: { $count }; some not searchable by meaning yet
folder_removed = Took { $path } out of the index. Its files are untouched.
index_done = Indexed: { $indexed }. Unchanged: { $unchanged }. Gone: { $removed }.
index_skipped = Found by name only: { $count }.
index_offline = { $path } is missing or unplugged, so its index was kept as it is.
index_unfinished = There is more to index. That goes on while `jipsa chat` runs, or run `jipsa index` to finish it.
stage_crawling = Looking for files
stage_reading = Reading files
stage_waiting = Waiting for another Jipsa to fetch the search model
stage_downloading = Downloading the search model ({ $file })
stage_converting = Preparing the search model
stage_embedding = Words are searchable. Adding meaning
lack_words = Files not read yet, and found by name only: { $count }. Run `jipsa index` to finish.
lack_some_vectors = Files not yet searchable by meaning: { $count }. Run `jipsa index` to finish.
lack_vectors = Only names and words were searched. To search by meaning and across languages too, run `jipsa index`.
lack_disabled = Only names and words are searched, since embedding_model is set to "none".
lack_model = Only names and words are searched, since the model for search by meaning is unavailable: { $cause }
why_new_folder = This reads every file in { $path }, and keeps their text in the index.
why_could_run = { $path } is no ordinary document, image or media file. Opening it may run a program.
embedding_model_invalid = The embedding model '{ $value }' is neither a Hugging Face repository nor a folder.
    .hint = Set embedding_model to "owner/name", "./folder" or "none".
date_invalid = '{ $value }' is not a date.
    .hint = Write it as 2026-03-01, or with a time as 2026-03-01T09:00.
cursor_invalid = '{ $value }' is not a cursor.
    .hint = Use one that search_files or read_file gave, or none.
path_not_found = There is nothing at { $path }.
    .hint = It may have been moved. Search for it by name.
not_a_folder = { $path } is not a folder.
    .hint = Give the folder that it is in.
not_indexed = { $path } is outside the indexed folders.
    .hint = Index its folder first: jipsa index FOLDER
folder_not_listed = { $path } is not one of the indexed folders.
    .hint = See `jipsa folders list`.
folder_list_damaged = The list of indexed folders in { $path } is damaged: { $cause }
    .hint = Mend or delete that file, and index your folders again.
index_failed = I can't use the index in { $path }: { $cause }
    .hint = Check that the disk has room.
file_secret = { $path } is hidden, is named in an ignore file or may hold secrets, so I never read it.
file_without_reader = { $path } is not a kind of file whose text I can read.
file_encrypted = { $path } is locked.
    .hint = Save a copy without the password.
file_without_text = { $path } has no text: it is empty, or a scan.
file_too_large = { $path } is too large to read: { $cause }
