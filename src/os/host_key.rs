//! The host's key, for SSH and for TLS. It is made once and kept, since clients distrust a host
//! whose key has changed.

use std::io;
use std::path::Path;
use std::time::Duration;

use rand::TryRng;
use ring::hmac;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::{EcdsaKeypair, Ed25519Keypair};
use russh::keys::ssh_key::public::{Ed25519PublicKey, KeyData};
use russh::keys::{HashAlg, PrivateKey};

use crate::os::error::reason;
use crate::os::files::{self, LockedFile};
use crate::os::platform;
use crate::system::{HostKey, Store};

const FILE: &str = "ssh_host_key";
/// Another parlor that starts at the same moment holds the file for far less than these take.
const TRIES: usize = 50;
const RETRY: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct HostSecret {
    pair: Ed25519Keypair,
    /// For the marks on guests' seats. It comes from the key, so it lasts as long.
    secret: hmac::Key,
    /// Why the key is not kept, if it is not.
    pub trouble: Option<String>,
}

impl HostSecret {
    pub fn of_this_user() -> Self {
        match files::state_path() {
            Ok(folder) => Self::kept_in(&folder),
            Err(error) => Self::for_one_run(reason(&error)),
        }
    }

    pub fn kept_in(folder: &Path) -> Self {
        let path = folder.join(FILE);
        let pair = platform::create_private_folder(folder).and_then(|()| read_or_make(&path));
        match pair {
            Ok(pair) => Self::new(pair, None),
            Err(error) => Self::for_one_run(format!("{}: {}", path.display(), reason(&error))),
        }
    }

    pub fn for_one_run(why: String) -> Self {
        Self::new(Ed25519Keypair::from_seed(&random_bytes()), Some(why))
    }

    fn new(pair: Ed25519Keypair, trouble: Option<String>) -> Self {
        let seed = hmac::Key::new(hmac::HMAC_SHA256, pair.private.as_ref());
        let secret = hmac::sign(&seed, b"parlor: the seats of guests");
        let secret = hmac::Key::new(hmac::HMAC_SHA256, secret.as_ref());
        Self { pair, secret, trouble }
    }

    pub fn ssh_key(&self) -> PrivateKey {
        self.pair.clone().into()
    }

    pub fn seed(&self) -> [u8; 32] {
        self.pair.private.to_bytes()
    }

    pub fn describe(&self) -> HostKey {
        let warning = self.trouble.as_ref().map(|why| {
            format!(
                "This host's key is for this run only, so joiners will not know it again: {why}."
            )
        });
        let ecdsa_fingerprint = ecdsa_key(&self.ssh_key()).fingerprint(HashAlg::Sha256).to_string();
        HostKey { fingerprint: fingerprint(self.pair.public.0), ecdsa_fingerprint, warning }
    }

    pub fn sign(&self, message: &[u8]) -> u128 {
        let tag = hmac::sign(&self.secret, message);
        u128::from_be_bytes(*tag.as_ref().first_chunk().expect("SHA-256 gives 32 bytes"))
    }
}

/// The SHA-256 hash of an Ed25519 key as SSH writes it, in base 64.
pub fn fingerprint(public_key: [u8; 32]) -> String {
    let hash = KeyData::Ed25519(Ed25519PublicKey(public_key)).fingerprint(HashAlg::Sha256);
    hash.to_string().trim_start_matches("SHA256:").into()
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    rand::rngs::SysRng.try_fill_bytes(&mut bytes).expect("the system's random generator works");
    bytes
}

/// A file that holds anything else is left as it is.
fn read_or_make(path: &Path) -> io::Result<Ed25519Keypair> {
    // A key that is there needs no lock, nor the right to write.
    let is_there = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if is_there {
        return parse(&files::read(path)?);
    }
    let (mut file, contents) = open_patiently(path)?;
    if !contents.is_empty() {
        return parse(&contents);
    }
    let pair = Ed25519Keypair::from_seed(&random_bytes());
    let text = PrivateKey::from(pair.clone()).to_openssh(LineEnding::LF);
    file.replace(text.map_err(io::Error::other)?.as_bytes()).map_err(io::Error::other)?;
    Ok(pair)
}

fn open_patiently(path: &Path) -> io::Result<(LockedFile, Vec<u8>)> {
    for _ in 0..TRIES {
        match LockedFile::open(path) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => std::thread::sleep(RETRY),
            opened => return opened,
        }
    }
    LockedFile::open(path)
}

fn parse(file: &[u8]) -> io::Result<Ed25519Keypair> {
    let key = PrivateKey::from_openssh(file).ok();
    let pair = key.and_then(|key| key.key_data().ed25519().cloned());
    pair.ok_or(io::Error::other("it is no Ed25519 key without a passphrase; move it away"))
}

/// A second key, since a client under FIPS rules takes no Ed25519 key. It comes from the first, so
/// it lasts as long and needs no file.
pub fn ecdsa_key(host_key: &PrivateKey) -> PrivateKey {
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

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    fn empty_folder(name: &str) -> PathBuf {
        let folder = std::env::temp_dir().join(format!("parlor-{name}-{}", std::process::id()));
        let _ = fs::remove_dir_all(&folder);
        folder
    }

    #[test]
    fn hosts_that_start_together_get_one_key_and_keep_it() {
        let folder = empty_folder("one-key");
        let identify = || {
            let identity = HostSecret::kept_in(&folder);
            (identity.describe().fingerprint, identity.sign(b"a seat"), identity.trouble)
        };
        let [first, second] = std::thread::scope(|scope| {
            [scope.spawn(identify), scope.spawn(identify)].map(|host| host.join().unwrap())
        });
        assert_eq!((&first, &first), (&second, &identify()));
        assert_eq!(first.2, None);
        fs::remove_dir_all(folder).unwrap();
    }

    #[test]
    fn a_damaged_key_is_left_alone_and_reported() {
        let folder = empty_folder("damaged-key");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join(FILE), "no key").unwrap();
        let warning = HostSecret::kept_in(&folder).describe().warning.unwrap();
        assert!(warning.contains("for this run only") && warning.contains(FILE), "{warning}");
        assert_eq!(fs::read(folder.join(FILE)).unwrap(), b"no key");
        fs::remove_dir_all(folder).unwrap();
    }

    /// Saves hold these signatures, so a change would lock guests out of their seats.
    #[test]
    fn the_same_key_signs_the_same_in_every_version() {
        let identity = HostSecret::new(Ed25519Keypair::from_seed(&[0; 32]), None);
        assert_eq!(identity.sign(b"code:K7P2QX"), 0xbfcd19fc970ae6d6659475a7e8350538);
    }
}
