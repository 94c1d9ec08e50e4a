//! Completing a path that is being typed. The caller lists the folder.

use crate::base::text;

/// Asks for the [`Completion`] of what has been typed.
pub struct CompletePath(pub String);

/// What came of pressing Tab in a field that held `typed`.
#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub typed: String,
    /// `typed`, and as much more as all the choices share.
    pub completed: String,
    /// The names that begin as the last part of the path does.
    pub choices: Vec<String>,
}

/// Where the last path in `typed` starts, and where its last part does. A field may hold several
/// paths, with `|` between them.
fn starts(typed: &str) -> (usize, usize) {
    let last_path = typed.rsplit('|').next().unwrap_or_default().trim_start();
    let name = last_path.rsplit(std::path::is_separator).next().unwrap_or_default();
    (typed.len() - last_path.len(), typed.len() - name.len())
}

impl Completion {
    /// `list` gives the names in a folder, with a separator after those of folders.
    pub fn of(typed: &str, list: impl FnOnce(&str) -> Vec<String>) -> Self {
        let whole = if typed == "~" { "~/" } else { typed };
        let (path_start, name_start) = starts(whole);
        let folder = &whole[path_start..name_start];
        let begun = &whole[name_start..];

        let mut names = list(if folder.is_empty() { "." } else { folder });
        names.retain(|name| !name.contains(text::is_control));
        names.retain(|name| begun.starts_with('.') || !name.starts_with('.'));
        // Letter case counts only where some name fits exactly.
        if names.iter().any(|name| name.starts_with(begun)) {
            names.retain(|name| name.starts_with(begun));
        } else {
            names.retain(|name| name.to_lowercase().starts_with(&begun.to_lowercase()));
        }
        names.sort();

        let shared = shared_start(&names);
        let name = if shared.chars().count() < begun.chars().count() { begun } else { shared };
        let completed = format!("{}{name}", &whole[..name_start]);
        Self { typed: typed.into(), completed, choices: names }
    }
}

fn shared_start(names: &[String]) -> &str {
    let mut shared = names.first().map_or("", String::as_str);
    for name in names {
        let same = shared.chars().zip(name.chars()).take_while(|(one, other)| one == other);
        shared = &shared[..same.map(|(c, _)| c.len_utf8()).sum()];
    }
    shared
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complete(typed: &str) -> (String, usize) {
        let names = |folder: &str| match folder {
            "." => ".hidden|Pictures/|game one.rec|game two.rec|é1|è2|Map|mat",
            "Pictures/" | "~/" => "cat.png|.thumbs|odd\x1b[2J",
            _ => "",
        };
        let Completion { completed, choices, .. } = Completion::of(typed, |folder| {
            names(folder).split_terminator('|').map(String::from).collect()
        });
        (completed, choices.len())
    }

    #[test]
    fn a_path_is_completed_as_far_as_it_is_certain() {
        for (typed, completed, choices) in [
            ("P", "Pictures/", 1),
            ("pic", "Pictures/", 1),
            ("Pictures/", "Pictures/cat.png", 1),
            ("~", "~/cat.png", 1),
            ("g", "game ", 2),
            ("game t", "game two.rec", 1),
            (".h", ".hidden", 1),
            ("ma", "mat", 1),
            ("MA", "MA", 2),
            ("a/b | Pictures/c", "a/b | Pictures/cat.png", 1),
            ("easy|", "easy|", 7),
            ("nowhere/x", "nowhere/x", 0),
        ] {
            assert_eq!(complete(typed), (completed.into(), choices), "{typed}");
        }
    }
}
