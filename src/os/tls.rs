//! TLS between a joiner and a host. It does no I/O: a link feeds it bytes, and sends what it gives.
//!
//! A host's certificate is only a wrapper for its key. No authority vouches for it, so a joiner
//! checks just that the host holds that key, and leaves it to the program to recognise it.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    ClientConfig, ClientConnection, Connection, DigitallySignedStruct, Error, ServerConfig,
    ServerConnection, SignatureScheme,
};

use super::host_key::{self, HostSecret};

/// The first byte of every TLS handshake.
pub const HANDSHAKE: u8 = 0x16;
/// What comes before an Ed25519 key's 32 bytes, by RFC 8410.
const PRIVATE_KEY_PREFIX: &[u8] =
    b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
const PUBLIC_KEY_PREFIX: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";

/// rustls's own choice is aws-lc, which takes seven times as long to build.
#[allow(deprecated, reason = "ring lacks post-quantum keys, which a game can do without")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

fn private_key(identity: &HostSecret) -> PrivatePkcs8KeyDer<'static> {
    [PRIVATE_KEY_PREFIX, &identity.seed()].concat().into()
}

fn certificate(identity: &HostSecret) -> CertificateDer<'static> {
    let key = rcgen::KeyPair::try_from(&private_key(identity)).expect("any seed makes a key");
    let mut params = rcgen::CertificateParams::default();
    params.distinguished_name.push(rcgen::DnType::CommonName, "parlor");
    params.self_signed(&key).expect("a certificate with nothing to get wrong").into()
}

pub fn server_config(identity: &HostSecret) -> Arc<ServerConfig> {
    let mut config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring has the usual versions")
        .with_no_client_auth()
        .with_single_cert(vec![certificate(identity)], private_key(identity).into())
        .expect("the certificate is that of the key");
    // A joiner checks the key on every link, so it never resumes a session.
    config.send_tls13_tickets = 0;
    Arc::new(config)
}

/// Accepts any certificate, from a peer that proves it holds the key in it.
#[derive(Debug)]
struct AnyHeldKey;

impl ServerCertVerifier for AnyHeldKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = provider().signature_verification_algorithms;
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }
}

/// One end of an encrypted link.
pub struct Tls {
    connection: Connection,
    decrypted: VecDeque<u8>,
    /// The peer has said that it will send no more.
    has_ended: bool,
}

impl Tls {
    pub fn client() -> Self {
        let mut config = ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .expect("ring has TLS 1.3")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(AnyHeldKey))
            .with_no_client_auth();
        config.enable_sni = false;
        let name = ServerName::try_from("parlor").expect("a valid name");
        Self::new(ClientConnection::new(config.into(), name).expect("a valid config").into())
    }

    pub fn server(config: Arc<ServerConfig>) -> Self {
        Self::new(ServerConnection::new(config).expect("a valid config").into())
    }

    fn new(mut connection: Connection) -> Self {
        // The link bounds what is unsent.
        connection.set_buffer_limit(None);
        Self { connection, decrypted: VecDeque::new(), has_ended: false }
    }

    pub fn is_handshaking(&self) -> bool {
        self.connection.is_handshaking()
    }

    /// The fingerprint of the host's key, as SSH has it. None if that is no Ed25519 key.
    pub fn fingerprint(&self) -> Option<String> {
        let certificate = self.connection.peer_certificates()?.first()?;
        let info = ParsedCertificate::try_from(certificate).ok()?.subject_public_key_info();
        Some(host_key::fingerprint(info.strip_prefix(PUBLIC_KEY_PREFIX)?.try_into().ok()?))
    }

    /// Takes in bytes from the socket.
    pub fn receive(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() && !self.has_ended {
            self.connection.read_tls(&mut bytes)?;
            let state = self.connection.process_new_packets().map_err(io::Error::other)?;
            let count = state.plaintext_bytes_to_read() as u64;
            io::copy(&mut self.connection.reader().take(count), &mut self.decrypted)?;
            self.has_ended = state.peer_has_closed();
        }
        Ok(())
    }

    /// Whether [`Self::read`] has bytes to give, or their end.
    pub fn is_readable(&self) -> bool {
        !self.decrypted.is_empty() || self.has_ended
    }

    /// Gives what the peer has sent, and 0 at its end.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        let count = self.decrypted.read(buffer).unwrap_or(0);
        if self.decrypted.is_empty() {
            // Thousands of quiet links should hold no memory for their one busy moment.
            self.decrypted = VecDeque::new();
        }
        count
    }

    pub fn write(&mut self, bytes: &[u8]) {
        // With no limit on its buffer, it takes everything.
        let _ = self.connection.writer().write_all(bytes);
    }

    pub fn close(&mut self) {
        self.connection.send_close_notify();
    }

    /// Adds whatever is to go out on the socket.
    pub fn move_output_to(&mut self, unsent: &mut VecDeque<u8>) {
        while self.connection.wants_write() && self.connection.write_tls(unsent).is_ok() {}
    }
}

#[cfg(test)]
mod tests {
    use rustls::sign::{CertifiedKey, SingleCertAndKey};

    use super::*;

    fn pump(from: &mut Tls, to: &mut Tls) -> io::Result<Vec<u8>> {
        let mut wire = VecDeque::new();
        from.move_output_to(&mut wire);
        to.receive(wire.make_contiguous()).map(|()| wire.into())
    }

    fn shake_hands(config: Arc<ServerConfig>) -> io::Result<(Tls, Tls)> {
        let (mut joiner, mut host) = (Tls::client(), Tls::server(config));
        pump(&mut joiner, &mut host)?;
        pump(&mut host, &mut joiner)?;
        pump(&mut joiner, &mut host)?;
        Ok((joiner, host))
    }

    fn identity() -> HostSecret {
        HostSecret::for_one_run("it is a test's".into())
    }

    #[test]
    fn a_joiner_sees_the_fingerprint_that_ssh_shows() {
        let identity = identity();
        let (joiner, _) = shake_hands(server_config(&identity)).unwrap();
        let by_ssh = identity.ssh_key().fingerprint(russh::keys::HashAlg::Sha256).to_string();
        assert_eq!(format!("SHA256:{}", joiner.fingerprint().unwrap()), by_ssh);
    }

    #[test]
    fn a_copy_of_a_certificate_is_of_no_use_without_its_key() {
        let own_key = provider().key_provider.load_private_key(private_key(&identity()).into());
        let copied = CertifiedKey::new(vec![certificate(&identity())], own_key.unwrap());
        let config = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(copied)));
        let error = shake_hands(config.into()).err().unwrap();
        assert!(error.to_string().contains("BadSignature"), "{error}");
    }

    #[test]
    fn much_more_than_a_record_arrives_whole_and_unreadable_on_the_way() {
        let (mut joiner, mut host) = shake_hands(server_config(&identity())).unwrap();
        let sent = b"pw:sesame\n".repeat(20_000);
        joiner.write(&sent);
        joiner.close();
        let wire = pump(&mut joiner, &mut host).unwrap();
        assert!(!wire.windows(6).any(|bytes| bytes == b"sesame"));
        let (mut read, mut buffer) = (Vec::new(), [0; 1024]);
        while let count @ 1.. = host.read(&mut buffer) {
            read.extend_from_slice(&buffer[..count]);
        }
        assert!(read == sent && host.is_readable());
    }
}
