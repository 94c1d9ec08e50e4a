//! Folders, and all that archives share with them.

use super::*;
use crate::base::limits;

#[test]
fn pictures_are_named_and_ordered_by_file_name_alone() {
    let files = [
        ("a/猫.png", png(6)),
        ("cat 10.PNG", png(3)),
        ("z/deep/cat 9.png", png(2)),
        ("Zoo", png(1)),
        ("license.png", png(4)),
        ("v1.2.gif", png(5)),
    ];
    assert_eq!(load_both(&files), Ok(set_of(&["Zoo", "cat 9", "cat 10", "license", "v1.2", "猫"])));
}

#[test]
fn litter_is_passed_over() {
    let copies = [
        ".hidden.png",
        ".git/logo.png",
        "__MACOSX/a.png",
        "META-INF/icon.png",
        "in/Thumbnails/a.png",
        "@eaDir/a.png/thumb.png",
        "$RECYCLE.BIN/a.png",
        "a.png~",
        "a.png.BAK",
        "#a.png#",
        "c.png.part",
    ];
    let mut files = vec![
        ("a.png", png(1)),
        ("b.png", png(2)),
        ("._a.png", b"\0\x05\x16\x07".into()),
        ("_b.png", b"\0\x05\x16\x07".into()),
        ("Thumbs.db", b"\xd0\xcf\x11\xe0\0\0".into()),
        ("folder.ico", b"\0\0\x01\0".into()),
        ("desktop.ini", "[.ShellClassInfo]".into()),
        ("README", "BMP files work too".into()),
        ("notes.txt", "P1 goes first".into()),
        ("index.html", "<html><svg>".into()),
        ("a.svg", "<svg/>".into()),
        ("all.xcf", b"gimp xcf file\0".into()),
        ("printout.txt", sheet_of(&["a", "b"])),
        ("empty", Vec::new()),
    ];
    files.extend(copies.map(|path| (path, png(1))));
    assert_eq!(load_both(&files), Ok(set_of(&["a", "b"])));
}

#[test]
fn sheets_count_where_there_are_no_images() {
    let files = [("set.txt", sheet_of(&["z", "a"])), ("ReadMe.md", sheet_of(&["example"]))];
    assert_eq!(load_both(&files), Ok(set_of(&["z", "a"])));
}

#[test]
fn all_faults_are_told_at_once() {
    let files = [
        ("cup.png", png(1)),
        ("in/mug.png", png(1)),
        ("fine.png", png(2)),
        ("vector.svg", "<?xml version='1.0'?><svg/>".into()),
        ("wide.pbm", "P4 12 10 ".into()),
    ];
    let message = load_both(&files).unwrap_err();
    let faults: Vec<_> = message.lines().filter_map(|line| line.split(';').next()).collect();
    let expected = [
        "vector.svg: is in the SVG format, which is not supported",
        "wide.pbm: is 12x10 pixels",
        "cup.png and in/mug.png: are the same picture, so no attack tells them apart",
    ];
    assert_eq!(faults, expected);
}

#[test]
fn a_set_holds_two_to_a_thousand_pictures() {
    let names: Vec<String> = (1..=1001).map(|number| number.to_string()).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let files: Vec<_> = (1..).zip(&names).map(|(number, &name)| (name, png(number))).collect();
    assert_fails(load_both(&[]), "holds no pictures");
    assert_fails(load_both(&files[..1]), "holds one picture, and at least two are needed");
    assert_eq!(load_both(&files[..1000]), Ok(set_of(&names[..1000])));
    assert_fails(load_both(&files), "over the limit of 1000 pictures");
}

#[test]
fn a_flood_of_faults_is_cut_off() {
    let names: Vec<String> = (0..130).map(|number| format!("{number}.png")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), Vec::new())).collect();
    let message = Scratch::with(&files).load("").unwrap_err();
    assert_eq!(message.lines().skip(100).collect::<Vec<_>>(), ["and 30 more faults"]);
}

#[test]
fn only_pictures_count_towards_the_size_of_a_folder() {
    let scratch = Scratch::with(&[("a.png", png(1)), ("b.png", png(2)), ("film", Vec::new())]);
    let inflate = |name| {
        let file = fs::File::options().write(true).open(scratch.0.join(name)).unwrap();
        file.set_len(limits::SOURCE_BYTES + 1).unwrap();
    };
    inflate("film");
    assert_eq!(scratch.load(""), Ok(set_of(&["a", "b"])));
    assert_fails(scratch.load("film"), "over the limit of 64 MiB");
    inflate("a.png");
    assert_fails(scratch.load(""), "over the limit of 64 MiB");
}

#[test]
fn loading_reports_its_progress_and_can_be_cancelled() {
    let scratch = Scratch::with(&[("a.png", png(1)), ("b.png", png(2))]);
    let result = crate::os::pictures::load(scratch.0.to_str().unwrap(), &mut |doing| match doing {
        "reading picture 2 of 2" => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    assert_fails(result.map_err(|error| error.to_string()), "cancelled");
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_pipes_are_left_alone() {
    use std::os::unix::fs::symlink;

    let scratch = Scratch::with(&[("set/in/a.png", png(1)), ("far", png(2)), ("other", png(3))]);
    let at = |name| scratch.0.join("set").join(name);
    for (target, name) in
        [("../far", "b.png"), ("in/a.png", "alias.png"), (".", "here"), ("..", "up"), ("me", "me")]
    {
        symlink(target, at(name)).unwrap();
    }
    assert!(process::Command::new("mkfifo").arg(at("pipe.png")).status().unwrap().success());
    assert_eq!(scratch.load("set"), Ok(set_of(&["a", "b"])));
    assert_fails(scratch.load("set/pipe.png"), "is a pipe or a device");

    symlink("gone", at("lost.png")).unwrap();
    assert_fails(scratch.load("set"), "lost.png: cannot be read");
}

#[cfg(unix)]
#[test]
fn controls_in_file_names_reach_neither_names_nor_messages() {
    let names = set_of(&["a[2J", "b"]);
    assert_eq!(load_both(&[("a\x1b[2J.png", png(1)), ("b\n.png", png(2))]), Ok(names));
    assert_fails(load_both(&[("a\x1b\n\u{202e}b.png", Vec::new())]), "ab.png: ");
}
