use super::*;

#[test]
fn a_sheet_keeps_its_order_in_any_encoding() {
    let names = ["zèbre", "猫", "ant"];
    let text = format!("\u{feff}{}", sheet::print(&set_of(&names)).replace('\n', " \r\n"));
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load_file(utf16), Ok(set_of(&names)));
    assert_eq!(load_file(text.into()), Ok(set_of(&names)));
}

#[test]
fn a_first_name_is_not_taken_for_a_signature() {
    for name in ["BMW", "P1", "GIF89a", "<html>", "PK"] {
        assert_eq!(load_file(sheet_of(&[name, "b"])), Ok(set_of(&[name, "b"])));
    }
}

#[test]
fn a_fault_names_the_sheet_and_the_line() {
    let short = sheet::print(&set_of(&["a", "b"])).replacen("###.", "###", 1);
    let fault = "/set: line 2: row 1 of \"a\" has 9 characters; it needs 10";
    assert_eq!(load_file(short.into()).unwrap_err(), fault);
}

#[test]
fn a_twin_in_a_sheet_is_left_out_but_a_mistake_fails_it() {
    let twins = [sheet_of(&["cup", "b"]), sheet_of(&["mug"])].concat();
    assert_eq!(load_file(twins.clone()), Ok(set_of(&["cup", "b"])));
    let notes = Scratch::with(&[("set", twins.clone())]).notes("set");
    assert!(notes[0].contains("\"mug\" in /set, which is the same picture as \"cup\" in /set"));
    assert_fails(load_file([twins, "stray".into()].concat()), "line 35: \"stray\" has 0 rows");
}

#[test]
fn a_sheet_holds_two_to_a_thousand_pictures() {
    let full = sheet_of(&["a"; 1000]);
    assert_eq!(load_file(full.clone()), Ok(set_of(&["a"; 1000])));
    let one_more = sheet::print(&[Picture::new("b", shape(1001))].into_iter().collect());
    assert_fails(load_file([full, one_more.into()].concat()), "limit of 1000 pictures");
    assert_fails(load_file(sheet_of(&["a"]).repeat(40_000)), "too long for a sheet");
    assert_fails(load_file(sheet_of(&["a"])), "/set: holds one picture, and at least two");
    assert_fails(load_file(Vec::new()), "/set: holds no pictures");
}

#[test]
fn what_is_no_source_is_called_what_it_is() {
    assert_fails(load_file(png(1)), "/set: is one image");
    assert_fails(load_file(png(1)), "--tile");
    assert_fails(load_file(b"\n<!DOCTYPE html><p>Hello".into()), "/set: is a web page");
    assert_fails(load_file(b"\x7fELF\x02\x01\x01".into()), "/set: is not a picture set");
    assert_fails(Scratch::with(&[]).load("gone"), "/gone: no such file or folder");
}

#[cfg(unix)]
#[test]
fn a_file_uri_leads_to_its_file() {
    let scratch = Scratch::with(&[("my é.txt", sheet_of(&["a", "b"]))]);
    let uri = format!("file://localhost{}/my%20%C3%A9.txt", scratch.0.display());
    assert_eq!(load(&uri), Ok(set_of(&["a", "b"])));
}
