//! One terminal: its size and settings, its stack of screens, and the models that they show.
//!
//! A frontend is handed no capability, so it can reach no file and no network. Its owner moves
//! the bytes of its [`ClientGroup`], and does its [`AppCommand`]s or leaves them undone.

mod input_reader;
mod session;
mod ui_state;

use crate::ui::keys_down::KeysDown;
use std::collections::HashMap;

use input_reader::InputReader;
pub use session::Session;
use ui_state::{ActiveGame, UiState};

use super::group::ClientGroup;
use crate::base::{PersonId, Time, earliest};
use crate::games::records::Query;
use crate::puzzle::Attempt;
use crate::term::{Abilities, Frame, Input, Key, RawInput, Rendered, Spots, Tone};
use crate::ui::command::{MIN_HEIGHT, MIN_WIDTH, Purpose};
use crate::ui::in_game::InGame;
use crate::ui::playback::Control;
use crate::ui::prompt::Prompt;
use crate::ui::stack::Stack;
use crate::ui::{
    AppCommand, Attention, Command, HostingInfo, Layer, MenuData, Preference, Screen, SeatRequest,
    Settings, menu, questions,
};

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

pub struct Frontend {
    state: UiState,
    stack: Stack,
    reader: InputReader,
    /// When the screens next change by themselves.
    redraw: Option<Time>,
    is_stale: bool,
    rings_bell: bool,
    has_played_puzzle: bool,
    app_commands: Vec<AppCommand>,
    exit: Option<Exit>,
}

impl Frontend {
    /// A frontend with nothing on its stack.
    pub fn new(abilities: Abilities, settings: Settings, menu_data: MenuData) -> Self {
        Self {
            state: UiState {
                abilities,
                size: (0, 0),
                settings,
                menu_data,
                game: None,
                keys_down: KeysDown::default(),
            },
            stack: Stack::default(),
            reader: InputReader::default(),
            redraw: None,
            is_stale: true,
            rings_bell: false,
            has_played_puzzle: false,
            app_commands: Vec::new(),
            exit: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.state.settings = settings;
    }

    pub fn abilities(&self) -> Abilities {
        self.state.abilities
    }

    pub fn set_abilities(&mut self, abilities: Abilities) {
        self.state.abilities = abilities;
    }

    pub fn size(&self) -> (u16, u16) {
        self.state.size
    }

    /// Shows words among the messages of the game, if there is one.
    pub fn tell(&mut self, words: &str, now: Time) {
        self.group().into_iter().for_each(|group| group.warn(words, now));
    }

    pub fn menu_data(&self) -> &MenuData {
        &self.state.menu_data
    }

    pub fn menu_data_mut(&mut self) -> &mut MenuData {
        self.is_stale = true;
        &mut self.state.menu_data
    }

    /// Those of a puzzle that was solved at this terminal, for leaving in it.
    pub fn lines_to_paste(&self) -> Vec<String> {
        let attempt = self.menu_data().records.puzzle.as_ref().filter(|_| self.has_played_puzzle);
        attempt.map(Attempt::lines_to_paste).unwrap_or_default()
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// None in the menu.
    pub fn hosting_mut(&mut self) -> Option<&mut HostingInfo> {
        Some(&mut self.state.game.as_mut()?.hosting)
    }

    /// None in the menu and in a replay, where there are no bytes to move.
    pub fn group(&mut self) -> Option<&mut ClientGroup> {
        let Session::Live(group) = self.session()? else { return None };
        Some(group)
    }

    fn session(&mut self) -> Option<&mut Session> {
        Some(&mut self.state.game.as_mut()?.session)
    }

    pub fn resize(&mut self, width: u16, height: u16) {
        self.state.size = (width, height);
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
        self.state.game.as_ref().is_some_and(|game| self.stack.height() == game.floor + 1)
    }

    /// Closes whatever lies over the game.
    pub fn uncover_game(&mut self) {
        if let Some(game) = &self.state.game {
            self.stack.close_down_to(game.floor + 1);
            self.is_stale = true;
        }
    }

    /// Closes every screen, and shows this one alone.
    pub fn start_over(&mut self, screen: Box<dyn Screen>) {
        self.stack.close_down_to(0);
        self.open_boxed(screen);
    }

    /// Puts a game on the stack.
    pub fn enter(&mut self, session: Session, hosting: HostingInfo) {
        let floor = self.stack.height();
        self.state.game = Some(ActiveGame { session, hosting, floor, drafts: HashMap::new() });
        self.reader.pointer = None;
        self.open(InGame::default());
    }

    /// Whether there is a game on screen, and not only the wait for one.
    pub fn shows_game(&self) -> bool {
        self.state.game().is_some_and(|game| !game.people.is_empty())
    }

    /// Takes the game off the stack, and gives its session for the owner to end.
    pub fn leave(&mut self) -> Option<Session> {
        let game = self.state.game.take()?;
        self.stack.close_down_to(game.floor);
        self.redraw = None;
        self.is_stale = true;
        Some(game.session)
    }

    /// The oldest command that has not been taken.
    pub fn take_app_command(&mut self) -> Option<AppCommand> {
        (!self.app_commands.is_empty()).then(|| self.app_commands.remove(0))
    }

    pub fn take_exit(&mut self) -> Option<Exit> {
        self.exit.take()
    }

    /// A request that this leads to waits in the client group, until the owner sends it.
    pub fn take_raw_input(&mut self, input: RawInput, now: Time) {
        let is_on_page = self.stack.top().is_some_and(|top| top.layer() == Layer::Page);
        let flies_ship = |key| is_on_page && self.state.is_ship_control(key);
        let time = self.state.context(now).now;
        match input {
            RawInput::Down(key) if self.is_flying(now) => {
                let key = self.reader.allow_for_layout(key, flies_ship);
                // A repeat changes nothing, since the key has been acting all along.
                if !self.state.keys_down.press(key, time) {
                    return;
                }
            }
            RawInput::Up(key) => {
                let key = self.reader.allow_for_layout(key, flies_ship);
                self.state.keys_down.release(key, time);
            }
            RawInput::AllUp => self.state.keys_down.clear(),
            RawInput::Found(finding) => self.state.abilities.learn(finding),
            _ => {}
        }
        self.is_stale = true;
        let flies_ship = |key| is_on_page && self.state.is_ship_control(key);
        if let Some(input) = self.reader.read(input, flies_ship) {
            self.take_input(&input, now);
        }
    }

    fn is_flying(&self, now: Time) -> bool {
        !self.is_too_small() && self.stack.is_flying(&self.state.context(now))
    }

    /// The owner also gives the answers to commands here.
    pub fn take_input(&mut self, input: &Input, now: Time) {
        self.is_stale = true;
        if !matches!(input, Input::Hover(_)) {
            // What was under the pointer may be gone before the next frame says so.
            self.reader.spots = Spots::default();
        }
        let mut commands = Vec::new();
        // A phone's keyboard may have no Ctrl.
        let is_way_out = self.is_too_small() && matches!(input, Input::Key(Key::Char('q' | 'Q')));
        if is_way_out || matches!(input, Input::Key(Key::Ctrl('c'))) {
            commands.push(self.quit_or_ask());
        } else if !self.is_too_small() {
            // In a terminal that is too small no screen is drawn, and nobody should move blind.
            self.stack.input(input, &self.state.context(now), &mut commands);
        }
        for command in commands {
            self.execute(command, now);
        }
        if let Some(group) = self.group() {
            group.check_on_host(now);
        }
    }

    fn has_asked_to_quit(&self) -> bool {
        self.stack.top().is_some_and(|top| top.asks_to_quit())
    }

    fn quit_or_ask(&mut self) -> Command {
        match self.state.cost_of_leaving() {
            Some(cost) if !self.has_asked_to_quit() => Command::open(questions::confirm_quit(cost)),
            _ => Command::Quit,
        }
    }

    fn execute(&mut self, command: Command, now: Time) {
        match command {
            Command::Show(dialog) => self.open(*dialog),

            Command::Prompt(purpose) => self.open(Prompt::new(purpose)),
            Command::Pause(choices) => {
                if let Some(game) = self.state.game() {
                    self.open(questions::game_menu(&game, self.state.cost_of_leaving(), choices));
                }
            }
            Command::Talk(person) => {
                let draft = self.state.game.as_mut().and_then(|game| game.drafts.remove(&person));
                self.open(match draft {
                    Some(draft) => Prompt::with_draft(person, draft),
                    None => Prompt::new(Purpose::Talk(person)),
                });
            }
            Command::KeepDraft(person, draft) => {
                if let Some(game) = &mut self.state.game {
                    game.drafts.insert(person, draft);
                }
            }
            Command::Send(person, request) => match self.session() {
                Some(Session::Live(group)) => group.client(person).send(request),
                Some(Session::Replay(replay)) => replay.take_request(&request),
                None => {}
            },
            Command::KeepNotes(person, notes) => {
                if let Some(group) = self.group() {
                    group.keep_notes(person, notes.clone());
                    let name = group.client(person).name.clone();
                    self.app_commands.push(AppCommand::SaveNotes(name, notes));
                }
            }
            Command::SendForAll(request) => {
                for person in
                    (0..self.state.game().map_or(0, |game| game.people.len())).map(PersonId)
                {
                    self.execute(Command::send(person, &request), now);
                }
            }
            Command::Answer(answer) => {
                if let Some(group) = self.group() {
                    group.answer(answer);
                }
            }
            Command::Replay(control) => self.control_replay(control, now),
            Command::Bell => self.rings_bell |= self.state.settings.bell,
            Command::Prefer(preference) => self.prefer(preference),
            Command::OpenSettings => self.stack.open(menu::preferences(&self.state.context(now))),
            Command::UseAscii(is_ascii) => self.state.abilities.ascii = is_ascii,
            Command::SeatRequest(request) => self.exit = Some(Exit::SeatRequest(request)),
            Command::App(command) => {
                self.has_played_puzzle |= matches!(command, AppCommand::Ask(Query::PuzzleMove(..)));
                self.app_commands.push(command);
            }
            Command::Leave => self.exit = Some(Exit::Leave),
            Command::Fail(why) => self.exit = Some(Exit::Fail(why)),
            Command::Quit => self.exit = Some(Exit::Quit),
        }
    }

    pub fn prefer(&mut self, preference: Preference) {
        if !self.state.settings.prefer(&preference) {
            return;
        }
        match self.app_commands.last_mut() {
            Some(AppCommand::WriteSettings(changes)) => changes.push(preference),
            _ => self.app_commands.push(AppCommand::WriteSettings(vec![preference])),
        }
    }

    fn control_replay(&mut self, control: Control, now: Time) {
        let Some(Session::Replay(replay)) = self.session() else { return };
        if replay.control(control, now) {
            self.stack.rewind();
        }
    }

    /// Lets the screens catch up with the models and the time. Says whether that led to anything,
    /// such as a request, in which case the owner has more to send.
    pub fn advance(&mut self, now: Time) -> bool {
        if let Some(game) = &mut self.state.game {
            self.is_stale |= game.session.catch_up(now);
        }
        self.is_stale |= self.redraw.is_some_and(|due| due <= now);
        let mut commands = if self.is_stale { self.refresh_screens(now) } else { Vec::new() };
        commands.extend(self.group().and_then(ClientGroup::take_command));
        let has_acted = !commands.is_empty();
        for command in commands {
            self.execute(command, now);
        }

        has_acted
    }

    fn refresh_screens(&mut self, now: Time) -> Vec<Command> {
        if !self.is_flying(now) {
            self.state.keys_down.clear();
        }
        let context = self.state.context(now);
        let mut commands = Vec::new();
        if self.stack.update(&context) == Attention::TurnHasCome {
            commands.push(Command::Bell);
        }
        self.stack.tick(&context, &mut commands);
        let due = self.stack.deadline(&context);
        self.redraw = match &self.state.game {
            Some(game) => due.and_then(|due| game.session.when(due)),
            None => due,
        };
        commands
    }

    pub fn deadline(&self) -> Option<Time> {
        let session = self.state.game.as_ref().and_then(|game| game.session.deadline());
        earliest([session, self.redraw])
    }

    /// Whether [`Self::draw`] might give something new.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_too_small(&self) -> bool {
        self.state.is_too_small()
    }

    /// The way out comes first, since a tiny terminal may show no more.
    fn draw_too_small(&self, frame: &mut Frame) {
        let (width, height) = self.state.size;
        let way_out = match self.state.cost_of_leaving().filter(|_| self.has_asked_to_quit()) {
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
        let (width, height) = self.state.size;
        let context = self.state.context(now);
        let mut frame = Frame::new(width, height, context.theme, self.reader.pointer);
        if self.is_too_small() {
            self.draw_too_small(&mut frame);
        } else {
            self.stack.draw(&mut frame, &context);
        }
        let (canvas, spots) = frame.finish();
        self.reader.spots = spots;
        self.is_stale = false;
        Rendered {
            canvas,
            is_flying: self.is_flying(now),
            rings_bell: std::mem::take(&mut self.rings_bell),
        }
    }
}
