//! TLS.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;

/// rustls's own choice is aws-lc, which takes seven times as long to build.
#[allow(deprecated, reason = "ring lacks post-quantum keys, which a game can do without")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}
