//! The directions that imports may run in, as the map in `src/lib.rs` gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the top. Modules on one level may not import each other.
const LEVELS: &[&[&str]] = &[
    &["cli"],
    &["lab", "tests"],
    &["os"],
    &["programs"],
    &["service", "runner"],
    &["server"],
    &["database"],
    &["client"],
    &["system"],
    &["ui"],
    &["games"],
    &["sense", "wars", "drawing", "puzzle"],
    &["host"],
    &["wire", "pictures", "term"],
    &["base"],
];

struct Source {
    /// From `src`, with forward slashes.
    name: String,
    /// Without comments, and without the tests at its end.
    code: String,
}

impl Source {
    fn module(&self) -> &str {
        self.name.split(['/', '.']).next().unwrap()
    }

    fn is_test(&self) -> bool {
        self.name.contains("test") || self.name.starts_with("lab/simulation/")
    }

    /// `["ui", "wars"]` for `ui/wars/mod.rs`.
    fn path(&self) -> Vec<&str> {
        self.name.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect()
    }

    /// Every path into this crate, in full, one for each name in braces.
    fn imports(&self) -> Vec<String> {
        let is_child = |name| self.code.contains(&format!("mod {name};"));
        let mut imports = Vec::new();
        let mut rest = self.code.as_str();
        while let Some(start) = rest.find(is_in_path) {
            rest = &rest[start..];
            for path in take_paths(&mut rest) {
                let mut steps = self.path();
                match path.split_once("::") {
                    Some(("crate", _)) => steps.clear(),
                    Some(("super" | "self", _)) => {}
                    Some((first, _)) if is_child(first.to_owned()) => {}
                    _ => continue,
                }
                for step in path.split("::") {
                    match step {
                        "crate" | "self" => {}
                        "super" => drop(steps.pop()),
                        _ => steps.push(step),
                    }
                }
                imports.push(steps.join("::"));
            }
        }
        imports
    }

    /// Whether it gives methods to the type of this name.
    fn extends(&self, name: &str) -> bool {
        let heads = self.code.lines().filter(|it| it.starts_with("impl") && !it.contains(" for "));
        let mut types = heads.filter_map(|head| head.strip_suffix(" {")?.rsplit(' ').next());
        types.any(|it| it.split('<').next() == Some(name))
    }
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || "_:".contains(c)
}

/// Takes the path at the start of `code`, with any braces that follow it.
fn take_paths(code: &mut &str) -> Vec<String> {
    let path;
    (path, *code) = code.split_at(code.find(|c| !is_in_path(c)).unwrap_or(code.len()));
    if !(path.ends_with("::") && code.starts_with('{')) {
        return vec![path.into()];
    }
    let mut paths = Vec::new();
    loop {
        *code = code.trim_start_matches(|c| c != '}' && !is_in_path(c));
        if let Some(rest) = code.strip_prefix('}') {
            *code = rest;
            return paths;
        }
        paths.extend(take_paths(code).iter().map(|end| format!("{path}{end}")));
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let sources = files(&root).into_iter().map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code =
            lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
        Source {
            name: path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"),
            code,
        }
    });
    sources.filter(|source| !["lib", "main"].contains(&source.module())).collect()
}

fn level(module: &str) -> usize {
    LEVELS
        .iter()
        .position(|level| level.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` is not on the map"))
}

#[test]
fn imports_are_read_in_all_their_forms() {
    let code = "mod aim;\nuse super::super::wars::rules;\nuse crate::{os, ui::{self, menu}};\n\
        let x = super::odds::duel(aim::at(std::cmp::min));";
    let imports = Source { name: "sense/bot/mod.rs".into(), code: code.into() }.imports();
    let expected =
        ["wars::rules", "os", "ui", "ui::menu", "sense::odds::duel", "sense::bot::aim::at"];
    assert_eq!(imports, expected);
}

#[test]
fn imports_run_down_and_the_games_never_meet() {
    for source in sources() {
        for import in source.imports() {
            let module = import.split("::").next().unwrap();
            let is_allowed = module == source.module() || level(module) > level(source.module());
            // The lab and the whole-program tests lend each other their parts.
            let is_for_tests = source.is_test() || source.module() == "lab";
            let is_allowed = is_allowed || (["lab", "tests"].contains(&module) && is_for_tests);
            assert!(is_allowed, "{} imports {import}", source.name);
        }
    }
}

#[test]
fn screens_bots_and_models_never_import_rules_or_a_room() {
    let is_at_the_host = |path: &str| {
        let parts = ["rules", "referee", "clock", "tests"];
        !path.starts_with("ui") && path.split("::").any(|step| parts.contains(&step))
    };
    let is_of_a_game = |it: &&Source| ["ui", "sense", "wars", "drawing"].contains(&it.module());
    for source in sources().iter().filter(is_of_a_game) {
        // The description of a mode names its rules, for the referee to make.
        let describes_a_mode = match source.path()[..] {
            ["sense" | "wars", "mode"] | ["sense" | "wars", "modes", _] => true,
            ["wars", "modes", _, part] => part != "bot",
            _ => false,
        };
        if !describes_a_mode && !is_at_the_host(&source.path().join("::")) {
            let is_of_rules = |it: &&String| !it.starts_with("host") && is_at_the_host(it);
            let imports = source.imports();
            let forbidden = imports.iter().find(|it| is_of_rules(it) || it.ends_with("::Room"));
            assert_eq!(forbidden, None, "in {}", source.name);
        }
    }
}

#[test]
fn nothing_below_os_touches_the_system() {
    for source in
        sources().iter().filter(|source| level(source.module()) > level("os") && !source.is_test())
    {
        for sign in [
            "Instant",
            "SystemTime",
            "std::fs",
            "std::env",
            "std::thread",
            "TcpStream",
            "mio::",
            "println!",
        ] {
            assert!(!source.code.contains(sign), "{} uses {sign}", source.name);
        }
    }
}

#[test]
fn platform_code_is_in_one_place() {
    for source in sources()
        .iter()
        .filter(|source| !source.name.starts_with("os/platform") && !source.is_test())
    {
        let code = source.code.replace("#[cfg(test)]\n#[cfg(unix)]", "");
        for sign in ["(unix)", "(windows)", "target_os", "std::os::"] {
            assert!(!code.contains(sign), "{} uses {sign}", source.name);
        }
    }
}

#[test]
fn a_frontend_is_handed_no_capability() {
    let is_frontend = |source: &&Source| source.name.starts_with("client/frontend/");
    let sources = sources();
    assert!(sources.iter().any(|source| is_frontend(&source)));
    for source in sources.iter().filter(is_frontend) {
        for import in source.imports() {
            let is_forbidden = ["system", "server"].iter().any(|path| import.starts_with(path));
            assert!(!is_forbidden, "{} imports {import}", source.name);
        }
    }
}

#[test]
fn term_and_pictures_know_only_base_and_a_client_knows_no_server() {
    for source in sources() {
        for import in source.imports() {
            let is_allowed = match (source.module(), import.split("::").next().unwrap()) {
                (own @ ("term" | "pictures"), other) => other == own || other == "base",
                ("client", other) => other != "server",
                _ => true,
            };
            assert!(is_allowed, "{} imports {import}", source.name);
        }
    }
}

/// Each folder that has a circle, with the parts that are on one. The parts of a folder are its
/// files, its `mod.rs` and its subfolders. A type with methods in two files makes them a circle.
fn circles(sources: &[Source]) -> BTreeMap<String, BTreeSet<String>> {
    let sources: Vec<_> = sources.iter().filter(|source| !source.is_test()).collect();
    let modules: BTreeSet<_> = sources.iter().map(|source| source.path()).collect();
    // A folder, a part of it, and another part on which that one depends.
    let mut edges = BTreeSet::new();
    for source in &sources {
        for import in source.imports() {
            let (from, mut to) = (source.path(), import.split("::").collect::<Vec<_>>());
            let is_extended = to.last().is_some_and(|name| source.extends(name));
            while !modules.contains(&to) && to.pop().is_some() {}
            let depth = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            let part = |path: &[&str]| path.get(depth).unwrap_or(&"mod").to_string();
            if from != to {
                edges.insert((from[..depth].join("/"), part(&from), part(&to)));
                if is_extended {
                    edges.insert((from[..depth].join("/"), part(&to), part(&from)));
                }
            }
        }
    }
    let mut circles: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (folder, from, to) in &edges {
        let mut reached = BTreeSet::from([to]);
        while let Some((.., next)) = edges.iter().find(|(at, one, other)| {
            at == folder && reached.contains(one) && !reached.contains(other)
        }) {
            reached.insert(next);
        }
        if reached.contains(from) {
            circles.entry(folder.clone()).or_default().insert(from.clone());
        }
    }
    circles
}

#[test]
fn circles_are_found_at_any_depth() {
    let sources = [
        ("a/mod.rs", "mod b; mod c; mod d; use b::B;"),
        ("a/b.rs", "use super::c::deep::Deep;"),
        ("a/c/mod.rs", "pub struct C;"),
        ("a/c/deep.rs", "use crate::a::b::B;\nuse super::C;\nimpl C {"),
        ("a/d.rs", "use super::b::B;"),
    ];
    let sources = sources.map(|(name, code)| Source { name: name.into(), code: code.into() });
    assert_eq!(format!("{:?}", circles(&sources)), r#"{"a": {"b", "c"}, "a/c": {"deep", "mod"}}"#);
}

#[test]
fn no_imports_run_in_a_circle() {
    let circles = circles(&sources());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn the_map_names_only_files_that_exist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let map = fs::read_to_string(root.join("src/lib.rs")).unwrap();
    let names: Vec<_> = map.split('`').filter(|quoted| quoted.ends_with(".rs")).collect();
    assert!(names.len() > 10);
    for name in names {
        assert!(root.join("src").join(name).exists() || root.join(name).exists(), "{name}");
    }
}
