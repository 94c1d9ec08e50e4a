//! What the user typed, pasted or dropped, as a path or a URL.

use std::env;
use std::path::{self, Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use crate::base::text;
use crate::os::platform;
use crate::pictures::Fault;

#[derive(Debug, PartialEq, Eq)]
pub enum Source {
    Path(PathBuf),
    Url(String),
}

impl Source {
    pub fn parse(typed: &str) -> Result<Self, Fault> {
        // However odd its name, a file that exists is the one that was meant.
        if Path::new(typed).exists() {
            return Ok(Self::Path(typed.into()));
        }
        let source = unquote(typed.trim());
        let (scheme, rest) = source.split_once(':').unwrap_or_default();
        match scheme.to_ascii_lowercase().as_str() {
            "file" => file_uri_path(rest).map(Self::Path),
            web @ ("http" | "https") => Ok(Self::Url(format!("{web}:{}", escape(rest.as_bytes())))),
            // A scheme of one letter is really a Windows drive.
            other if other.len() > 1 && rest.starts_with("//") => Err(Fault::new(
                "only file:, http: and https: URIs can be read",
                "download it first",
            )),
            _ => Ok(Self::Path(expand_home(&source))),
        }
    }

    /// The last part of the path, which names the picture when the source is one image.
    pub fn file_name(&self) -> String {
        match self {
            Self::Path(path) => {
                text::decode(path.file_name().unwrap_or_default().as_encoded_bytes())
            }
            Self::Url(url) => {
                let path = url.split(['?', '#']).next().unwrap_or_default();
                let name = path.rsplit('/').next().unwrap_or_default();
                text::decode(&Vec::from_iter(percent_decode_str(name)))
            }
        }
    }
}

/// The absolute path of a file that was typed, pasted or dropped. It need not exist.
pub fn locate(typed: &str) -> PathBuf {
    let path = match Source::parse(typed) {
        Ok(Source::Path(path)) => path,
        _ => typed.into(),
    };
    path::absolute(&path).map_or(path, |absolute| absolute.components().collect())
}

/// Terminals quote a dropped file for a shell: in quotes, or on Unix with backslashes.
fn unquote(typed: &str) -> String {
    let between = |open, close| typed.strip_prefix(open)?.strip_suffix(close);
    if let Some(inner) = between('\'', '\'') {
        inner.replace(r"'\''", "'")
    } else if let Some(inner) = between('"', '"').or(between('“', '”')).or(between('<', '>')) {
        inner.into()
    } else if !path::is_separator('\\') && !Path::new(typed).exists() {
        unescape(typed)
    } else {
        typed.into()
    }
}

/// Drops each backslash, and keeps the character that it escapes.
fn unescape(typed: &str) -> String {
    let mut plain = String::new();
    let mut chars = typed.chars();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    plain
}

fn expand_home(typed: &str) -> PathBuf {
    let rest = typed.strip_prefix('~').filter(|rest| rest.chars().take(1).all(path::is_separator));
    match rest.zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(path::is_separator)),
        None => typed.into(),
    }
}

fn file_uri_path(after_scheme: &str) -> Result<PathBuf, Fault> {
    let mut path = after_scheme;
    if let Some(rest) = after_scheme.strip_prefix("//") {
        let (host, after_host) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        path = after_host;
        if !host.is_empty() && !host.eq_ignore_ascii_case("localhost") {
            let remedy = "write a file on this one as file:///folder/name";
            return Err(Fault::new("names another machine", remedy));
        }
    }
    Ok(platform::path_from_uri(percent_decode_str(path).collect()))
}

/// Escapes what a browser's address bar shows plainly but a request cannot hold.
pub fn escape(url: &[u8]) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
    percent_encode(url, ESCAPED).to_string()
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_found_however_it_was_written() {
        for typed in [
            "/no/Ann's café 100%",
            " '/no/Ann'\\''s café 100%' \n",
            "\"/no/Ann's café 100%\"",
            r"/no/Ann\'s\ café\ 100% ",
            "file:///no/Ann%27s%20caf%C3%a9%20100%25",
            "FILE://LocalHost/no/Ann's café 100%",
            "'file:/no/Ann%27s café 100%'",
        ] {
            assert_eq!(Source::parse(typed).unwrap(), Source::Path("/no/Ann's café 100%".into()));
        }
    }

    #[test]
    fn only_a_lone_tilde_is_the_home_folder() {
        let home = env::home_dir().unwrap_or_else(|| "~".into());
        assert_eq!(expand_home("~/art"), home.join("art"));
        assert_eq!(expand_home("~"), home);
        assert_eq!(expand_home("~art"), Path::new("~art"));
    }

    #[test]
    fn a_url_is_escaped_once() {
        let escaped = Source::Url("http://[::1]:80/a%20b%20%C3%A9?c=d".into());
        assert_eq!(Source::parse("<HTTP://[::1]:80/a%20b é?c=d>").unwrap(), escaped);
    }

    #[test]
    fn other_uris_are_refused() {
        let why = |typed| Source::parse(typed).unwrap_err().to_string();
        assert!(why("ftp://localhost/a.zip").starts_with("only file:, http: and https:"));
        assert!(why("file://nas/a.zip").starts_with("names another machine"));
    }
}
