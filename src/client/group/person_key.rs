//! The key by which a server knows the person at this terminal, as it would know an SSH key.

use ring::hmac;

use crate::base::text;
use crate::system::{Files, Folder};
use crate::wire::Token;

const FILE: &str = "person_key";

/// Each server gets a key of its own, so that none can pose as the person at another. `fresh` is
/// kept as the secret if there is none yet. None if no secret can be kept.
pub fn for_server(fingerprint: &str, fresh: Token, files: &mut dyn Files) -> Option<Token> {
    let path = files.folder(Folder::State).ok()?.join(FILE);
    let mut kept = files.read(&path).unwrap_or_default();
    if kept.is_empty() {
        let mut store;
        (store, kept) = files.open(&path).ok()?;
        if kept.is_empty() {
            kept = format!("{fresh}\n").into();
            store.replace(&kept).ok()?;
        }
    }
    let secret = hmac::Key::new(hmac::HMAC_SHA256, text::decode(&kept).trim().as_bytes());
    let tag = hmac::sign(&secret, fingerprint.as_bytes());
    Some(Token(u128::from_be_bytes(*tag.as_ref().first_chunk()?)))
}
