//! Input goes to the top layer, and the layers are drawn from the bottom.

use super::Parlor;
use crate::app::outside::Outside;
use crate::app::overlay::{self, Overlay};
use crate::base::text::sentence;
use crate::base::time::Time;
use crate::games::plan::parse_person;
use crate::host::protocol::Request;
use crate::ui::canvas::Canvas;
use crate::ui::command::{Command, MIN_HEIGHT, MIN_WIDTH};
use crate::ui::dialog::Answer;
use crate::ui::frame::Frame;
use crate::ui::input::{Gesture, Input, Key, Spot};
use crate::ui::keymap::{self, HELP, Hint, Keymap};
use crate::ui::menu::{self, Context};
use crate::ui::prompt::{Prompt, Purpose, Reply};
use crate::ui::theme::{Theme, Tone};

fn help_keys() -> Keymap<()> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Esc, HELP, Key::Enter], (), "close");
    keys
}

impl Parlor {
    fn context(&self) -> Context<'_> {
        Context { around: &self.around, settings: &self.settings }
    }

    pub(super) fn look(&self) -> (Theme, crate::ui::geometry::Rect) {
        let area =
            crate::ui::geometry::Rect::new(0, 0, self.size.0.into(), i32::from(self.size.1) - 1);
        (Theme::new(self.abilities, self.settings.scheme), area)
    }

    fn is_too_small(&self) -> bool {
        i32::from(self.size.0) < MIN_WIDTH || i32::from(self.size.1) < MIN_HEIGHT
    }

    fn offers_help(&self) -> bool {
        self.overlay.is_none() && (self.play.is_some() || !self.menu.is_typing(&self.context()))
    }

    pub(super) fn take_gesture(&mut self, gesture: Gesture, now: Time, outside: &mut dyn Outside) {
        let mut out = Vec::new();
        let input = self.read(gesture);
        if !matches!(input, None | Some(Input::Hover(_))) {
            // What was under the pointer may be gone before the next frame says so.
            self.spots = Default::default();
        }
        match input {
            Some(Input::Key(Key::Ctrl('c'))) => out.push(self.quit_or_ask()),
            // Nobody should move blind.
            Some(input) if !self.is_too_small() => self.route(&input, now, &mut out),
            _ => {}
        }
        self.obey_all(out, now, outside);
    }

    fn read(&mut self, gesture: Gesture) -> Option<Input> {
        let is_click = matches!(gesture, Gesture::Click(..));
        Some(match gesture {
            Gesture::Key(key) => {
                self.pointer = None;
                Input::Key(key)
            }
            Gesture::Paste(text) => Input::Paste(text),
            Gesture::Scroll(rows) => Input::Scroll(rows),
            Gesture::Drag(x, y) => {
                self.pointer = Some((x, y));
                Input::Drag(self.spots.at(x, y)?)
            }
            Gesture::Point(x, y) | Gesture::Click(x, y) => {
                self.pointer = Some((x, y));
                match (self.spots.at(x, y)?, is_click) {
                    (Spot::Key(key), true) => Input::Key(key),
                    (spot, true) => Input::Click(spot),
                    (spot, false) => Input::Hover(spot),
                }
            }
        })
    }

    fn quit_or_ask(&self) -> Command {
        let has_asked =
            matches!(&self.overlay, Some(Overlay::Dialog(dialog)) if dialog.asks_to_quit());
        match self.play.as_ref().and_then(|play| play.session.cost_of_leaving()) {
            Some(cost) if !has_asked => Command::open(overlay::confirm_quit(cost)),
            _ => Command::Quit,
        }
    }

    fn route(&mut self, input: &Input, now: Time, out: &mut Vec<Command>) {
        if *input == Input::Key(HELP) && self.offers_help() {
            self.overlay = Some(Overlay::Help);
            return;
        }
        match self.overlay.take() {
            // Any other key closes the help and acts.
            Some(Overlay::Help) if help_keys().action(input).is_some() => {}
            Some(Overlay::Help) if !matches!(input, Input::Key(_)) => {
                self.overlay = Some(Overlay::Help)
            }
            Some(Overlay::Dialog(mut dialog)) => match dialog.input(input) {
                Answer::Pending => self.overlay = Some(Overlay::Dialog(dialog)),
                Answer::Given(command) => out.extend(command),
            },
            Some(Overlay::Prompt(mut prompt)) => match prompt.input(input) {
                None => self.overlay = Some(Overlay::Prompt(prompt)),
                Some(reply) => self.close_prompt(prompt, reply, now, out),
            },
            Some(Overlay::Help) | None => match &mut self.play {
                Some(play) => play.input(input, now, &self.settings, out),
                None => self.menu.input(
                    input,
                    &Context { around: &self.around, settings: &self.settings },
                    out,
                ),
            },
        }
    }

    fn close_prompt(
        &mut self,
        Prompt { purpose, field }: Prompt,
        reply: Reply,
        now: Time,
        out: &mut Vec<Command>,
    ) {
        let Some(play) = &mut self.play else { return };
        match (purpose, field.filled().filter(|_| reply == Reply::Submit)) {
            // While the link is down the words would be lost, so they stay a draft.
            (Purpose::Talk(seat), Some(said)) if !play.is_waiting() => {
                out.push(Command::send(seat, Request::Say(&said)))
            }
            (Purpose::Talk(seat), _) => drop(self.drafts.insert(seat, field)),
            (Purpose::Order, Some(line)) => {
                play.input(&Input::Order(line), now, &self.settings, out)
            }
            (Purpose::Order, None) => {}
            (Purpose::Password(_), Some(password)) => play.session.give_password(password),
            (Purpose::Name(_), Some(name)) => match parse_person(&name) {
                Ok(name) => play.session.give_name(name),
                Err(why) => {
                    self.overlay = Some(Overlay::Prompt(Prompt {
                        purpose: Purpose::Name(sentence(&why)),
                        field,
                    }))
                }
            },
            (Purpose::Password(why), None) => {
                out.push(Command::Fail(format!("{why} Give it with --password")))
            }
            (Purpose::Name(why), None) => {
                out.push(Command::Fail(format!("{why} Choose another with --name")))
            }
        }
    }

    /// Those of the menu or the game, whatever lies over it.
    fn base_hints(&mut self, now: Time) -> Vec<Hint> {
        match &mut self.play {
            Some(play) => play.hints(now, &self.settings),
            None => self.menu.hints(&self.context()),
        }
    }

    pub(super) fn draw_layers(&mut self, now: Time) -> Canvas {
        let theme = Theme::new(self.abilities, self.settings.scheme);
        let mut frame = Frame::new(self.size.0, self.size.1, theme, self.pointer);
        if self.is_too_small() {
            let (width, height) = self.size;
            let words = format!(
                "parlor needs {MIN_WIDTH}×{MIN_HEIGHT}, and this terminal is {width}×{height}. Make it larger."
            );
            frame.paragraph(&mut frame.area(), &words, Tone::Strong);
        } else {
            self.draw_fitting(&mut frame, now);
        }
        let (canvas, spots) = frame.finish();
        self.spots = spots;
        canvas
    }

    fn draw_fitting(&mut self, frame: &mut Frame, now: Time) {
        let mut area = frame.area();
        let mut bar = area.cut_bottom(1);
        match &mut self.play {
            Some(play) => play.draw(frame, area, &mut bar, now, &self.settings),
            None => self.menu.draw(frame, area, &self.context()),
        }
        let base_hints = self.base_hints(now);
        let hints = match &self.overlay {
            None => base_hints,
            Some(Overlay::Help) => {
                keymap::draw_help(
                    frame,
                    self.play.as_ref().map_or(menu::ABOUT, |play| play.about()),
                    &base_hints,
                );
                help_keys().hints
            }
            Some(Overlay::Dialog(dialog)) => {
                dialog.draw(frame);
                dialog.keymap().hints
            }
            Some(Overlay::Prompt(prompt)) => {
                let seat = if let Purpose::Talk(seat) = prompt.purpose { seat.0 } else { 0 };
                prompt.draw(frame, self.play.as_ref().and_then(|play| play.room(seat)));
                Prompt::keymap().hints
            }
        };
        keymap::draw_bar(frame, bar, &hints, self.offers_help());
    }
}
