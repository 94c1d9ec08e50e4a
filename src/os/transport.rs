//! What a link's bytes are wrapped in. One port takes plain text, TLS and SSH, and the first bytes
//! tell which.

use std::collections::VecDeque;
use std::sync::Arc;

use rustls::ServerConfig;

use super::tls::{self, Tls};
use crate::base::Fallible;
use crate::wire::JoinRefusal;

/// Every SSH client begins so, and no request does.
const SSH_GREETING: &[u8] = b"SSH-";

const NO_PARLOR: &str = "what answers there is not a parlor host; check the address and port";
const OLDER_PARLOR: &str = "it is an older parlor, which cannot encrypt the link; \
                            ask the host to update it, or join by ssh as the host's screen shows";

#[derive(Default)]
pub enum Transport {
    #[default]
    Plain,
    /// An accepted link that has sent no more than so much of [`SSH_GREETING`].
    Undecided(usize, Option<Arc<ServerConfig>>),
    /// A dialled link whose host has yet to prove its key.
    Dialling {
        tls: Box<Tls>,
        has_answered: bool,
    },
    Tls(Box<Tls>),
}

/// What bytes from the socket have amounted to.
pub enum Incoming {
    Nothing,
    /// So many, at the start of the buffer.
    Bytes(usize),
    End,
    /// The host holds the key with this fingerprint.
    HostKey(String),
    /// The peer speaks SSH, and has sent this.
    Ssh(Vec<u8>),
}

impl Transport {
    pub fn dialled() -> Self {
        Self::Dialling { tls: Box::new(Tls::client()), has_answered: false }
    }

    pub fn accepted(config: Option<Arc<ServerConfig>>) -> Self {
        Self::Undecided(0, config)
    }

    /// Begins the buffer with any bytes that were held back, and says how many. Holding them back
    /// delays no request, since they hold no line's end.
    pub fn put_back(&self, buffer: &mut [u8]) -> usize {
        let &Self::Undecided(count, _) = self else { return 0 };
        buffer[..count].copy_from_slice(&SSH_GREETING[..count]);
        count
    }

    /// Takes in the first `count` bytes of the buffer, which are not none.
    pub fn receive(&mut self, buffer: &mut [u8], count: usize) -> Fallible<Incoming> {
        let bytes = &buffer[..count];
        match self {
            Self::Plain => Ok(Incoming::Bytes(count)),
            Self::Undecided(..) if bytes.starts_with(SSH_GREETING) => {
                Ok(Incoming::Ssh(bytes.into()))
            }
            Self::Undecided(held_back, _) if SSH_GREETING.starts_with(bytes) => {
                *held_back = count;
                Ok(Incoming::Nothing)
            }
            Self::Undecided(_, config) => {
                *self = match config.take().filter(|_| bytes[0] == tls::HANDSHAKE) {
                    Some(config) => Self::Tls(Box::new(Tls::server(config))),
                    None => Self::Plain,
                };
                self.receive(buffer, count)
            }
            Self::Dialling { has_answered: false, .. } if bytes[0] != tls::HANDSHAKE => {
                Err(explain_plain_answer(bytes))
            }
            Self::Dialling { tls, has_answered } => {
                *has_answered = true;
                tls.receive(bytes).or(Err(NO_PARLOR))?;
                if tls.is_handshaking() {
                    return Ok(Incoming::Nothing);
                }
                let key = tls.fingerprint().ok_or(NO_PARLOR)?;
                if let Self::Dialling { tls, .. } = std::mem::take(self) {
                    *self = Self::Tls(tls);
                }
                Ok(Incoming::HostKey(key))
            }
            Self::Tls(tls) => {
                tls.receive(bytes).map_err(|error| format!("its encryption failed: {error}"))?;
                Ok(self.take_input(buffer))
            }
        }
    }

    /// Whether there is input that needs no more from the socket.
    pub fn has_input(&self) -> bool {
        matches!(self, Self::Tls(tls) if tls.is_readable())
    }

    pub fn take_input(&mut self, buffer: &mut [u8]) -> Incoming {
        match self {
            Self::Tls(tls) if tls.is_readable() => match tls.read(buffer) {
                0 => Incoming::End,
                count => Incoming::Bytes(count),
            },
            _ => Incoming::Nothing,
        }
    }

    /// Adds what is to go out on the socket for `bytes`, and for the handshake.
    pub fn write(&mut self, bytes: Vec<u8>, unsent: &mut VecDeque<u8>) {
        match self {
            Self::Dialling { tls, .. } | Self::Tls(tls) => {
                tls.write(&bytes);
                tls.move_output_to(unsent);
            }
            Self::Plain | Self::Undecided(..) if unsent.is_empty() => *unsent = bytes.into(),
            Self::Plain | Self::Undecided(..) => unsent.extend(bytes),
        }
    }

    pub fn close(&mut self) {
        if let Self::Tls(tls) = self {
            tls.close();
        }
    }
}

/// Anyone on the way could have sent these bytes, so they only choose the words of a failure.
fn explain_plain_answer(bytes: &[u8]) -> String {
    match bytes {
        // A full host refuses a link before it has read from it.
        _ if bytes.starts_with(b"err:limit:") => JoinRefusal::HostFull.to_string(),
        _ if bytes.starts_with(b"err:") => OLDER_PARLOR.into(),
        _ => NO_PARLOR.into(),
    }
}
