//! A second key for the host, since a client under FIPS rules takes no Ed25519 key.

use ring::hmac;
use russh::keys::ssh_key::private::EcdsaKeypair;
use russh::keys::{HashAlg, PrivateKey};

/// It comes from the host's key, so it lasts as long and needs no file.
pub fn key(host_key: &PrivateKey) -> PrivateKey {
    let pair = host_key.key_data().ed25519().expect("the host's key is Ed25519");
    let seed = hmac::Key::new(hmac::HMAC_SHA256, pair.private.as_ref());
    // One hash in four billion is too large for the curve.
    let private = (0..=u8::MAX).find_map(|attempt| {
        let hash = hmac::sign(&seed, &[&b"parlor: the ECDSA key"[..], &[attempt]].concat());
        p256::SecretKey::from_slice(hash.as_ref()).ok()
    });
    let private = private.expect("some hash fits the curve");
    EcdsaKeypair::NistP256 { public: private.public_key().into(), private: private.into() }.into()
}

/// As SSH clients show it.
pub fn fingerprint(host_key: &PrivateKey) -> String {
    key(host_key).fingerprint(HashAlg::Sha256).to_string()
}
