//! The rows on which a game is chosen, for the first game of an evening and for each next one.

use super::picture_choice::{self, PictureChoice};
use crate::base::{Fallible, Mode, Skill};
use crate::games::{self, Setup, modes};
use crate::host::Suggestion;
use crate::host::options::MODE;
use crate::pictures::Imported;
use crate::term::{Change, Frame, Rect, Row, next_of};
use crate::ui::MenuData;
use crate::ui::command::Command;
use crate::ui::screen::{Context, Flow};
use crate::ui::settings::{Preference, Settings};

const MOST_PREVIEW_COLUMNS: i32 = 102;
const BOTS: [usize; 10] = [0, 1, 2, 3, 4, 5, 7, 10, 15, 30];

/// The next number of bots that is offered, up or down. `from` may lie between two of them.
fn next_bots(from: usize, steps: i32) -> usize {
    let mut offered = BOTS.into_iter();
    let next =
        if steps > 0 { offered.find(|&it| it > from) } else { offered.rfind(|&it| it < from) };
    next.unwrap_or(from)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Bots,
    Skill,
    Pictures(picture_choice::Id),
    /// One of the mode's options, by its place in their list.
    Option(usize),
}

pub struct GameChoice {
    /// Only what has been chosen. [`Self::suggested`] fills in the rest.
    pub setup: Setup,
    pictures: PictureChoice,
    /// It is the game that is being played, so no other mode is put in its place unasked.
    is_present: bool,
}

impl GameChoice {
    /// The mode and the pictures are those of the last game, unless `setup` has its own.
    pub fn new(mut setup: Setup, settings: &Settings, data: &MenuData) -> Self {
        if let Some(&mode) = settings.last_modes.get(&setup.kind())
            && !setup.options.is_chosen(&MODE)
        {
            setup.options.set(&MODE, mode);
        }
        Self { is_present: false, ..Self::present(setup, settings, data) }
    }

    /// The game that is being played, just as it is.
    pub fn present(mut setup: Setup, settings: &Settings, data: &MenuData) -> Self {
        let pictures = PictureChoice::new(setup.pictures.take(), settings, data);
        Self { setup, pictures, is_present: true }
    }

    /// Pictures of the player's own have to be loaded again.
    pub fn load_pictures(&self, out: &mut Vec<Command>) {
        if self.has_pictures() {
            self.pictures.load(out);
        }
    }

    fn has_pictures(&self) -> bool {
        games::has_pictures(self.setup.kind())
    }

    /// The mode that would be better for so many players.
    pub fn for_crowd(&self) -> Option<Suggestion> {
        let setup = &self.setup;
        let players = setup.people.len() + setup.guests + setup.bots();
        setup.config().info().for_crowd.filter(|better| players >= better.from)
    }

    /// That mode, if it is put in place because none was chosen.
    pub fn suggestion(&self) -> Option<Mode> {
        let is_free = !self.is_present && !self.setup.options.is_chosen(&MODE);
        self.for_crowd().filter(|_| is_free).map(|better| better.mode)
    }

    /// The set-up as it is shown, without its pictures.
    pub fn suggested(&self) -> Setup {
        let mut setup = self.setup.clone();
        if let Some(mode) = self.suggestion() {
            setup.options.set(&MODE, mode);
        }
        setup
    }

    /// The set-up with its pictures, or why there are none yet.
    pub fn chosen(&self, context: &Context) -> Fallible<Setup> {
        if !self.has_pictures() {
            return Ok(self.suggested());
        }
        let Imported { pictures, origin, .. } = self.pictures.chosen(context)?;
        Ok(Setup { pictures: Some(pictures), pictures_origin: origin, ..self.suggested() })
    }

    /// Has the settings keep what was chosen, for the next time.
    pub fn remember(&self, settings: &Settings, out: &mut Vec<Command>) {
        let mode = self.setup.config().mode();
        if self.setup.options.is_chosen(&MODE)
            && settings.last_modes.get(&self.setup.kind()) != Some(&mode)
        {
            out.push(Command::Prefer(Preference::LastMode(mode)));
        }
        if let Some(set) = self.pictures.to_remember().filter(|&set| set != settings.last_set)
            && self.has_pictures()
        {
            out.push(Command::Prefer(Preference::LastSet(set)));
        }
    }

    pub fn rows<T>(&self, context: &Context, id: impl Fn(Id) -> T) -> Vec<Row<T>> {
        let setup = self.suggested();
        let is_suggested = setup.bots.is_none() && setup.bots() > 0;
        let unless =
            if context.menu_data.is_guest { ", if you play now" } else { ", unless you host" };
        let bots = format!("{}{}", setup.bots(), if is_suggested { unless } else { "" });
        let skill_note = "A child can beat easy. Hard plays to win.";
        let mut rows = vec![
            Row::choice(id(Id::Bots), "Bots", bots).note("Computer players."),
            Row::choice(id(Id::Skill), "Bot skill", setup.skill).note(skill_note),
        ];
        if self.has_pictures() {
            rows.extend(self.pictures.rows(context, |row| id(Id::Pictures(row))));
        }
        let config = setup.config();
        for (index, option) in modes::options(config.info()).iter().enumerate() {
            let Some(mut shown) = option.describe(&config.options) else { continue };
            if option.key() == MODE.key && self.suggestion().is_some() {
                shown.value += ", suggested";
            }
            rows.push(
                Row::choice(id(Id::Option(index)), option.label(), shown.value).note(&shown.note),
            );
        }
        rows
    }

    pub fn change(
        &mut self,
        change: Change<Id>,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Flow {
        let current = self.suggested().config();
        let setup = &mut self.setup;
        match change {
            Change::Stepped(Id::Bots, steps) => {
                setup.bots = Some(next_bots(setup.bots(), steps));
            }
            Change::Stepped(Id::Skill, steps) => {
                setup.skill = next_of(Skill::ALL, &setup.skill, steps)
            }
            Change::Stepped(Id::Option(index), steps) => {
                if let Some(option) = modes::options(current.info()).get(index) {
                    option.step(steps, &current.options, &mut setup.options);
                }
            }
            _ => {
                let of_pictures = |id| if let Id::Pictures(id) = id { Some(id) } else { None };
                let change = change.narrowed(of_pictures);
                return change.map_or(Flow::Stay, |it| self.pictures.change(it, context, out));
            }
        }
        Flow::Stay
    }

    /// Draws the preview of the pictures, if the game has any, and gives the room for the form.
    pub fn decorate(&self, frame: &mut Frame, mut area: Rect, context: &Context) -> Rect {
        if !self.has_pictures() {
            return area.centred(50, area.height);
        }
        // The preview takes the width that a larger terminal has beyond the menu's.
        let more = (context.area.width - area.width - 4).min(MOST_PREVIEW_COLUMNS - 36);
        area = Rect::new(area.x - more / 2, area.y, area.width + more, area.height);
        let preview = area.cut_right(36 + more);
        // Starting a little above the form makes room for another row of pictures.
        let above = (preview.y - 1).min(3);
        let preview = Rect { y: preview.y - above, height: preview.height + above, ..preview };
        self.pictures.draw(frame, preview, context);
        area.cut_right(2);
        area
    }
}
