//! A session with the screens of its game.

use super::session::Session;
use crate::base::choices::GameKind;
use crate::base::time::{Time, earliest};
use crate::games::model::Model;
use crate::host::view::RoomView;
use crate::sense::notes::SavedNotes;
use crate::ui::command::Command;
use crate::ui::frame::Frame;
use crate::ui::game_screen::{Attention, GameScreen, Scene, Venue};
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key};
use crate::ui::keymap::{Hint, Keymap};
use crate::ui::sense::SenseScreen;
use crate::ui::settings::Settings;
use crate::ui::theme::Theme;
use crate::ui::theme::Tone;
use crate::ui::wars::WarsScreen;

enum Screens {
    Sense(Box<SenseScreen>),
    Wars(WarsScreen),
}

pub struct Play {
    pub session: Box<dyn Session>,
    /// None until the host has said which game it is.
    screens: Option<Screens>,
    /// When the screen next changes by itself.
    redraw: Option<Time>,
    pub look: (Theme, Rect),
}

/// Runs `$body` with whichever game's screen there is and its scene. Gives `None` while the people
/// have no models.
macro_rules! on_screen {
    ($play:expr, $now:expr, $settings:expr, |$screen:ident, $scene:ident| $body:expr) => {{
        let (people, venue, now) =
            ($play.session.people(), $play.session.venue(), $play.session.time($now));
        match &mut $play.screens {
            Some(Screens::Sense($screen)) => {
                scene(&people, Model::sense, now, &venue, $settings, $play.look).map(|$scene| $body)
            }
            Some(Screens::Wars($screen)) => {
                scene(&people, Model::wars, now, &venue, $settings, $play.look).map(|$scene| $body)
            }
            None => None,
        }
    }};
}

fn scene<'a, M>(
    people: &[&'a Model],
    of_game: fn(&Model) -> Option<&M>,
    now: Time,
    venue: &'a Venue,
    settings: &'a Settings,
    (theme, area): (Theme, Rect),
) -> Option<Scene<'a, M>> {
    let people: crate::base::person::PerPerson<_> =
        people.iter().map(|model| of_game(model)).collect::<Option<_>>()?;
    (people.len() > 0).then_some(Scene { people, now, venue, settings, theme, area })
}

fn waiting_keys() -> Keymap<()> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Esc], (), "leave");
    keys
}

impl Play {
    pub fn new(session: impl Session + 'static, look: (Theme, Rect)) -> Self {
        Self { session: Box::new(session), screens: None, redraw: None, look }
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.session.deadline(), self.redraw])
    }

    pub fn is_redraw_due(&self, now: Time) -> bool {
        self.redraw.is_some_and(|due| due <= now)
    }

    /// Whether there is no game on screen that could answer a key.
    pub fn is_waiting(&self) -> bool {
        self.session.banner().is_some() || self.session.people().is_empty()
    }

    pub fn room(&self, seat: usize) -> Option<&RoomView> {
        self.session.people().get(seat).map(|model| model.room())
    }

    pub fn about(&self) -> &'static str {
        match self.screens {
            Some(Screens::Wars(_)) => WarsScreen::ABOUT,
            _ => SenseScreen::ABOUT,
        }
    }

    /// Lets the screens catch up with the models and the time.
    pub fn sync(&mut self, now: Time, settings: &Settings, out: &mut Vec<Command>) {
        if self.session.replay().is_some_and(|replay| std::mem::take(&mut replay.is_rewound)) {
            self.screens = None;
        }
        match (self.session.people().first().map(|model| model.kind()), &self.screens) {
            (None, _)
            | (Some(GameKind::Sense), Some(Screens::Sense(_)))
            | (Some(GameKind::Wars), Some(Screens::Wars(_))) => {}
            (Some(GameKind::Sense), _) => {
                self.screens = Some(Screens::Sense(
                    SenseScreen::new(
                        &self.session.notes().iter().map(|it| SavedNotes::parse(it)).collect(),
                    )
                    .into(),
                ))
            }
            (Some(GameKind::Wars), _) => self.screens = Some(Screens::Wars(WarsScreen::default())),
        }
        let due = on_screen!(self, now, settings, |screen, scene| {
            if screen.update(&scene) == Attention::TurnHasCome {
                out.push(Command::Bell);
            }
            screen.tick(&scene, out);
            screen.deadline(&scene)
        });
        self.redraw = due.flatten().and_then(|due| self.session.real_time(due));
    }

    pub fn input(&mut self, input: &Input, now: Time, settings: &Settings, out: &mut Vec<Command>) {
        if let Some(replay) = self.session.replay()
            && let Some(control) = replay.keymap().action(input)
        {
            return replay.control(control, now);
        }
        if self.is_waiting() && waiting_keys().action(input).is_some() {
            return out.push(Command::Leave);
        }
        on_screen!(self, now, settings, |screen, scene| screen.input(input, &scene, out));
    }

    pub fn hints(&mut self, now: Time, settings: &Settings) -> Vec<Hint> {
        if self.is_waiting() {
            return waiting_keys().hints;
        }
        let transport = self.session.replay().map(|replay| replay.keymap().hints);
        let own = on_screen!(self, now, settings, |screen, scene| screen.hints(&scene));
        transport.into_iter().chain(own).flatten().collect()
    }

    /// May take room from `bar`, the bottom row.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        bar: &mut Rect,
        now: Time,
        settings: &Settings,
    ) {
        let is_drawn =
            on_screen!(self, now, settings, |screen, scene| screen.draw(frame, &scene)).is_some();
        if let Some(banner) = self.session.banner() {
            let (line, tone) = if is_drawn {
                (area.row(0), Tone::Urgent)
            } else {
                (area.row(area.height / 2), Tone::Strong)
            };
            frame.fill(line, tone);
            frame.centre(line, &banner, tone);
        }
        if let Some(replay) = self.session.replay() {
            frame.write(bar, &replay.status(), Tone::Selected);
        }
    }
}
