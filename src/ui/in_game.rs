//! The screen of a game, from joining it to leaving it.
//!
//! It shows a banner until the host has said which game is played, and then that game's screens,
//! until the host changes game or ends the series.

use super::command::Command;
use super::game_screen::{Attention, GameScreen, Scene};
use super::screen::{Context, Flow, GameView, Screen};
use super::sense::SenseScreen;
use super::series::drawing::DrawingScreen;
use super::series::finale::Finale;
use super::series::rule_card::RuleCard;
use super::wars::WarsScreen;
use crate::base::{PerPerson, PersonId, Time, earliest};
use crate::games::Model;
use crate::sense::SavedNotes;
use crate::term::{Frame, Hint, Input, Keymap, Tone};
use crate::wire::Activity;

/// The screens of a game, made to look like any other screen.
struct AsScreen<S: GameScreen> {
    screens: S,
    model_of: fn(&Model) -> Option<&S::Model>,
}

impl<S: GameScreen> AsScreen<S> {
    /// None while the people have no models of this game.
    fn scene<'a>(&self, context: &'a Context) -> Option<Scene<'a, S::Model>> {
        let game = context.game.as_ref().filter(|game| !game.people.is_empty())?;
        let people = game.people.values().map(|model| (self.model_of)(model));
        Some(Scene {
            people: people.collect::<Option<_>>()?,
            now: context.now,
            hosting: game.hosting,
            settings: context.settings,
            theme: context.theme,
            is_paused: game.playback.is_some_and(|playback| playback.speed.is_none()),
            keys_down: context.keys_down,
            area: context.area,
        })
    }
}

impl<S: GameScreen> Screen for AsScreen<S> {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        if let Some(scene) = self.scene(context) {
            self.screens.input(input, &scene, out);
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.scene(context).map(|scene| self.screens.hints(&scene)).unwrap_or_default()
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        if let Some(scene) = self.scene(context) {
            self.screens.draw(frame, &scene);
        }
    }

    fn about(&self, context: &Context) -> Option<&'static str> {
        let Some(scene) = self.scene(context) else { return Some(S::ABOUT) };
        (!self.screens.is_typing(&scene)).then(|| self.screens.about(&scene))
    }

    fn update(&mut self, context: &Context) -> Attention {
        self.scene(context).map_or(Attention::NotNeeded, |scene| self.screens.update(&scene))
    }

    fn tick(&mut self, context: &Context, out: &mut Vec<Command>) {
        if let Some(scene) = self.scene(context) {
            self.screens.tick(&scene, out);
        }
    }

    fn deadline(&self, context: &Context) -> Option<Time> {
        self.screens.deadline(&self.scene(context)?)
    }

    fn is_flying(&self, context: &Context) -> bool {
        self.scene(context).is_some_and(|scene| self.screens.is_flying(&scene))
    }
}

/// What the screens were made for.
#[derive(Clone, Copy, PartialEq)]
enum Showing {
    /// With its number in the series, since a game may follow another of its kind.
    Game(Activity, u32),
    Finale,
}

impl Showing {
    fn of(model: &Model) -> Self {
        let series = &model.room().series;
        if series.is_over { Self::Finale } else { Self::Game(model.activity(), series.number()) }
    }
}

fn screens_of(showing: Showing, notes: &PerPerson<SavedNotes>) -> Box<dyn Screen> {
    let Showing::Game(activity, _) = showing else { return Box::new(Finale) };
    match activity {
        Activity::Drawing => {
            Box::new(AsScreen { screens: DrawingScreen::default(), model_of: Model::drawing })
        }
        Activity::Sense => {
            Box::new(AsScreen { screens: SenseScreen::new(notes), model_of: Model::sense })
        }
        Activity::Wars => {
            Box::new(AsScreen { screens: WarsScreen::default(), model_of: Model::wars })
        }
    }
}

fn offline_keys() -> Keymap<()> {
    let mut keys = Keymap::new();
    keys.esc((), "leave");
    keys
}

#[derive(Default)]
pub struct InGame {
    /// None until the host has said which game it is.
    showing: Option<Showing>,
    screens: Option<Box<dyn Screen>>,
    /// It lies over the screens, and takes their keys.
    card: Option<RuleCard>,
    /// A game has its card at most once.
    has_shown_card: bool,
}

impl Screen for InGame {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        let Some(game) = &context.game else { return Flow::Stay };
        if let Some(control) = game.playback.and_then(|playback| playback.keymap().action(input)) {
            out.push(Command::Replay(control));
        } else if game.is_offline() && offline_keys().action(input).is_some() {
            out.push(Command::Leave);
        } else if self.card.is_some() {
            self.card.take_if(|card| !card.input(input, context, out));
        } else if let Some(screens) = &mut self.screens {
            return screens.input(input, context, out);
        }
        Flow::Stay
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let game = context.game.as_ref().filter(|game| !game.is_offline());
        let (Some(game), Some(screens)) = (game, &self.screens) else {
            return offline_keys().hints;
        };
        match game.playback {
            Some(playback) => playback.keymap().hints_over(screens.hints(context)),
            None if self.card.is_some() => RuleCard::hints(),
            None => screens.hints(context),
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        if let Some(screens) = &self.screens {
            screens.draw(frame, context);
        }
        if let Some(card) = &self.card {
            card.draw(frame, context);
        }
        let Some(GameView { people, banner: Some(banner), .. }) = &context.game else { return };
        let (row, tone) = if people.is_empty() {
            (context.area.height / 2, Tone::Strong)
        } else {
            (0, Tone::Urgent)
        };
        frame.fill(context.area.row(row), tone);
        frame.centre(context.area.row(row), banner, tone);
    }

    fn about(&self, context: &Context) -> Option<&'static str> {
        match &self.screens {
            Some(screens) => screens.about(context),
            None => Some("The game will appear once the host has given you a seat."),
        }
    }

    fn update(&mut self, context: &Context) -> Attention {
        if let Some(game) = &context.game
            && let Some(model) = game.people.get(PersonId::FIRST)
            && self.showing != Some(Showing::of(model))
        {
            self.showing = Some(Showing::of(model));
            self.screens = Some(screens_of(Showing::of(model), game.notes));
            (self.card, self.has_shown_card) = (None, false);
        }
        if !self.has_shown_card && self.showing != Some(Showing::Finale) {
            self.card = RuleCard::if_needed(context);
            self.has_shown_card = self.card.is_some();
        }
        self.screens.as_mut().map_or(Attention::NotNeeded, |screens| screens.update(context))
    }

    fn tick(&mut self, context: &Context, out: &mut Vec<Command>) {
        self.card.take_if(|card| !card.tick(context, out));
        if let Some(screens) = &mut self.screens {
            screens.tick(context, out);
        }
    }

    /// The screens of StahrWars see to it themselves, so as to keep the viewer's choice of camera.
    fn rewind(&mut self) {
        if !matches!(self.showing, Some(Showing::Game(Activity::Wars, _))) {
            *self = Self::default();
        }
    }

    fn deadline(&self, context: &Context) -> Option<Time> {
        let model = context.game.as_ref().and_then(|game| game.people.get(PersonId::FIRST));
        let party =
            model.and_then(|it| it.room().series.party.as_ref()?.due?.next_tick(context.now));
        earliest([
            self.screens.as_ref()?.deadline(context),
            self.card.as_ref().map(RuleCard::deadline),
            party,
        ])
    }

    fn is_flying(&self, context: &Context) -> bool {
        self.card.is_none()
            && self.screens.as_ref().is_some_and(|screens| screens.is_flying(context))
    }
}
