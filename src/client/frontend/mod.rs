//! One terminal: its size and settings, its stack of screens, and the models that they show.
//!
//! A frontend is handed no capability, so it can reach no file and no network. Its owner carries its
//! joiner's bytes, and does its [`AppCommand`]s or leaves them undone.

mod commands;
mod raw_input;
mod session;

use std::collections::HashMap;

use super::group::ClientGroup;
use crate::base::person::PersonId;
use crate::base::time::{Time, earliest};
use crate::term::canvas::Rendered;
use crate::term::frame::{Frame, Spots};
use crate::term::geometry::Rect;
use crate::term::text_field::TextField;
use crate::term::theme::{Abilities, Theme, Tone};
use crate::ui::command::{AppCommand, Command, MIN_HEIGHT, MIN_WIDTH};
use crate::ui::game_screen::{Attention, HostingInfo};
use crate::ui::in_game::InGame;
use crate::ui::menu_data::MenuData;
use crate::ui::screen::{Context, Screen};
use crate::ui::settings::Settings;
use crate::ui::ssh::SeatRequest;
use crate::ui::stack::{Height, Stack};
pub use session::Session;

/// How the people want to go, or have to.
#[derive(Debug, PartialEq)]
pub enum Exit {
    /// Out of the game.
    Leave,
    /// Out of a game that has ended badly, for this reason.
    Fail(String),
    /// Out of parlor.
    Quit,
    /// To another seat. Only a guest's screens offer that.
    SeatRequest(SeatRequest),
}

/// What a frontend keeps from entering a game until leaving it.
struct ActiveGame {
    session: Session,
    hosting_info: HostingInfo,
    /// The height of the stack beneath the game's screen.
    floor: Height,
    /// What each person had typed when they stopped talking.
    drafts: HashMap<PersonId, TextField>,
}

/// What the screens look at. It is a struct of its own so that it can be borrowed beside the stack.
struct UiState {
    abilities: Abilities,
    size: (u16, u16),
    settings: Settings,
    menu_data: MenuData,
    active_game: Option<ActiveGame>,
}

impl UiState {
    fn context(&self, now: Time) -> Context<'_> {
        let (width, height) = self.size;
        let active_game = self.active_game.as_ref();
        Context {
            now: active_game.map_or(now, |active_game| active_game.session.model_time(now)),
            settings: &self.settings,
            theme: Theme::new(self.abilities, self.settings.scheme),
            area: Rect::new(0, 0, width.into(), i32::from(height) - 1),
            menu_data: &self.menu_data,
            game: active_game
                .map(|active_game| active_game.session.view(&active_game.hosting_info)),
        }
    }
}

pub struct Frontend {
    ui_state: UiState,
    stack: Stack,
    pointer: Option<(i32, i32)>,
    /// Whether the last letter that was typed was Cyrillic.
    types_cyrillic: bool,
    /// What the last frame put where, so that a click means what the person saw.
    spots: Spots,
    /// When the screens next change by themselves.
    redraw: Option<Time>,
    is_stale: bool,
    rings_bell: bool,
    app_commands: Vec<AppCommand>,
    exit: Option<Exit>,
}

impl Frontend {
    /// A frontend with nothing on its stack.
    pub fn new(abilities: Abilities, settings: Settings, menu_data: MenuData) -> Self {
        Self {
            ui_state: UiState { abilities, size: (0, 0), settings, menu_data, active_game: None },
            stack: Stack::default(),
            pointer: None,
            types_cyrillic: false,
            spots: Spots::default(),
            redraw: None,
            is_stale: true,
            rings_bell: false,
            app_commands: Vec::new(),
            exit: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.ui_state.settings
    }

    pub fn menu_data(&self) -> &MenuData {
        &self.ui_state.menu_data
    }

    pub fn menu_data_mut(&mut self) -> &mut MenuData {
        self.is_stale = true;
        &mut self.ui_state.menu_data
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// None in the menu.
    pub fn hosting_info_mut(&mut self) -> Option<&mut HostingInfo> {
        Some(&mut self.ui_state.active_game.as_mut()?.hosting_info)
    }

    /// None in the menu and in a replay, where there are no bytes to carry.
    pub fn client_group(&mut self) -> Option<&mut ClientGroup> {
        match &mut self.ui_state.active_game.as_mut()?.session {
            Session::Live(client_group) => Some(client_group),
            Session::Replay(_) => None,
        }
    }

    pub fn resize(&mut self, width: u16, height: u16) {
        self.ui_state.size = (width, height);
        self.is_stale = true;
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.open_boxed(Box::new(screen));
    }

    pub fn open_boxed(&mut self, screen: Box<dyn Screen>) {
        self.stack.open(screen);
        self.is_stale = true;
    }

    /// Whether the game's own screen is the top one.
    pub fn has_game_on_top(&self) -> bool {
        self.ui_state
            .active_game
            .as_ref()
            .is_some_and(|active_game| self.stack.height() == active_game.floor.above())
    }

    /// Closes whatever lies over the game.
    pub fn uncover_game(&mut self) {
        if let Some(active_game) = &self.ui_state.active_game {
            self.stack.close_down_to(active_game.floor.above());
            self.is_stale = true;
        }
    }

    /// Closes every screen, and shows this one alone.
    pub fn start_over(&mut self, screen: Box<dyn Screen>) {
        self.stack.close_down_to(Height::default());
        self.open_boxed(screen);
    }

    /// Puts a game on the stack.
    pub fn enter(&mut self, session: Session, hosting_info: HostingInfo) {
        let floor = self.stack.height();
        self.ui_state.active_game =
            Some(ActiveGame { session, hosting_info, floor, drafts: HashMap::new() });
        self.pointer = None;
        self.open(InGame::default());
    }

    /// Whether there is a game on screen, and not only the wait for one.
    pub fn shows_game(&self) -> bool {
        let active_game = self.ui_state.active_game.as_ref();
        active_game.is_some_and(|active_game| {
            !active_game.session.view(&active_game.hosting_info).people.is_empty()
        })
    }

    /// Takes the game off the stack, and gives its session for the owner to end.
    pub fn leave(&mut self) -> Option<Session> {
        let active_game = self.ui_state.active_game.take()?;
        self.stack.close_down_to(active_game.floor);
        self.redraw = None;
        self.is_stale = true;
        Some(active_game.session)
    }

    /// The oldest command that has not been taken.
    pub fn take_app_command(&mut self) -> Option<AppCommand> {
        (!self.app_commands.is_empty()).then(|| self.app_commands.remove(0))
    }

    pub fn take_exit(&mut self) -> Option<Exit> {
        self.exit.take()
    }

    /// Lets the screens catch up with the models and the time. Says whether that led to anything,
    /// such as a request, in which case the owner has more to carry.
    pub fn advance(&mut self, now: Time) -> bool {
        if let Some(active_game) = &mut self.ui_state.active_game {
            self.is_stale |= active_game.session.catch_up(now);
        }
        self.is_stale |= self.redraw.is_some_and(|due| due <= now);
        let mut commands = if self.is_stale { self.refresh_screens(now) } else { Vec::new() };
        let report = self.client_group().and_then(ClientGroup::take_report);
        let has_acted = !commands.is_empty() || report.is_some();
        commands.extend(report.and_then(|report| self.take_report(report)));
        for command in commands {
            self.execute(command, now);
        }
        has_acted
    }

    fn refresh_screens(&mut self, now: Time) -> Vec<Command> {
        let context = self.ui_state.context(now);
        let mut commands = Vec::new();
        if self.stack.update(&context) == Attention::TurnHasCome {
            commands.push(Command::Bell);
        }
        self.stack.tick(&context, &mut commands);
        let due = self.stack.deadline(&context);
        self.redraw = match &self.ui_state.active_game {
            Some(active_game) => due.and_then(|due| active_game.session.when(due)),
            None => due,
        };
        commands
    }

    pub fn deadline(&self) -> Option<Time> {
        let session = self
            .ui_state
            .active_game
            .as_ref()
            .and_then(|active_game| active_game.session.deadline());
        earliest([session, self.redraw])
    }

    /// Whether [`Self::draw`] might give something new.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_too_small(&self) -> bool {
        let (width, height) = self.ui_state.size;
        i32::from(width) < MIN_WIDTH || i32::from(height) < MIN_HEIGHT
    }

    /// The way out comes first, since a tiny terminal may show no more.
    fn draw_too_small(&self, frame: &mut Frame) {
        let (width, height) = self.ui_state.size;
        let way_out = match self.cost_of_leaving().filter(|_| self.has_asked_to_quit()) {
            Some(cost) => format!("Press q again to quit. {cost}"),
            None => "Press q to quit.".into(),
        };
        let advice = format!(
            "parlor needs {MIN_WIDTH}×{MIN_HEIGHT}, and this terminal is {width}×{height}. \
             Make it larger, or its font smaller."
        );
        let mut area = frame.area();
        frame.paragraph(&mut area, &way_out, Tone::Strong);
        area.cut_top(1);
        frame.paragraph(&mut area, &advice, Tone::Strong);
    }

    pub fn draw(&mut self, now: Time) -> Rendered {
        let (width, height) = self.ui_state.size;
        let context = self.ui_state.context(now);
        let mut frame = Frame::new(width, height, context.theme, self.pointer);
        if self.is_too_small() {
            self.draw_too_small(&mut frame);
        } else {
            self.stack.draw(&mut frame, &context);
        }
        let (canvas, spots) = frame.finish();
        self.spots = spots;
        self.is_stale = false;
        Rendered { canvas, rings_bell: std::mem::take(&mut self.rings_bell) }
    }
}
