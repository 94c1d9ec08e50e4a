//! The gallery after a drawing round, where whoever hosts strikes pictures out and goes on.

use crate::base::{PersonId, Time, counted, joined, seconds};
use crate::drawing::LEAST_PICTURES;
use crate::drawing::model::{Drawing, Model};
use crate::drawing::protocol::Request;
use crate::pictures::{Picture, PictureId, Squares};
use crate::term::{Frame, Input, Key, Keymap, Rect, Spot, Tone, columns, title_bar};
use crate::ui::command::{Command, HostCommand};
use crate::ui::messages;
use crate::ui::pictures::panel::{Move, PicturePanel};
use crate::ui::prompt::bind_talk;

pub type Scene<'a> = crate::ui::game_screen::Scene<'a, Model>;

#[derive(Default)]
pub struct GalleryPage {
    selected: usize,
    /// When the gallery was first seen.
    opened: Option<Time>,
}

#[derive(Clone)]
pub enum Action {
    Move(Move),
    Play,
    Give(Command),
}

fn drawings<'a>(scene: &Scene<'a>) -> &'a [Drawing] {
    scene.first().gallery.as_deref().unwrap_or_default()
}

/// The room for the pictures, and the rows below them: a caption, a button and the talk.
fn layout(scene: &Scene) -> (PicturePanel, Rect) {
    let mut area = scene.area;
    area.cut_top(1);
    let foot = area.cut_bottom(4);
    (PicturePanel::for_show(area, drawings(scene).len()), foot)
}

impl GalleryPage {
    pub fn update(&mut self, scene: &Scene) {
        if scene.first().gallery.is_some() {
            self.opened.get_or_insert(scene.now);
        }
    }

    /// The clock may have run out under someone who is still painting with Enter, so the gallery
    /// takes no keys until then.
    pub fn ignores_keys_until(&self, scene: &Scene) -> Option<Time> {
        self.opened.map(|opened| opened + seconds(1)).filter(|&until| until > scene.now)
    }

    pub fn keymap(&self, scene: &Scene) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if scene.hosting.is_in_charge {
            keys.bind(&[Key::Enter], Action::Play, "play");
            if let Some(drawing) = drawings(scene).get(self.selected) {
                let label = if drawing.is_struck { "bring back" } else { "strike out" };
                let strike = Request::Strike(PictureId::at(self.selected), !drawing.is_struck);
                keys.char('x', Action::Give(Command::send(PersonId::FIRST, strike)), label);
            }
            keys.char('n', Action::Give(HostCommand::ChooseNext.into()), "next game").quietly();
        }
        keys.arrows(|columns, rows| Action::Move(Move::By(columns, rows)), "look");
        keys.pages(|pages| Action::Move(Move::Pages(pages)));
        bind_talk(&mut keys, Action::Give(Command::Talk(PersonId::FIRST)), scene.hosting);
        keys.esc(Action::Give(Command::Pause(Vec::new())), "menu");
        keys
    }

    pub fn input(&mut self, input: &Input, scene: &Scene, out: &mut Vec<Command>) {
        if self.ignores_keys_until(scene).is_some() {
            return;
        }
        let (panel, _) = layout(scene);
        let action = match *input {
            Input::Hover(Spot::Row(index)) | Input::Click(Spot::Row(index)) => {
                self.selected = index;
                None
            }
            Input::Scroll(pages) => Some(Action::Move(Move::Pages(pages))),
            _ => self.keymap(scene).action(input),
        };
        match action {
            Some(Action::Move(by)) => {
                self.selected = panel.moved(self.selected, by, drawings(scene).len())
            }
            Some(Action::Play) => out.push(HostCommand::Skip.into()),
            Some(Action::Give(command)) => out.push(command),
            None => {}
        }
    }

    pub fn draw(&self, frame: &mut Frame, scene: &Scene) {
        let model = scene.first();

        let mut bar = title_bar(frame, scene.area, "The gallery");
        if let Some(best) = model.scores.first().filter(|it| it.points > 0) {
            let winners =
                model.scores.iter().take_while(|it| it.points == best.points).map(|it| &it.player);
            let words = format!("  {} won the guessing.", joined(winners, " and "));
            frame.write(&mut bar, &words, Tone::Bar);
        }
        let missing = LEAST_PICTURES.saturating_sub(model.kept_pictures().len());
        let words = format!(" {} will join them ", counted(missing, "built-in picture"));
        if missing > 0 && columns(&words) <= bar.width {
            frame.write_right(&mut bar, &words, Tone::Bar);
        }
        // A picture may be struck out for being rude, so it is hidden and not only marked.
        let shown = |drawing: &Drawing| {
            if drawing.is_struck {
                Picture::new("struck out", Squares::default())
            } else {
                drawing.picture.clone()
            }
        };
        let pictures: Vec<_> = drawings(scene).iter().map(shown).collect();
        let (panel, mut foot) = layout(scene);
        panel.draw(frame, &pictures, Some(self.selected));
        let caption = match drawings(scene).get(self.selected) {
            Some(Drawing { artist, is_struck: true, .. }) => format!("Drawn by {artist}"),
            Some(Drawing { artist, picture, .. }) if picture.name == format!("by {artist}") => {
                format!("Drawn by {artist}")
            }
            Some(Drawing { artist, picture, .. }) => format!("{}, drawn by {artist}", picture.name),
            None => "Nobody drew anything.".into(),
        };
        frame.centre(foot.cut_top(1), &caption, Tone::Strong);
        messages::draw(frame, foot.cut_bottom(2).inset(1, 0), model.room.messages.iter());
        match model.room.series.host() {
            _ if self.ignores_keys_until(scene).is_some() => {}
            _ if scene.hosting.is_in_charge => {
                frame.buttons(foot, &[(Key::Enter, "Play with these")])
            }
            Some(_) if model.room.series.party.is_some() => {}
            Some(host) => frame.centre(foot, &format!("{host} goes on from here."), Tone::Faint),
            None => {}
        }
    }
}
