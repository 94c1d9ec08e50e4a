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
fn junk_is_ignored() {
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
fn what_cannot_be_used_is_left_out_with_a_note() {
    let files = [
        ("cup.png", png(1)),
        ("in/mug.png", png(1)),
        ("fine.png", png(2)),
        ("vector.svg", "<?xml version='1.0'?><svg/>".into()),
        ("wide.pbm", "P4 12 10 ".into()),
    ];
    assert_eq!(load_both(&files), Ok(set_of(&["cup", "fine"])));
    let notes = Scratch::with(&files).notes("");
    let expected = [
        "left out vector.svg, which is in the SVG format, which is not supported;",
        "left out wide.pbm, which is damaged or cut short",
        "left out in/mug.png, which is the same picture as cup.png,",
    ];
    assert_eq!(notes.len(), expected.len());
    for (note, start) in notes.iter().zip(expected) {
        assert!(note.starts_with(start), "{note}");
    }
}

#[test]
fn a_webp_beside_another_form_of_itself_is_passed_over() {
    let webp = |number| encode(paint(shape(number), 1, BLACK, WHITE), ImageFormat::WebP);
    let files = [("a.png", png(1)), ("small/a.webp", webp(3)), ("b.webp", webp(2))];
    assert_eq!(load_both(&files), Ok(set_of(&["a", "b"])));
    assert!(Scratch::with(&files).notes("").is_empty());
}

#[test]
fn a_set_holds_two_to_a_thousand_pictures_and_more_are_sampled() {
    let names: Vec<String> = (1..=1001).map(|number| number.to_string()).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let files: Vec<_> = (1..).zip(&names).map(|(number, &name)| (name, png(number))).collect();
    assert_fails(load_both(&[]), "holds no pictures");
    assert_fails(load_both(&files[..1]), "holds one picture, and at least two are needed");
    assert_eq!(load_both(&files[..1000]), Ok(set_of(&names[..1000])));

    let sample = load_both(&files).unwrap();
    let numbers: Vec<usize> = sample.iter().map(|(_, it)| it.name.parse().unwrap()).collect();
    assert!(sample.iter().zip(&numbers).all(|((_, it), &number)| it.black == shape(number)));
    assert_eq!((numbers.len(), numbers[0]), (64, 1));
    assert!(numbers.windows(2).all(|pair| matches!(pair[1] - pair[0], 15 | 16)), "{numbers:?}");
}

#[test]
fn a_sample_is_announced_and_only_its_images_are_decoded() {
    let names: Vec<String> = (0..1280).map(|number| format!("{number}.png")).collect();
    let cut_short = || png(1)[..40].to_vec();
    let contents = (0..).map(|number| if number % 20 == 0 { png(number) } else { cut_short() });
    let files: Vec<_> = names.iter().map(String::as_str).zip(contents).collect();
    let note =
        "took an even sample of 64 of the 1280 pictures in /set, since a set holds at most 1000";
    assert_eq!(Scratch::with(&[("set", zip(&files))]).notes("set"), [note]);
}

#[test]
fn like_notes_are_summed_up_in_one_line() {
    let names: Vec<String> = (0..130).map(|number| format!("{number}.png")).collect();
    let contents = (0..130).map(|number| if number < 100 { Vec::new() } else { png(number % 2) });
    let files: Vec<_> = names.iter().map(String::as_str).zip(contents).collect();
    let [empty, twins] = &Scratch::with(&files).notes("")[..] else { panic!("not two notes") };
    assert!(empty.starts_with("left out 0.png, which is named like an image"), "{empty}");
    assert!(empty.ends_with("The same goes for 1.png, 2.png, 3.png, 4.png and 95 more"), "{empty}");
    assert!(twins.starts_with("left out 28 twins: 102.png (same as 100.png), "), "{twins}");
    assert!(twins.ends_with(" and 24 more"), "{twins}");
}

#[test]
fn a_file_that_is_too_large_is_left_out_unread() {
    let files = [("a.png", png(1)), ("b.png", png(2)), ("c.png", png(3)), ("film", Vec::new())];
    let scratch = Scratch::with(&files);
    for name in ["c.png", "film"] {
        let file = fs::File::options().write(true).open(scratch.0.join(name)).unwrap();
        file.set_len(limits::IMAGE_BYTES + 1).unwrap();
    }
    assert_eq!(scratch.load(""), Ok(set_of(&["a", "b"])));
    let note = "left out c.png, which is over the limit of 400 MiB; make it smaller";
    assert_eq!(scratch.notes(""), [note]);
    assert_fails(scratch.load("c.png"), "over the limit of 400 MiB");
}

#[test]
fn loading_reports_its_progress_and_can_be_cancelled() {
    let scratch = Scratch::with(&[("a.png", png(1)), ("b.png", png(2))]);
    let result = crate::os::pictures::load(
        &Import::of(scratch.0.to_str().unwrap()),
        &mut |doing| match doing {
            "reading picture 2 of 2" => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        },
    );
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
    assert!(scratch.notes("set")[0].starts_with("left out lost.png, which cannot be read"));
}

#[cfg(unix)]
#[test]
fn controls_in_file_names_reach_neither_names_nor_messages() {
    let names = set_of(&["a[2J", "b"]);
    assert_eq!(load_both(&[("a\x1b[2J.png", png(1)), ("b\n.png", png(2))]), Ok(names));
    assert_fails(load_both(&[("a\x1b\n\u{202e}b.png", Vec::new())]), "left out ab.png, ");
}
