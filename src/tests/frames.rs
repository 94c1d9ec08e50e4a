//! Stored frames of every screen at three sizes, so that a change of layout never goes unseen.
//!
//! After a change that is meant, run `INSTA_UPDATE=always cargo test --lib frames` and read the
//! difference in `snapshots/`. Each file ends with a legend that gives every style a letter. Under
//! the smallest frame is a letter for each cell, and under the others are runs, such as `12a`.
//!
//! To look at them, set `PARLOR_FRAMES` to a folder, which then gets an SVG file for each. With it,
//! `PARLOR_LOOK` may hold `true` for true colour and `light` for a light terminal.

use super::setups::{hosted, locked, recorded, sense};
use super::ui::own_pictures::{finish_loading, type_source};
use super::world::portrait;
use super::world::{Pid, World};
use crate::base::{Mode, Switch, joined, seconds};
use crate::games::{Launch, Setup};
use crate::host::Clock;
use crate::host::options::CLOCK;
use crate::pictures::Builtin;
use crate::sense::options::COACH;
use crate::term::canvas::{Canvas, Cell};
use crate::term::colour::Colour;
use crate::term::theme::Style;
use std::path::Path;

/// The smallest size comes last, since the tests press their keys at that size.
const SIZES: [(u16, u16); 3] = [(200, 55), (120, 35), (80, 24)];

impl World {
    /// Presses `keys`, checks that they led to the screen with `phrase`, and compares its frames.
    #[track_caller]
    pub fn frame(&mut self, pid: Pid, name: &str, keys: &str, phrase: &str) {
        self.press(pid, keys);
        self.expect(pid, phrase);
        let [large, medium, small] = SIZES.map(|(width, height)| {
            self.resize(pid, width, height);
            self.canvas(pid).clone()
        });
        if let Some(folder) = std::env::var_os("PARLOR_FRAMES") {
            for canvas in [small, medium, large] {
                let file = Path::new(&folder).join(format!("{name}-{}.svg", canvas.width));
                std::fs::write(file, portrait::svg(std::slice::from_ref(&canvas))).unwrap();
            }
            return;
        }
        let mut legend = Legend::default();
        let frames = [
            (small.text(), legend.map(&small), small),
            (medium.text(), legend.runs(&medium), medium),
            (large.text(), legend.runs(&large), large),
        ];
        let frames = frames.map(|(text, styles, Canvas { width, height, .. })| {
            format!("== {width}x{height}\n{text}-- styles\n{styles}\n")
        });
        let frames = format!("{}== legend\n{}", frames.concat(), legend.text());
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, frames);
        });
    }
}

/// The styles of one file, in the order in which they first appear.
#[derive(Default)]
struct Legend(Vec<Style>);

impl Legend {
    fn letters() -> impl Iterator<Item = char> {
        ('a'..='z').chain('A'..='Z').chain('α'..='ω').chain('а'..='я').chain('Ā'..='ɏ')
    }

    fn letter(&mut self, cell: &Cell) -> char {
        if !self.0.contains(&cell.style) {
            self.0.push(cell.style);
        }
        Self::letters().zip(&self.0).find(|(_, style)| **style == cell.style).unwrap().0
    }

    fn map(&mut self, canvas: &Canvas) -> String {
        let line = |row: &[Cell]| row.iter().map(|cell| self.letter(cell)).collect::<String>();
        joined(canvas.rows().map(line), "\n")
    }

    /// Rows that are alike share a line, which starts with their numbers.
    fn runs(&mut self, canvas: &Canvas) -> String {
        let line = |row: &[Cell]| {
            let runs = row.chunk_by(|one, next| one.style == next.style);
            joined(runs.map(|run| format!("{}{}", run.len(), self.letter(&run[0]))), " ")
        };
        let rows: Vec<_> = (1..).zip(canvas.rows().map(line)).collect();
        let lines = rows.chunk_by(|one, next| one.1 == next.1).map(|alike| match alike {
            [(first, runs), .., (last, _)] => format!("{first}-{last}: {runs}"),
            _ => format!("{}: {}", alike[0].0, alike[0].1),
        });
        joined(lines, "\n")
    }

    /// Colours are the palette's numbers, as in `term/palette.rs`.
    fn text(&self) -> String {
        let colour = |colour: Option<Colour>| colour.map_or("default".into(), |it| it.to_string());
        let lines = Self::letters().zip(&self.0).map(|(letter, style)| {
            let bold = if style.bold { ", bold" } else { "" };
            let reverse = if style.reverse { ", reversed" } else { "" };
            format!("{letter}: {} on {}{bold}{reverse}", colour(style.fg), colour(style.bg))
        });
        joined(lines, "\n")
    }
}

fn classic(people: &str) -> Setup {
    Setup { pictures: Some(Builtin::Classic.pictures()), ..sense(people) }
}

#[test]
fn menus() {
    let mut world = World::new();
    let menu = world.menu();
    world.frame(menu, "menu_title", "", "Join a game");
    world.frame(menu, "menu_help", "?", "close");
    world.frame(menu, "menu_sense_setup", "Esc Down Enter", "Pictures");
    world.frame(menu, "menu_sense_own_pictures", "Down Down Down Down Down Left", "Source");
    world.frame(menu, "menu_refusal", "Up Up Up Up Up Enter", "Not yet");
    world.frame(menu, "menu_wars_setup", "Esc Esc Down Enter", "Pace");
    world.frame(
        menu,
        "menu_wars_turns",
        "Down Down Down Down Down Down Right Down Down Right",
        "Clock",
    );
    world.frame(menu, "menu_join_searching", "Esc Down Down Enter", "Looking");
    world.frame(menu, "menu_replay", "Esc Down Down Down Down Enter f", "File");
    world.frame(menu, "menu_settings", "Esc Esc Down Down Enter", "Theme");
}

#[test]
fn own_pictures() {
    let mut world = World::new();
    let menu = type_source(&mut world, "icons");
    world.press(menu, "Enter");
    finish_loading(&mut world, menu);
    world.frame(menu, "pictures_preview", "", "16 pictures");
    world.frame(menu, "pictures_whole_set", "Down Down Down Enter", "left out");
}

#[test]
fn editor() {
    let mut world = World::new();
    let menu = world.menu();
    world.click(menu, "Draw pictures");
    world.frame(menu, "editor_file", "", "my-pictures.txt");
    world.frame(menu, "editor_blank", "Enter", "Click or drag");
    world.frame(menu, "editor_source", "f", "Source");
    world.enter(menu, "icons");
    finish_loading(&mut world, menu);
    world.frame(menu, "editor_choosing", "", "take all");
    world.frame(menu, "editor_twins", "a c", "A twin of");
}

#[test]
fn joining() {
    let mut world = World::new();
    let ann = world.play(locked(sense("Ann"), "sesame"));
    let bob = world.menu();
    world.frame(bob, "menu_join_found", "Down Down Down Down Enter", "hosted by Ann");
    world.frame(bob, "join_password", "Enter s e s", "Password");
    world.kill(ann);
    world.play(hosted(sense("Ann")));
    let twin = world.join("Ann");
    world.frame(twin, "join_name_taken", "", "Another name");
}

#[test]
fn shoddy_sense_for_two() {
    let mut world = World::new();
    let ann = world.play(recorded(hosted(classic("Ann").with(&COACH, Switch::On))));
    let bob = world.join("Bob");
    world.frame(ann, "sense_lobby", "", "Lobby");
    world.frame(ann, "sense_add_bot", "b", "Add a bot");
    world.frame(ann, "sense_remove", "Esc k", "Remove Bob");
    world.frame(ann, "sense_picking", "Esc Enter Right", "pick a picture");
    world.frame(ann, "sense_picked", "Enter", "Waiting for picks");
    world.pick(bob, 3);
    for _ in 0..4 {
        world.attack_in_turn(&[ann, bob]);
    }
    world.play_until_turn_of(ann, &[bob]);
    world.frame(ann, "sense_my_turn", "Down", "Your turn");
    world.frame(bob, "sense_their_turn", "", "Ann's turn");
    world.frame(ann, "sense_coach", "x c", "Best");
    world.frame(ann, "sense_pictures", "c Tab Right", "cross off");
    world.frame(ann, "sense_talk", "Tab t h i", "Talk");
    world.frame(ann, "sense_help", "Enter ?", "close");
    world.frame(ann, "sense_pause", "Esc Esc", "Resign");
    world.frame(ann, "sense_quit", "Esc Ctrl-c", "Keep playing");
    world.frame(ann, "sense_guessing", "Esc g", "guess this");
    world.frame(ann, "sense_confirming", "Enter", "Think again");
    world.frame(ann, "sense_ending", "y", "Game over");
    world.frame(ann, "sense_review", "v Right", "Review");
    world.unplug(bob);
    world.frame(bob, "sense_link_lost", "", "Trying again");
    world.kill(ann);
    let viewer = world.replay();
    world.frame(viewer, "sense_replay", "End , ,", "paused");
}

#[test]
fn shoddy_sense_for_eight() {
    let mut world = World::new();
    let setup = Setup { bots: Some(7), ..classic("Ann") }.with(&CLOCK, Clock::Seconds(30));
    let ann = world.play(hosted(setup));
    let sam = world.watch("Sam");
    world.press(ann, &("Down ".repeat(3) + &"Down Space ".repeat(4)));
    world.press(ann, "Enter Enter");
    while !world.has_turn(ann) {
        world.wait(seconds(1));
    }
    world.frame(ann, "sense_eight", "n", "Your turn");
    world.frame(sam, "sense_eight_spectator", "", "Ann's turn");
    world.frame(ann, "sense_eight_out", "g Enter y", "You are out");
    world.wait(seconds(120));
    world.frame(ann, "sense_eight_ending", "", "Game over");
}

#[test]
fn shoddy_sense_at_one_terminal() {
    let mut world = World::new();
    let both = world.play(classic("Ann,Bob"));
    world.wait(seconds(1));
    world.frame(both, "sense_curtain", "", "Pass the keyboard");
    world.pick_in_turn(both, 2);
    world.take_keyboard(both);
    world.frame(both, "sense_hotseat", "", "o to peek");
    world.frame(both, "sense_hotseat_result", "Enter", "pass to");
    world.kill(both);
    let menu = world.menu();
    world.frame(menu, "menu_continue", "", "Continue Shoddy Sense");
}

#[test]
fn tutorials() {
    let mut world = World::new();
    let pupil = world.start(Launch::Tutorial(Mode::Classic));
    world.frame(pupil, "sense_tutorial_picking", "", "each hide a picture");
    world.press(pupil, "Enter");
    world.wait(seconds(2));
    world.frame(pupil, "sense_tutorial", "", "press Enter to uncover");
}
