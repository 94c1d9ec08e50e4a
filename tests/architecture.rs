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
    &["server"],
    &["client"],
    &["system"],
    &["ui"],
    &["term"],
    &["games"],
    &["sense", "wars", "drawing"],
    &["host"],
    &["wire", "pictures"],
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
        self.name.contains("test")
    }

    /// Every path that starts at the crate or at a parent, in full, one for each name in braces.
    fn imports(&self) -> Vec<String> {
        let own: Vec<_> =
            self.name.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
        let starts = self.code.match_indices("crate::").chain(self.code.match_indices("super::"));
        let paths = starts
            .filter(|&(at, _)| !self.code[..at].ends_with("::"))
            .flat_map(|(at, _)| expand(&self.code[at..]));
        let in_full = paths.map(|path| {
            let relative = path.trim_start_matches("crate::").trim_start_matches("super::");
            let kept = if path.starts_with("crate") {
                0
            } else {
                own.len().saturating_sub(path.matches("super::").count())
            };
            [&own[..kept], &[relative]].concat().join("::")
        });
        in_full.collect()
    }
}

fn expand(code: &str) -> Vec<String> {
    let end = code.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(code.len());
    let (path, rest) = code.split_at(end);
    match rest.strip_prefix('{').filter(|_| path.ends_with("::")) {
        Some(names) => names[..names.find('}').unwrap()]
            .split(',')
            .map(|name| format!("{path}{}", name.trim()))
            .collect(),
        None => vec![path.to_owned()],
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
    let code = "use super::super::wars::rules;\nuse crate::{os, app::play};\nlet x = super::odds::duel(1);".into();
    let imports = Source { name: "sense/bot.rs".into(), code }.imports();
    assert_eq!(imports, ["os", "app::play", "wars::rules", "sense::odds::duel"]);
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
fn screens_bots_and_models_never_import_rules_or_a_lobby() {
    let is_at_the_host = |path: &str| {
        let studio = ["drawing::referee", "drawing::tests"];
        let referees = ["sense::rules", "sense::lobby", "wars::rules"];
        referees.iter().chain(&studio).any(|it| path.starts_with(it))
    };
    for source in sources()
        .iter()
        .filter(|source| ["ui", "sense", "wars", "drawing"].contains(&source.module()))
    {
        if !is_at_the_host(&source.name.replace('/', "::")) {
            let forbidden = source
                .imports()
                .into_iter()
                .find(|it| is_at_the_host(it) || it.starts_with("host::room"));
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
fn a_front_is_handed_no_capability() {
    let is_of_a_front = |source: &&Source| source.name.starts_with("client/frontend/");
    let sources = sources();
    assert!(sources.iter().any(|source| is_of_a_front(&source)));
    for source in sources.iter().filter(is_of_a_front) {
        for import in source.imports() {
            let is_forbidden = ["system", "server"].iter().any(|path| import.starts_with(path));
            assert!(!is_forbidden, "{} imports {import}", source.name);
        }
    }
}

/// For each file or folder directly in `module`, the others that it imports.
fn imports_within(module: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut parts: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for source in sources().iter().filter(|it| it.module() == module && !it.is_test()) {
        let part = source.name.split(['/', '.']).nth(1).unwrap();
        for import in source.imports() {
            if let [first, other, ..] = import.split("::").collect::<Vec<_>>()[..]
                && first == module
                && other != part
            {
                parts.entry(part.into()).or_default().insert(other.into());
            }
        }
    }
    parts
}

#[test]
fn no_imports_run_in_a_circle_within_programs_or_os() {
    for module in ["programs", "os"] {
        let mut parts = imports_within(module);
        assert!(parts.len() > 1);
        // A part that imports none of those that are left cannot be on a circle.
        while let Some(part) = parts
            .iter()
            .find(|(_, imports)| imports.iter().all(|other| !parts.contains_key(other)))
            .map(|(part, _)| part.clone())
        {
            parts.remove(&part);
        }
        assert!(parts.is_empty(), "a circle in {module}: {parts:?}");
    }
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
