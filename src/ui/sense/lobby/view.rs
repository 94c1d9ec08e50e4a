//! Drawing the lobby.

use crate::base::{Name, counted, joined};
use crate::games::modes;
use crate::term::{Frame, Key, Rect, Spot, Tone, columns, draw_heading, wrap};
use crate::ui::prompt::TALK;
use crate::ui::sense::layout::GALLERY_ROW;
use crate::ui::sense::view::Scene;
use crate::ui::sense::{gallery, log};
use crate::ui::series::points;
use crate::ui::{invitation, messages};
use crate::wire::{RoomView, UserState};

/// The heading of the talk, and its last three lines.
const LEAST_TALK_ROWS: i32 = 4;
/// A button, and two lines of advice.
const FOOT_ROWS: i32 = 3;

/// What the people at this terminal can do in the lobby.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// They tick the players and start the game. Everyone who is free starts out ticked.
    Host,
    /// They start a party, with whoever has come.
    PartyHost,
    /// They say that they are ready, and wait.
    Guest,
    /// A guest ticks players as the host does, but only those who are ready start out ticked.
    OwnGame,
    Spectator,
}

pub fn is_party_next(scene: &Scene) -> bool {
    scene.first().room.series.party.as_ref().is_some_and(|party| party.step == 0)
}

pub struct Entry<'a> {
    pub name: &'a Name,
    pub state: UserState,
    pub is_here: bool,
    pub is_ready: bool,
    pub is_ticked: bool,
}

pub struct LobbyView<'a> {
    pub part: Part,
    pub entries: Vec<Entry<'a>>,
    pub selected: usize,
}

impl LobbyView<'_> {
    pub fn draw(&self, frame: &mut Frame, mut title: Rect, mut area: Rect, scene: &Scene) {
        let model = scene.first();
        let room = &model.room;
        let place = match room.series.host() {
            Some(host) => format!("Lobby, hosted by {host}"),
            None => "Lobby".into(),
        };
        let by_eye = if model.is_by_eye { ", by eye" } else { "" };
        frame.write_right(&mut title, &format!(" {place}{by_eye} "), Tone::Bar);
        draw_invitation(frame, &mut area, scene);
        if let Some(current_game) = &room.series.current_game {
            let party = "a party, with drawing, a chase and StahrWars";
            let words = if is_party_next(scene) { party } else { &current_game.words };
            self.draw_current_game(frame, area.cut_top(1).inset(1, 0), words);
        }
        self.draw_players(frame, area.cut_left((area.width / 4).max(38)), scene);
        frame.fill_with(area.cut_left(1), '│', Tone::Rule);

        let scoreboard = area.cut_top(points::height(room).min(area.height - LEAST_TALK_ROWS));
        points::draw(frame, scoreboard, room);
        // The pictures get whole rows, and the talk what is left.
        let pitch = GALLERY_ROW + 1;
        let picture_rows = (area.height - LEAST_TALK_ROWS - 1) / pitch * pitch;
        if picture_rows > 0 {
            let mut pictures = area.cut_top(1 + picture_rows);
            draw_heading(frame, &mut pictures, &counted(model.pictures.len(), "picture"));
            gallery::draw_sample(frame, pictures, &model.pictures);
        }
        draw_heading(frame, &mut area, "Talk");
        frame.spot(area, Spot::Key(TALK));
        let talk = room.messages.iter().rev().take(area.height as usize).rev();
        log::draw_lines(frame, area.inset(1, 0), talk.map(messages::line));
    }

    fn draw_current_game(&self, frame: &mut Frame, mut line: Rect, words: &str) {
        if self.part == Part::Host {
            let label = " Party, or another game (n) ";
            let mut button = line.cut_right(label.len() as i32);
            frame.link(&mut button, label, Tone::Button, Spot::Key(Key::Char('n')));
        }
        frame.write(&mut line, "Next: ", Tone::Text);
        frame.text(line, words, Tone::Strong);
    }

    fn draw_players(&self, frame: &mut Frame, mut list: Rect, scene: &Scene) {
        let room = &scene.first().room;
        let entries = &self.entries;
        let part = self.part;
        let heading = if part == Part::OwnGame { "Your table" } else { "Players" };
        draw_heading(frame, &mut list, heading);
        let rows = (entries.len() as i32).max(6).min(list.height - FOOT_ROWS - 1);
        let mut foot = list.inset(1, 0);
        let list = foot.cut_top(rows);
        let selected = self.selected;
        let page = list.height.max(1) as usize;
        let first = selected / page * page;
        let below = match entries.len().saturating_sub(first + page) {
            0 if room.spectators.is_empty() => String::new(),
            0 => format!("Watching: {}", joined(room.spectators.iter().take(20), ", ")),
            more => format!("  ↓ {more} more"),
        };
        frame.text(foot.cut_top(1), &below, Tone::Faint);
        foot.cut_top(i32::from(foot.height > FOOT_ROWS));
        self.draw_foot(frame, foot, entries, scene);

        for (mut line, (row, entry)) in list.rows().zip(entries.iter().enumerate().skip(first)) {
            let tick = match part {
                Part::PartyHost | Part::Guest | Part::Spectator => "",
                _ if entry.is_ticked => "[x] ",
                _ if entry.state == UserState::Free => "[ ] ",
                _ => "    ",
            };
            let (mark, tone, state_tone) = match (row == selected, entry.is_ready) {
                (true, _) => ("►", Tone::Selected, Tone::Selected),
                (false, true) => (" ", Tone::Text, Tone::Accent),
                (false, false) => (" ", Tone::Text, Tone::Faint),
            };
            frame.fill(line, tone);
            frame.spot(line, Spot::Row(row));
            frame.write_right(&mut line, &format!(" {} ", describe(entry, room)), state_tone);
            frame.text(line, &format!("{mark} {tick}{}", entry.name), tone);
        }
    }

    /// The button that goes on, and a few words on what happens then.
    fn draw_foot(&self, frame: &mut Frame, mut area: Rect, entries: &[Entry], scene: &Scene) {
        let room = &scene.first().room;
        let ticked = entries.iter().filter(|entry| entry.is_ticked).count();
        let start = (ticked >= 2).then(|| (Key::Enter, format!("Start with {ticked} players")));
        let for_crowd = room.series.mode().and_then(|mode| modes::info(mode).for_crowd);
        let (button, advice) = match self.part {
            Part::Spectator if scene.hosting.is_replay => {
                (None, "No game is on at this point.".into())
            }
            Part::Spectator if scene.first().is_game_on() => {
                (None, "Choose someone in a game to watch.".into())
            }
            Part::Spectator => (None, "The next game will be shown here.".into()),
            Part::PartyHost => (
                Some((Key::Enter, "Start the party".into())),
                "Once everyone has come. Then it runs itself.".into(),
            ),
            Part::OwnGame => (start, "Tick whom to play with Space.".into()),
            Part::Host if ticked < 2 => (None, "Waiting for someone to play…".into()),
            Part::Host => {
                let better = for_crowd.filter(|better| ticked >= better.from);
                let advice = |name| format!("With this many, {name} is the better game: press n.");
                (start, better.map(|better| advice(better.name)).unwrap_or_default())
            }
            Part::Guest => guest_foot(entries, scene),
        };
        let line = area.cut_top(1);
        if let Some((key, label)) = button {
            frame.buttons(line, &[(key, &label)]);
        }
        for (line, words) in area.rows().zip(wrap(&advice, area.width)) {
            frame.centre(line, &words, Tone::Text);
        }
    }
}

fn guest_foot(entries: &[Entry], scene: &Scene) -> (Option<(Key, String)>, String) {
    let room = &scene.first().room;
    if !room.series.ready.contains(&room.me) {
        let advice = match room.series.host() {
            _ if scene.first().is_game_on() => "A game is on. Press r to be dealt in.".into(),
            Some(host) => format!("{host} starts the game."),
            None => "The game starts when all are ready.".into(),
        };
        return (Some((Key::Enter, "I am ready".into())), advice);
    }
    let late = entries.iter().filter(|entry| entry.state == UserState::Free && !entry.is_ready);
    let late = joined(late.take(3).map(|entry| entry.name), ", ");
    let advice = match room.series.host() {
        Some(host) => format!("You are ready. {host} starts the game."),
        None if late.is_empty() => "Waiting for someone to play…".into(),
        None => format!("Waiting for {late}. Press s to choose who plays."),
    };
    (None, advice)
}

fn describe(entry: &Entry, room: &RoomView) -> String {
    let state = match entry.state {
        UserState::Busy => "in a game",
        UserState::Away | UserState::Gone => "away",
        UserState::Free if room.series.host() == Some(entry.name) => "host",
        UserState::Free if entry.is_ready => "ready",
        UserState::Free if entry.is_here => return "you".into(),
        UserState::Free => "can play",
    };
    if entry.is_here { format!("you, {state}") } else { state.into() }
}

/// Takes the rows that it needs from the top of `area`.
fn draw_invitation(frame: &mut Frame, area: &mut Rect, scene: &Scene) {
    let commands = invitation::commands(scene.hosting, &scene.first().room);
    if commands.is_empty() {
        return;
    }
    let mut first_line = format!("{}   or   ", commands[0]);
    match commands.get(1) {
        Some(second) => first_line += second,
        None => first_line += "Join a game in their menu",
    }
    let others = scene.hosting.addresses.get(1..).filter(|others| !others.is_empty());
    let key = invitation::fingerprint(scene.hosting, &scene.first().room);
    let mut details = Vec::from_iter(key.map(|key| format!("Key {key}")));
    details.extend(others.map(|others| format!("Also at {}", others.join(", "))));

    // Long addresses take a line each.
    let fits = columns(&first_line) <= area.width - 4;
    let commands = if fits { vec![first_line] } else { commands };
    let panel = area.cut_top((commands.len() + details.len()) as i32 + 2);
    let inside = frame.panel(panel, "Friends join with");
    let mut inside = inside.inset(1, 0);
    for command in commands {
        frame.text(inside.cut_top(1), &command, Tone::Accent);
    }
    for detail in details {
        frame.text(inside.cut_top(1), &detail, Tone::Faint);
    }
}
