//! The commands that concern pictures: loading and remembering sets, and keeping the editor's sheet.

use super::TerminalApp;
use crate::base::time::Time;
use crate::games::launch::Setup;
use crate::pictures::import::Import;
use crate::pictures::picture::PictureSet;
use crate::programs::sheet_file::SheetFile;
use crate::system::{Downloads, Files, System};
use crate::ui::editor::Editor;
use crate::ui::menu;
use crate::ui::menu_data::Loading;
use crate::ui::settings::Preference;

impl TerminalApp {
    pub(super) fn load_pictures(&mut self, import: Import, downloads: &mut dyn Downloads) {
        downloads.load_pictures(Some(&import));
        let menu_data = self.frontend.menu_data_mut();
        menu_data.import = import;
        menu_data.pictures = Loading::Busy("starting".into());
    }

    pub(super) fn remember_pictures(&mut self, import: &Import) {
        self.frontend.prefer(Preference::Pictures(import.clone()));
    }

    pub(super) fn remember_setup(&mut self, setup: &Setup) {
        if let Some(origin) = &setup.pictures_origin {
            self.remember_pictures(origin);
        }
    }

    /// The notes on pictures from the command line went to standard error, which the game covers.
    pub(super) fn show_picture_notes(
        &mut self,
        notes: &[String],
        now: Time,
        system: &mut dyn System,
    ) {
        if notes.is_empty() {
            return;
        }
        // There is no log to write in until the people have joined.
        self.pump(now, system);
        let Some(client_group) = self.frontend.client_group() else { return };
        // The most pressing note comes last, where it stays in view longest.
        for note in notes.iter().rev() {
            client_group.warn(&format!("Pictures: {note}."), now);
        }
    }

    pub(super) fn open_sheet(
        &mut self,
        typed: &str,
        more: PictureSet,
        files: &mut dyn Files,
    ) -> Result<(), String> {
        let (sheet, pictures) = SheetFile::open(typed, more, files)?;
        self.frontend.open(Editor::new(typed.into(), pictures));
        if !sheet.is_unused() {
            self.remember_pictures(&Import::of(&sheet.path.to_string_lossy()));
        }
        self.sheet = Some(sheet);
        Ok(())
    }

    pub(super) fn save_sheet(&mut self, pictures: &PictureSet, files: &mut dyn Files) {
        let Some(sheet) = &mut self.sheet else { return };
        let failure = sheet.save(pictures, files).err();
        if failure.is_none() {
            let import = Import::of(&sheet.path.to_string_lossy());
            self.remember_pictures(&import);
        }
        self.frontend.menu_data_mut().sheet_failure = failure;
    }

    /// Leaves the editor for the menu, if it is open.
    pub(super) fn close_sheet(&mut self, files: &mut dyn Files) {
        let Some(sheet) = self.sheet.take() else { return };
        sheet.close(files);
        let menu_data = self.frontend.menu_data_mut();
        menu_data.sheet_failure = None;
        // What was loaded last may have been this sheet, as it was before.
        menu_data.import = Import::default();
        self.frontend.start_over(menu::title());
    }
}
