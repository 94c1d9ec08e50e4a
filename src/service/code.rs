//! A recovery code, which proves a name where there is no key.

use crate::database::accounts::Hash;
use crate::server::guests::CODE_SYMBOLS;

/// That is 73 bits, so no limit on guessing is needed.
const SYMBOLS: usize = 16;

#[derive(derive_more::Display)]
pub struct RecoveryCode(String);

impl RecoveryCode {
    pub fn new(mut entropy: u128) -> Self {
        let mut code = String::new();
        for index in 0..SYMBOLS {
            code.extend((index > 0 && index % 4 == 0).then_some('-'));
            code.push(CODE_SYMBOLS[(entropy % CODE_SYMBOLS.len() as u128) as usize].into());
            entropy /= CODE_SYMBOLS.len() as u128;
        }
        Self(code)
    }

    pub fn typed(text: &str) -> Self {
        Self(text.into())
    }

    /// Case, spaces and dashes do not matter.
    pub fn hash(&self) -> Hash {
        let symbols: String = self.0.chars().filter(char::is_ascii_alphanumeric).collect();
        Hash::of(symbols.to_ascii_uppercase().as_bytes())
    }

    pub fn notice(&self) -> String {
        format!(
            "Your recovery code is {self}. Write it down: it is shown only on this visit, and lets you in \
             from another computer."
        )
    }
}
