//! A solved puzzle: the three pictures, the lines to paste, and how everyone did.

use crate::base::counted;
use crate::puzzle::{Attempt, Slot};
use crate::term::confetti::draw_confetti;
use crate::term::{Frame, Key, Rect, Tone, draw_heading};
use crate::ui::pictures::art::Card;
use crate::ui::screen::Context;
use crate::ui::series::points;

const WORDS_ROWS: i32 = 11;
const SCORES_COLUMNS: i32 = 24;

pub fn draw(frame: &mut Frame, mut area: Rect, attempt: &Attempt, context: &Context) {
    let position = &attempt.position;
    if !attempt.scores.is_empty() {
        draw_scores(frame, area.cut_right(SCORES_COLUMNS), attempt, context);
    }
    if position.score() <= attempt.par {
        draw_confetti(frame, area, 1.0);
    }
    let card = Card::fitting(Rect::new(0, 0, area.width / 3 - 2, area.height - WORDS_ROWS - 1));
    let mut area =
        area.centred((3 * (card.columns() + 3)).max(52), card.rows() + 1 + WORDS_ROWS + 1);
    frame.fill(area, Tone::Text);
    frame.centre(area.cut_top(2), &format!("Solved in {}", attempt.outcome()), Tone::Accent);
    let mut cards =
        area.cut_top(card.rows() + 2).centred(3 * (card.columns() + 3), card.rows() + 2);
    for picture in Slot::ALL.iter().filter_map(|&slot| position.found(slot)) {
        let picture = &position.pictures[picture];
        let mut place = cards.cut_left(card.columns() + 3);
        card.draw(
            frame,
            place.cut_top(card.rows()).centred(card.columns(), card.rows()),
            picture.black,
            Tone::Paper,
        );
        frame.centre(place, &picture.name, Tone::Text);
    }
    let mut lines = area.cut_top(4).centred(32, 3);
    frame.fill(lines, Tone::Paper);
    for line in attempt.lines_to_paste() {
        frame.text(lines.cut_top(1).inset(1, 0), &line, Tone::Paper);
    }
    frame.centre(
        area.cut_top(1),
        "■ a good square   □ a poorer one   × a wrong guess",
        Tone::Faint,
    );
    frame.centre(
        area.cut_top(2),
        "Shift and drag to copy. It also stays when you quit.",
        Tone::Faint,
    );
    frame.buttons(area.cut_top(1), &[(Key::Char('v'), "Review"), (Key::Esc, "To the menu")]);
}

fn draw_scores(frame: &mut Frame, mut area: Rect, attempt: &Attempt, context: &Context) {
    frame.fill_with(area.cut_left(1), '│', Tone::Faint);
    draw_heading(frame, &mut area, &format!("{} today", counted(attempt.scores.len(), "solver")));
    let mut scores: Vec<_> = attempt.scores.iter().collect();
    points::keep_in_view(&mut scores, area.height, |(name, _)| name == context.name());
    for (mut line, (name, score)) in area.inset(1, 0).rows().zip(scores) {
        let tone = if name == context.name() { Tone::Accent } else { Tone::Text };
        frame.write_right(&mut line, &format!(" {score}"), tone);
        frame.text(line, name.as_str(), tone);
    }
}
