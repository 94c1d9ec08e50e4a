//! How close the others are to finding one's picture.

use crate::base::text::counted;
use crate::sense::position::PlayerId;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::theme::Tone;
use crate::ui::sense::players;
use crate::ui::sense::view::{View, fitting};

pub struct Danger {
    left: usize,
    pictures: usize,
    /// "Bob has", or "They have".
    who_has: String,
}

impl Danger {
    pub fn of(me: PlayerId, view: &View) -> Self {
        let opponents: Vec<_> = view.game.position.opponents(me).collect();
        let who_has = match opponents[..] {
            [only] => format!("{} has", view.game.name(only)),
            _ => "They have".into(),
        };
        Self { left: view.candidates(me), pictures: view.model.pictures.len(), who_has }
    }

    fn is_near(&self) -> bool {
        self.left <= players::FEW_LEFT && self.left < self.pictures
    }

    fn headline(&self) -> String {
        match self.left {
            left if left == self.pictures => format!("Yours could be any of {left}"),
            1 => format!("{} worked yours out!", self.who_has),
            left => format!("{} you down to {left}", self.who_has),
        }
    }

    /// For a line with no room for the headline.
    fn in_short(&self) -> String {
        format!("Yours: 1 of {}", self.left)
    }

    fn outlook(&self) -> String {
        match self.left {
            ..=1 => "The next guess can put you out. Time to gamble?".into(),
            2 => "One more attack can give you away.".into(),
            left => {
                let attacks = left.next_power_of_two().ilog2() as usize;
                format!("About {} will find you.", counted(attacks, "good attack"))
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, mut area: Rect, view: &View) {
        let tone = if self.is_near() { Tone::TableAlarm } else { Tone::TableStrong };
        let gap = i32::from(area.height > 8);
        area.cut_top(gap);
        frame.paragraph(&mut area, &self.headline(), tone);
        players::draw_meter(frame, area.cut_top(1), self.left, view);
        area.cut_top(gap);
        frame.paragraph(&mut area, &self.outlook(), Tone::Table);
    }

    pub fn draw_in_title(&self, frame: &mut Frame, title: Rect) {
        let wordings = [self.headline(), self.in_short()];
        let text = fitting(title.width, wordings.map(|words| format!(" {words} ")));
        frame.centre(title, &text, if self.is_near() { Tone::Danger } else { Tone::Bar });
    }
}
