jipsa_toolbox::tools! {
    crate::Files =>
    search_files::SearchFiles,
    find_files::FindFiles,
    read_file::ReadFile,
    open_path::OpenPath,
    count_files::CountFiles,
    list_folders::ListFolders,
    index_files::IndexFiles,
}
