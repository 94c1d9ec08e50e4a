//! Reading a roster. `host/tests/roster.rs` has what the host does with one.

use super::Roster;

fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let roster = Roster::read(file.as_ref()).unwrap();
    let entries = roster.entries().iter();
    entries.map(|it| format!("{}={}", it.name, it.password.as_deref().unwrap_or("-"))).collect()
}

fn sample(file: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/rosters");
    std::fs::read_to_string(format!("{folder}/{file}")).unwrap()
}

/// How the results would name whoever joins under each of these.
fn listed(file: &str, spellings: &[&str]) -> Vec<String> {
    let roster = Roster::read(file.as_bytes()).unwrap();
    spellings.iter().map(|it| roster.find(it).map_or("-", |it| &it.listed).to_owned()).collect()
}

#[test]
fn each_course_systems_export_lets_every_student_in() {
    let by_name = &["Ann Lee=-", "Bob Ray=-"][..];
    let by_login = &["alee=-", "bray=-"][..];
    for (file, entries, others) in [
        ("canvas.csv", by_name, ["Lee, Ann", "Lee, Ann", "Lee, Ann"]),
        ("moodle-grades.csv", by_name, ["Ann Lee", "-", "-"]),
        ("google-forms.csv", by_name, ["Ann Lee", "-", "-"]),
        ("first-last-only.csv", by_name, ["Ann Lee", "-", "-"]),
        ("full-name.csv", by_name, ["Ann Lee", "-", "-"]),
        ("github-classroom.csv", &["alee=-", "bray=-", "cfox=-"], ["alee", "alee", "alee"]),
        ("blackboard.tsv", by_login, ["alee", "alee", "-"]),
        ("moodle-users.csv", by_login, ["alee", "alee", "-"]),
        ("game-password.csv", &["Ann Lee=apple", "Bob Ray=pear"], ["Ann Lee", "-", "-"]),
    ] {
        assert_eq!(read(sample(file)), entries, "{file}");
        assert_eq!(listed(&sample(file), &["ann lee", "ALEE", "Lee, Ann"]), others, "{file}");
    }
    let notes = Roster::read(sample("canvas.csv").as_bytes()).unwrap().notes;
    assert!(notes[0].starts_with("takes names from \"Student\", logins from \"SIS Login ID\";"));
    assert_eq!(notes[1], "skips 3 lines with no student: 2, 3, 6");
}

#[test]
fn other_shapes_of_the_same_class_read_the_same() {
    for file in [
        "\"Lee, Ann\"\n\"Ray, Bob\"\n",
        "Name;Vorname\nLee;Ann\nRay;Bob\n",
        "Nombre,Apellido\nAnn,Lee\nBob,Ray\n",
        "Name,First name\nAnn Lee,Ann\nBob Ray,Bob\n",
        "Name,Quiz\nAnn Lee,4\nBob Ray,5\nTotal,9\n",
        "Name,Team\nAnn Lee,red\nBob Ray,red\n",
        "Name,Email\nAnn Lee,a@b.c\nName,Email\nBob Ray,b@b.c\nann lee,a@b.c\n",
        "Timestamp,What is your name?\n1,Ann Lee\n2,Bob Ray\n",
        "Biology\nStudent first name,Student last name\nAnn,Lee\nBob,Ray\n",
        "identifier,github_username,github_id,name\n\"Lee, Ann\",,,\nBob Ray,,,\n",
    ] {
        assert_eq!(read(file), ["Ann Lee=-", "Bob Ray=-"], "{file:?}");
    }
    assert_eq!(listed("Email\nalee@example.org\n", &["alee"]), ["alee@example.org"]);
    assert_eq!(listed("Username\n#alee\n", &["alee"]), ["alee"]);
    assert_eq!(listed("O’Neil\n", &["o'neil"]), ["O’Neil"]);
}

#[test]
fn a_name_that_is_long_or_shared_gets_a_short_form_of_its_own() {
    let file = sample("long-name.csv");
    assert_eq!(read(&file), ["Ann Lee=-", "Maximilian F=-", "Bartholomew O=-"]);
    let spellings = ["Maximilian Featherstone", "Maximilian Feath", "Maximilian F"];
    assert_eq!(listed(&file, &spellings), ["Maximilian Featherstone"; 3]);

    let alike = "Maximilian Featherstone\nMaximilian Featherby\nMaximilian Fitzgerald\n";
    assert_eq!(read(alike), ["M Featherstone=-", "M Featherby=-", "M Fitzgerald=-"]);
    let spellings = ["Maximilian Featherby", "Maximilian Feath", "Maximilian F"];
    assert_eq!(listed(alike, &spellings), ["Maximilian Featherby", "-", "-"]);

    let namesakes = "Name,Email\nAnn Lee,alee@b.c\nAnn Lee,alee2@b.c\n";
    assert_eq!(read(namesakes), ["alee=-", "alee2=-"]);
    assert_eq!(listed(namesakes, &["Ann Lee", "alee2"]), ["-", "Ann Lee (alee2@b.c)"]);
    assert_eq!(read("Name,ID\nAnn Lee,71\nAnn Lee,72\n"), ["Ann Lee 1=-", "Ann Lee 2=-"]);
}

#[test]
fn a_short_form_keeps_the_given_name_and_the_first_family_name() {
    let people =
        [("José", "García Márquez"), ("Thị Minh Khai", "Nguyễn"), ("Ludwig", "van der Berg")];
    let columns = people.map(|(given, family)| format!("{given},{family}\n")).concat();
    let inverted = people.map(|(given, family)| format!("\"{family}, {given}\"\n")).concat();
    for file in [format!("First name,Last name\n{columns}"), format!("Name\n{inverted}")] {
        assert_eq!(read(file), ["José García=-", "Thị Minh Khai N=-", "Ludwig Berg=-"]);
    }
}

#[test]
fn accents_may_be_left_out_unless_they_tell_students_apart() {
    let file = "Seán O'Brien\nJosé\nJose\nRené\nRenè\n";
    let spellings = ["sean o'brien", "José", "Jose", "Rene"];
    assert_eq!(listed(file, &spellings), ["Seán O'Brien", "José", "Jose", "-"]);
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
        ("Ann\nBob:pear\n", "line 2: \"Bob:pear\" will not do"),
        ("Lee, Ann\nRay, Bob\n", "line 1: the second column may not be a password"),
        ("Ann,ann@example.org\n", "add a first line that says \"name,email\""),
        ("Kid,Game password\nAnn,a\n", "line 1: this looks like a header with no column of names"),
        ("name\nLee, Ann\n", "line 2: there is a cell too many"),
        ("name,password,\nAnn,red,fox\n", "line 2: there is a cell too many"),
        ("name,Wifi password,Game password\nAnn,a,b\n", "line 1: \"Wifi password\" and"),
        ("username,first,last\nal,Ann,Lee\nal,Al,Ray\n", "line 3: al is listed already"),
        ("Ann\nname\nZoe\n", "line 2: this header is below line 1"),
        ("Ann\nname,password\nZoe\n", "line 2: this header is below line 1"),
        ("Ann,a\nBob,b\nstudent,password\n", "line 3: this header is below line 1"),
        ("Ann,Lee\nFirst name,Last name\nZoe,Fox\n", "line 2: this header is below line 1"),
        (&sample("sorted-with-its-header.csv"), "line 3: this header is below line 1"),
        (&sample("comma-in-password.csv"), "line 2: there is a cell too many"),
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
