//! Reading a roster. `host/tests/roster.rs` has what the host does with one.

use super::Roster;

fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let roster = Roster::read(file.as_ref()).unwrap();
    let entries = roster.entries().iter();
    entries.map(|it| format!("{}={}", it.name, it.password.as_deref().unwrap_or("-"))).collect()
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let expected = ["Ann=s3cret", "Mary Lee=-", "José=007"];
    let plain = "Ann,s3cret\nMary Lee\nJosé,007\n";
    for file in [
        plain,
        "Ann;s3cret\r\nMary Lee;\r\nJosé;007",
        "Ann\ts3cret\rMary Lee\t\rJosé\t007\r",
        "\u{feff}\"Name\",\"Password\"\n\"Ann\",\"s3cret\"\n\"Mary Lee\",\"\"\n\"José\",\"007\"\n",
        "\n  Ann ,  \"s3cret\" \n,,\n\nMary\u{a0} Lee,,\nJose\u{301},007,\n\n",
        "sep=;\nStudent;PIN\nAnn;s3cret\nMary Lee;\nJosé;007\n",
        "Class 3b, autumn\n\nname,password (optional)\nAnn,s3cret\nMary Lee\nJosé,007\n",
        "# Class 3b, autumn; \"spare\n,Ann,s3cret\n,Mary Lee\n,José,007\n",
        "id,password,name,email\n1,s3cret,Ann,a@b\n2,,Mary Lee,\n3,007,José,j@b\n",
        "Students\nname,password\nAnn,s3cret\nMary Lee\nJosé,007\n",
        "Class 3b\nFirst name,Password\nAnn,s3cret\nMary Lee\nJosé,007\n",
        "name,code word\nAnn,s3cret\nMary Lee\nJosé,007\n",
    ] {
        assert_eq!(read(file), expected, "{file:?}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), expected);
    assert_eq!(read(b"Ann,s3cret\nMary Lee\nJos\xe9,007\n"), expected);
    assert_eq!(read(b"O\x92Neil\n\x8aimon\n"), ["O’Neil=-", "Šimon=-"]);
}

#[test]
fn nobody_is_taken_for_a_header() {
    assert_eq!(read("Ann,password\nBob,pw\n"), ["Ann=password", "Bob=pw"]);
    assert_eq!(read("Ann\nCaptain\nPlayer\n"), ["Ann=-", "Captain=-", "Player=-"]);
    assert_eq!(read("Ann,a\nBob,name\nCaptain,pass\n"), ["Ann=a", "Bob=name", "Captain=pass"]);
    assert_eq!(read("Students\nAnn\n"), ["Ann=-"]);
}

#[test]
fn a_mistake_is_told_with_its_line() {
    for (file, complaint) in [
        ("Ann\n\nann\n", "line 3: Ann is listed already"),
        ("Ann\nWilhelmina Featherstone\n", "line 2: \"Wilhelmina Featherstone\" will not do"),
        ("Ann,a\n,b\n", "line 2: the name is missing"),
        ("Ann,a\nBob,b,c\n", "line 2: there is more than a name and a password"),
        ("Ann,a\nBob,b\nCy;c\n", "line 3: \"Cy;c\""),
        ("Ann\n~Bob\n", "line 2"),
        ("name,password\n", "it has no names"),
        ("PK\x03\x04", "save it as CSV"),
    ] {
        let why = Roster::read(file.as_bytes()).unwrap_err();
        assert!(why.contains(complaint), "{file:?}: {why}");
    }
}
