//! The screens of a drawing round: the editor against the clock, the wait, the quiz and the gallery.
//!
//! People who share a terminal share one easel, and each has their own pictures on it.

use super::gallery::{GalleryPage, Scene};
use super::quiz;
use crate::base::{PersonId, Time, earliest, joined, minutes_and_seconds};
use crate::drawing::model::{Model, blank};
use crate::drawing::protocol::Request;
use crate::drawing::{EACH, IDEAS};
use crate::pictures::PictureId;
use crate::term::{Frame, Hint, Input, Keymap, Tone, draw_heading, lettering, title_bar};
use crate::ui::command::Command;
use crate::ui::editor::{Editor, Intent, draw_editor};
use crate::ui::game_screen::{Attention, GameScreen};
use crate::ui::messages;
use crate::ui::prompt::bind_talk;

/// From here the clock is urgent.
const LAST_SECONDS: u64 = 20;

#[derive(Default)]
pub struct DrawingScreen {
    /// None until there is a model to take earlier sketches from.
    editor: Option<Editor>,
    gallery: GalleryPage,
}

fn is_drawing(scene: &Scene) -> bool {
    !scene.hosting.is_replay && scene.first().is_drawing()
}

fn waiting_keys(scene: &Scene) -> Keymap<Command> {
    let model = scene.first();
    let mut keys = Keymap::new();
    if model.artists().any(|(name, _)| *name == model.room.me) {
        keys.char('d', Command::send_for_all(Request::Done(false)), "draw some more");
    }
    if scene.hosting.is_in_charge {
        keys.char('x', Command::send(PersonId::FIRST, Request::PensDown), "pens down for all");
    }
    bind_talk(&mut keys, Command::Talk(PersonId::FIRST), scene.hosting);
    keys.esc(pause(scene), "menu");
    keys
}

fn pause(scene: &Scene) -> Command {
    let pens_down = ("Pens down for all".into(), Command::send(PersonId::FIRST, Request::PensDown));
    Command::Pause(if scene.hosting.is_in_charge { vec![pens_down] } else { Vec::new() })
}

fn seconds_left(scene: &Scene) -> u64 {
    scene.first().room.clock.map_or(0, |end| end.seconds_from(scene.now))
}

/// Each artist gets another, and so does each round.
fn idea(model: &Model) -> &'static str {
    let place = model.artists().position(|(name, _)| *name == model.room.me).unwrap_or(0);
    let round = model.room.series.number() as usize % IDEAS.len();
    IDEAS[(place + round * 5) % IDEAS.len()]
}

impl DrawingScreen {
    /// For each person, the sketches that differ from what the host has.
    fn unsent(&self, scene: &Scene) -> Vec<(PersonId, Request)> {
        let Some(editor) = &self.editor else { return Vec::new() };
        let mut requests = Vec::new();
        for (person, model) in scene.people.iter().filter(|(_, model)| model.is_drawing()) {
            for place in 0..EACH {
                let drawn = editor.pictures().get(person.0 * EACH + place);
                let picture = drawn.filter(|it| !it.is_blank()).cloned().unwrap_or_else(blank);
                if *model.own.get(place).unwrap_or(&blank()) != picture {
                    requests.push((person, Request::Sketch(PictureId::at(place), picture)));
                }
            }
        }
        requests
    }

    fn draw_easel(&self, editor: &Editor, frame: &mut Frame, scene: &Scene) {
        let model = scene.first();
        draw_editor(editor, frame, scene.area, None);
        let mut bar = title_bar(frame, scene.area, "Drawing round");
        let is_late = seconds_left(scene) <= LAST_SECONDS;
        let clock = format!(" {} left ", minutes_and_seconds(seconds_left(scene)));
        frame.write_right(&mut bar, &clock, if is_late { Tone::Urgent } else { Tone::BarKey });
        let done = model.artists().filter(|&(_, is_done)| is_done).count();
        if done > 0 {
            let count = format!(" {done} of {} have finished ", model.artists().count());
            frame.write_right(&mut bar, &count, Tone::Bar);
        }
        frame.text(bar, &format!("  An idea: {}", idea(model)), Tone::Bar);
    }
}

fn draw_wait(frame: &mut Frame, scene: &Scene) {
    let model = scene.first();
    let mut area = scene.area;
    frame.fill(area, Tone::Text);
    title_bar(frame, area.cut_top(1), "Drawing round");
    let mut talk = area.cut_bottom(6);
    draw_heading(frame, &mut talk, "Talk");
    let lines = model.room.messages.iter().map(messages::line);
    messages::draw_lines(frame, talk.inset(1, 0), lines);

    let mut area = area.inset(4, 1);
    let clock_rows = area.height / 2;
    area = area.centred(area.width, clock_rows + 6);
    let clock = minutes_and_seconds(seconds_left(scene));
    lettering::draw(frame, area.cut_top(clock_rows), &clock, Tone::Accent);
    frame.centre(area.cut_top(2), "until the pens are down", Tone::Faint);
    for (label, wanted, tone) in
        [("Still drawing", false, Tone::Strong), ("Finished", true, Tone::Text)]
    {
        let names = model.artists().filter(|&(_, is_done)| is_done == wanted);
        let names = joined(names.map(|(name, _)| name).take(20), ", ");
        if !names.is_empty() {
            frame.centre(area.cut_top(2), &format!("{label}: {names}"), tone);
        }
    }
}

impl GameScreen for DrawingScreen {
    type Model = Model;

    const ABOUT: &'static str = "Everyone draws a picture or two, and names them. The others guess \
        their names, and the next game of Shoddy Sense is played with them all. Bold, simple shapes work best.";

    fn update(&mut self, scene: &Scene) -> Attention {
        self.gallery.update(scene);
        if self.editor.is_some() {
            return Attention::NotNeeded;
        }
        let earlier = scene.people.values().flat_map(|model| &model.own);
        let earlier = earlier.filter(|picture| !picture.is_blank()).cloned();
        self.editor = Some(Editor::for_round(earlier.collect(), EACH * scene.people.len()));
        Attention::TurnHasCome
    }

    /// Strokes that come while an answer is awaited go together in the next sketch.
    fn tick(&mut self, scene: &Scene, out: &mut Vec<Command>) {
        for (person, request) in self.unsent(scene) {
            let room = &scene.people[person].room;
            if !room.is_waiting() && !room.was_refused() {
                out.push(Command::send(person, request));
            }
        }
    }

    fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        if scene.first().gallery.is_some() {
            return self.gallery.input(input, scene, out);
        }
        if let Some(question) = &scene.first().question {
            return out.extend(quiz::keymap(question, scene).action(input));
        }
        if let Some(editor) = self.editor.as_mut().filter(|_| is_drawing(scene)) {
            match editor.edit(input, scene.area) {
                Some(Intent::Finish) => {
                    let unsent = self.unsent(scene).into_iter();
                    out.extend(unsent.map(|(person, request)| Command::send(person, request)));
                    out.push(Command::send_for_all(Request::Done(true)));
                }
                Some(Intent::Leave) => out.push(pause(scene)),
                _ => {}
            }
            return;
        }
        out.extend(waiting_keys(scene).action(input));
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        if let Some(question) = &scene.first().question {
            return quiz::keymap(question, scene).hints;
        }
        match &self.editor {
            _ if scene.first().gallery.is_some() => self.gallery.keymap(scene).hints,
            Some(editor) if is_drawing(scene) => editor.key_hints(),
            _ => waiting_keys(scene).hints,
        }
    }

    fn draw(&self, frame: &mut Frame, scene: &Scene) {
        if let Some(question) = &scene.first().question {
            return quiz::draw(question, frame, scene);
        }
        match &self.editor {
            _ if scene.first().gallery.is_some() => self.gallery.draw(frame, scene),
            Some(editor) if is_drawing(scene) => self.draw_easel(editor, frame, scene),
            _ => draw_wait(frame, scene),
        }
    }

    fn deadline(&self, scene: &Scene) -> Option<Time> {
        let tick = scene.first().room.clock.and_then(|clock| clock.next_tick(scene.now));
        earliest([tick, self.gallery.ignores_keys_until(scene)])
    }

    fn is_typing(&self, scene: &Scene) -> bool {
        is_drawing(scene) && self.editor.as_ref().is_some_and(Editor::is_naming)
    }
}
