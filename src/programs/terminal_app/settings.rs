//! The settings file of the person at this terminal.

use crate::base::text;
use crate::client::Frontend;
use crate::system::Files;
use crate::ui::{Dialog, Preference, Settings};

const MISTAKES_SHOWN: usize = 5;

/// Tells of the lines that could not be read.
pub fn mistakes(settings: &Settings, path: &str) -> Option<Dialog> {
    let lines = text::joined(settings.mistakes.iter().take(MISTAKES_SHOWN), "\n");
    let text = format!("These lines of {path} are ignored:\n\n{lines}");
    (!lines.is_empty()).then(|| Dialog::notice("Settings", &text, None))
}

/// The file is read again, since a person or another parlor may have changed it.
pub fn write(changes: &[Preference], frontend: &mut Frontend, files: &mut dyn Files) {
    let written = files.open_settings().and_then(|(mut store, old)| {
        let mut settings = Settings::parse(&text::decode(&old));
        changes.iter().for_each(|change| _ = settings.prefer(change));
        store.replace(&text::encode_like(&old, &settings.text)?)
    });
    // In a game only the list of recent hosts changes, and its loss is not worth a word.
    if let (Err(why), None) = (written, frontend.hosting_mut()) {
        frontend.menu_data_mut().settings_path = format!("no file, since writing it failed: {why}");
    }
}
