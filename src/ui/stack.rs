//! The screens of one terminal. They are drawn from the bottom, and the top one takes the input.

use super::command::Command;
use super::game_screen::Attention;
use super::screen::{Context, Flow, Layer, Screen};
use crate::base::{Time, earliest};
use crate::term::keymap::{self, HELP};
use crate::term::{Frame, Input, Key, Keymap, Tone};
use crate::wire::series::PartyNews;

#[derive(Default)]
pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// The help is part of the stack, since it describes whichever screen is on top.
    is_help_open: bool,
}

fn help_keys() -> Keymap<()> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Esc, HELP, Key::Enter], (), "close");
    keys
}

impl Stack {
    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.is_help_open = false;
        self.screens.push(screen);
    }

    pub fn height(&self) -> usize {
        self.screens.len()
    }

    /// Closes every screen that was opened since the stack had this height.
    pub fn close_down_to(&mut self, height: usize) {
        self.is_help_open = false;
        self.screens.truncate(height);
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(Box::as_ref)
    }

    /// The top page, and whatever lies over it.
    fn visible(&self) -> &[Box<dyn Screen>] {
        let page = self.screens.iter().rposition(|screen| screen.layer() == Layer::Page);
        &self.screens[page.unwrap_or(0)..]
    }

    /// Whether the help or a dialog has the person's attention.
    pub fn is_covered(&self) -> bool {
        self.is_help_open || self.top().is_some_and(|top| top.layer() == Layer::Dialog)
    }

    pub fn is_flying(&self, context: &Context) -> bool {
        !self.is_help_open && self.top().is_some_and(|top| top.is_flying(context))
    }

    pub fn lists_hosts(&self) -> bool {
        self.visible().iter().any(|screen| screen.lists_hosts())
    }

    fn offers_help(&self, context: &Context) -> bool {
        !self.is_help_open && self.top().is_some_and(|top| top.about(context).is_some())
    }

    pub fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) {
        if matches!(input, Input::Key(HELP)) && self.offers_help(context) {
            self.is_help_open = true;
        } else if !self.is_help_open {
            self.give_to_top(input, context, out);
        } else if matches!(input, Input::Click(spot) if spot.get::<keymap::EscInHelp>().is_some()) {
            self.is_help_open = false;
            self.give_to_top(&Input::Key(Key::Esc), context, out);
        } else if let Input::Key(_) = input {
            // Any key closes the help, and one that the help lists also does what it says.
            self.is_help_open = false;
            if help_keys().action(input).is_none() {
                self.give_to_top(input, context, out);
            }
        }
    }

    fn give_to_top(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) {
        let Some(top) = self.screens.last_mut() else { return };
        match top.input(input, context, out) {
            Flow::Stay => {}
            Flow::Open(screen) => self.open(screen),
            Flow::Close => {
                self.screens.pop();
            }
            Flow::CloseWith(input) => {
                self.screens.pop();
                self.give_to_top(&input, context, out);
            }
        }
    }

    /// Every screen catches up, since a game goes on beneath a prompt.
    pub fn update(&mut self, context: &Context) -> Attention {
        let mut attention = Attention::NotNeeded;
        for screen in &mut self.screens {
            if screen.update(context) == Attention::TurnHasCome {
                attention = Attention::TurnHasCome;
            }
        }
        attention
    }

    pub fn tick(&mut self, context: &Context, out: &mut Vec<Command>) {
        for screen in &mut self.screens {
            screen.tick(context, out);
        }
    }

    pub fn rewind(&mut self) {
        self.screens.iter_mut().for_each(|screen| screen.rewind());
    }

    pub fn deadline(&self, context: &Context) -> Option<Time> {
        earliest(self.screens.iter().map(|screen| screen.deadline(context)))
    }

    pub fn draw(&self, frame: &mut Frame, context: &Context) {
        for screen in self.visible() {
            screen.draw(frame, context);
        }
        let Some(top) = self.top() else { return };
        let mut hints = top.hints(context);
        if self.is_help_open {
            keymap::draw_help(frame, top.about(context).unwrap_or_default(), &hints);
            hints = help_keys().hints;
        }
        let mut bottom_row = frame.area().cut_bottom(1);
        if let Some(playback) = context.game.as_ref().and_then(|game| game.playback) {
            frame.write(&mut bottom_row, &playback.to_string(), Tone::Selected);
        }
        let model = context.game.as_ref().and_then(|game| game.people.values().next());
        let series = model.map(|model| &model.room().series).filter(|series| !series.is_over);
        match series.and_then(|series| series.party.as_ref()) {
            Some(PartyNews { next, due: Some(due), .. }) => {
                let words = format!(" In {} s: {next} ", due.seconds_from(context.now));
                frame.write_right(&mut bottom_row, &words, Tone::Selected);
            }
            Some(PartyNews { step: step @ 1.., steps, .. }) => {
                frame.write_right(&mut bottom_row, &format!(" Game {step}/{steps} "), Tone::Bar)
            }
            _ => {}
        }
        let way_back = context.game.as_ref().and_then(|game| game.hosting.way_back.as_ref());
        if let Some(reminder) = way_back.and_then(|way_back| way_back.reminder()) {
            frame.write_right(&mut bottom_row, &reminder, Tone::Bar);
        }
        keymap::draw_bar(frame, bottom_row, &hints, self.offers_help(context));
    }
}
