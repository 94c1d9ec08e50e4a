//! Reading the admins' public keys from a file such as `authorized_keys`.

use std::path::Path;

use russh::keys::PublicKey;

use super::error::reason;
use super::files;
use crate::base::{Fallible, text};

/// parlor cannot keep to these, and without them the key would have more rights than were meant.
const LIMITING_OPTIONS: [&str; 4] = ["from=", "command=", "expiry-time=", "cert-authority"];

/// Each key as SSH sends it.
pub fn read(path: &Path) -> Fallible<Vec<Vec<u8>>> {
    let file = files::read(path).map_err(|error| reason(&error));
    file.and_then(|file| parse(&text::decode(&file)))
        .map_err(|why| format!("--admin {}: {why}", path.display()))
}

fn parse(file: &str) -> Fallible<Vec<Vec<u8>>> {
    if file.contains("PRIVATE KEY") {
        return Err("that is a private key; give the public one, whose name ends in .pub".into());
    }
    let mut keys = Vec::new();
    for (number, line) in (1..).zip(file.lines()) {
        let words: Vec<_> = line.split_whitespace().collect();
        if words.first().is_none_or(|word| word.starts_with('#')) {
            continue;
        }
        // Options may come before the key's two words, and a comment after them.
        let key_at = |(index, pair): (usize, &[&str])| {
            Some((index, PublicKey::from_openssh(&pair.join(" ")).ok()?.to_bytes().ok()?))
        };
        let Some((index, key)) = words.windows(2).enumerate().find_map(key_at) else {
            return Err(format!(
                "line {number} is no public key; each line reads like ssh-ed25519 AAAA… comment"
            ));
        };
        let options = words[..index].join(" ").to_lowercase();
        if let Some(option) = LIMITING_OPTIONS.iter().find(|option| options.contains(*option)) {
            return Err(format!(
                "line {number} limits its key with {option}, which parlor cannot do; take out the option or the line"
            ));
        }
        keys.push(key);
    }
    if keys.is_empty() { Err("it holds no key".into()) } else { Ok(keys) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str =
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop";

    #[test]
    fn comments_spacing_and_harmless_options_are_read_and_limiting_ones_are_refused() {
        let spaced = KEY.replace(' ', "\t");
        let keys = parse(&format!(
            "# admins\n\n{KEY} ann at her desk\n  {spaced}\nno-agent-forwarding {KEY}\n"
        ))
        .unwrap();
        assert_eq!(keys, vec![parse(KEY).unwrap()[0].clone(); 3]);
        assert!(parse(&format!("from=\"10.0.0.1\" {KEY}")).unwrap_err().contains("line 1 limits"));
        assert!(parse(&format!("{KEY}\nann")).unwrap_err().contains("line 2 is no public key"));
    }
}
