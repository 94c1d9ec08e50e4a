use super::*;

/// Places in the record that a zip's index has for each file.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const UNPACKED_SIZE: usize = 24;
const NAME: usize = 46;

fn two_pictures() -> Vec<u8> {
    zip(&[("a.png", png(1)), ("b.png", png(2))])
}

/// Overwrites a field of the index's record of the last file.
fn with_field(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + field..][..value.len()].copy_from_slice(value);
    zip
}

#[test]
fn paths_may_be_written_in_any_way() {
    let files = [("./a.png", png(1)), ("../b.png", png(2)), (r"in\c.png", png(3)), ("in/", vec![])];
    assert_eq!(load_file(zip(&files)), Ok(set_of(&["a", "b", "c"])));
}

#[test]
fn names_are_utf8_even_unflagged_or_else_code_page_437() {
    assert_eq!(load_file(with_field(two_pictures(), NAME, b"\x82")), Ok(set_of(&["a", "é"])));
    let unflagged = with_field(zip(&[("a", png(1)), ("猫", png(2))]), FLAGS, &[0, 0]);
    assert_eq!(load_file(unflagged), Ok(set_of(&["a", "猫"])));
}

#[test]
fn a_stored_sheet_does_not_make_its_zip_a_sheet() {
    let stored = zip_by(CompressionMethod::Stored, &[("set.txt", sheet_of(&["a", "b"]))]);
    assert_eq!(load_file(stored), Ok(set_of(&["a", "b"])));
}

#[test]
fn a_jar_may_follow_a_script() {
    let runnable = [b"#!/bin/sh\nexec java -jar $0\n".into(), two_pictures()].concat();
    assert_eq!(load_file(runnable), Ok(set_of(&["a", "b"])));
}

#[test]
fn a_bomb_is_refused_by_its_stated_size() {
    let bomb = with_field(two_pictures(), UNPACKED_SIZE, &(401_u32 << 20).to_le_bytes());
    assert_fails(load_file(bomb), "left out b.png, which is over the limit of 400 MiB");
}

#[test]
fn a_file_is_held_to_its_stated_size() {
    let padded = zip(&[("a.png", png(1)), ("b.png", [png(2), vec![0; 1 << 20]].concat())]);
    let lying = with_field(padded, UNPACKED_SIZE, &5000_u32.to_le_bytes());
    assert_fails(load_file(lying), "b.png, which is damaged");
}

#[test]
fn an_endless_index_is_not_read_to_its_end() {
    let names: Vec<String> = (0..100).map(|number| format!("{number:50000}")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), Vec::new())).collect();
    assert_fails(load_file(zip(&files)), "holds too many files");
}

#[test]
fn what_cannot_be_unpacked_says_why() {
    let changed = |field, value: &[u8]| load_file(with_field(two_pictures(), field, value));
    assert_fails(changed(FLAGS, &[1]), "b.png, which is locked with a password");
    assert_fails(changed(METHOD, &[14]), "b.png, which is packed by a method other than deflate");
    assert_fails(changed(NAME, b"a"), "/set: holds two files with the same path");
    assert_fails(load_file(two_pictures()[..200].into()), "/set: is damaged or cut short");
}
