//! Asking whether to go on with a host whose key has changed.

use super::command::Command;
use super::dialog::Dialog;

/// Staying out is the first choice, so that a key meant for the game cannot agree.
pub fn question(address: &str, key: String, was_seated: bool) -> Dialog {
    let what = if was_seated {
        format!(
            "The computer that answers at {address} now is not the one that you were playing \
             with. Your friend may have moved the game, or someone may be posing as them."
        )
    } else {
        format!(
            "Last time, a different computer answered at {address}. That is usual if you are at \
             another friend's today: many networks hand out the same addresses. But someone \
             could also be posing as your friend."
        )
    };
    let text = format!(
        "{what}\n\nNothing has been sent to it. To be sure, ask the host whether their lobby, Esc \
         menu or log shows this key:\n\nSHA256:{key}"
    );
    Dialog::new("Is this your friend's computer?", &text)
        .choice("Do not join", Some(Command::Leave))
        .choice("Yes, join it and remember it", Some(Command::TrustKey(key)))
        .on_escape(Some(Command::Leave))
}
