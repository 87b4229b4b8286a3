use jipsa_index::{Depth, Error};

use crate::home::Home;

#[test]
fn ignore_files_keep_the_same_files_from_the_index_and_from_reading() {
    let names = ["a.log", "kept.log", "out/b.txt", "sub/c.log", "sub/d.txt", "sub/e.txt", "f.txt"];
    let home = Home::new(&names.map(|name| (name, "words")));
    home.write("../.gitignore", "*");
    home.write(".gitignore", "*.log\nout/\n!out/b.txt\n!f.txt");
    home.write("sub/.gitignore", "!c.log");
    home.write("sub/.ignore", "d.txt");
    home.write(".jipsaignore", "!kept.log\nf.txt");
    home.update(Depth::Words);
    assert_eq!(home.all(), ["kept.log", "sub/c.log", "sub/e.txt"]);
    for name in names {
        match home.read(name, None, None, 99) {
            Ok(_) => assert!(home.all().contains(&name.into()), "{name}"),
            Err(error) => {
                assert!(matches!(error, Error::Secret(_)) && !home.all().contains(&name.into()));
            }
        }
    }
}

#[test]
fn private_files_are_refused_outside_the_indexed_folders_too() {
    let private = [
        "../.cat.jpg",
        "../.drafts/cat.jpg",
        "../.ssh/cat.jpg",
        "../pictures/id/front.jpg",
        "../project/out/cat.jpg",
        "../pictures/server.pem",
        "../index/cat.jpg",
    ];
    let home = Home::new(&private.map(|name| (name, "")));
    home.write("../.gitignore", "*");
    home.write("../.jipsaignore", "id/");
    home.write("../project/.gitignore", "out");
    home.write("../pictures/cat.jpg", "");
    let judge = |name| home.index.refuse_private(&home.path(name));
    for name in private {
        assert!(matches!(judge(name), Err(Error::Secret(_))), "{name}");
    }
    assert!(judge("../pictures/cat.jpg").unwrap().ends_with("pictures/cat.jpg"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../.cat.jpg", home.path("link.jpg")).unwrap();
        assert!(matches!(judge("link.jpg"), Err(Error::Secret(_))));
    }
}

#[test]
fn in_the_home_folder_only_an_ignore_file_that_leaves_out_everything_is_passed_over() {
    let files = [
        (".gitignore", "*\n!.bashrc"),
        (".ignore", "Medical/"),
        ("Medical/results.txt", "d"),
        (".jipsaignore", "diary.txt"),
        ("diary.txt", "a"),
        ("Documents/lease.txt", "b"),
        ("site/.gitignore", "*"),
        ("site/bundle.js", "c"),
    ];
    let home = Home::with(&files, |it| it.user_folder = Some(it.folder.with_file_name("files")));
    home.update(Depth::Words);
    assert_eq!(home.all(), ["Documents/lease.txt"]);
    assert_eq!(home.read("Documents/lease.txt", None, None, 9).unwrap().text, "b");
    for name in ["diary.txt", "Medical/results.txt"] {
        assert!(matches!(home.read(name, None, None, 9), Err(Error::Secret(_))), "{name}");
    }
    assert_eq!(home.index.folders().unwrap()[0].ignored, 3);
}
