//! Guessing the drawings: one is uncovered, and a digit or a click chooses its title.

use super::gallery::Scene;
use crate::base::{PersonId, counted, joined, or_empty};
use crate::drawing::model::{Answer, Question};
use crate::drawing::protocol::Request;
use crate::term::{Frame, Key, Keymap, Pixel, Rect, Spot, Tone, draw_heading, title_bar};
use crate::ui::command::Command;
use crate::ui::pictures::art::Card;
use crate::ui::prompt::bind_talk;
use crate::ui::{liveries, messages};

const TALK_ROWS: i32 = 2;
const TITLES_COLUMNS: i32 = 42;

fn may_guess(scene: &Scene) -> bool {
    !scene.hosting.is_replay && scene.first().may_guess()
}

fn key_of(title: u32) -> Key {
    Key::Char(char::from_digit(title, 10).unwrap_or('0'))
}

/// Enter and Space do nothing, since someone may still be painting with them.
pub fn keymap(question: &Question, scene: &Scene) -> Keymap<Command> {
    let mut keys = Keymap::new();
    if may_guess(scene) {
        let last = question.titles.len() as u32;
        let guess =
            |title| (key_of(title), Command::send_for_all(Request::Guess(question.number, title)));
        keys.group(&format!("1-{last}"), (1..=last).map(guess), "guess");
    }
    bind_talk(&mut keys, Command::Talk(PersonId::FIRST), scene.hosting);
    let mut choices = Vec::new();
    if scene.hosting.is_in_charge {
        keys.char('x', Command::send(PersonId::FIRST, Request::Drop), "strike it out");
        choices
            .push(("End the guessing".into(), Command::send(PersonId::FIRST, Request::PensDown)));
    }
    keys.esc(Command::Pause(choices), "menu");
    keys
}

pub fn draw(question: &Question, frame: &mut Frame, scene: &Scene) {
    let mut area = scene.area;
    let mut bar = title_bar(frame, area.cut_top(1), "What is it?");
    let (status, tone) = status(question, scene);
    frame.write_right(&mut bar, &format!(" {status} "), tone);
    frame.text(bar, &format!("  Drawing {} of {}", question.number, question.of), Tone::Bar);
    messages::draw(
        frame,
        area.cut_bottom(TALK_ROWS).inset(1, 0),
        scene.first().room.messages.iter(),
    );

    area.cut_top(1);
    let card = Card::fitting(area.part(0, 0, area.width - TITLES_COLUMNS - 4, area.height - 2));
    let mut area = area.centred(card.columns() + 2 + TITLES_COLUMNS, card.rows() + 2);
    let mut easel = area.cut_left(card.columns());
    card.paint(frame, easel.cut_top(card.rows()), Tone::Paper, |square| {
        match question.shown.contains(square) {
            true => Pixel { tone: Tone::Paper, is_ink: question.black.contains(square) },
            false => Pixel { tone: Tone::Unknown, is_ink: false },
        }
    });
    if let Some(Answer { artist, artists_gain, .. }) = &question.answer {
        let words = format!("Drawn by {artist}: +{artists_gain}");
        frame.centre(easel.row(1), &words, liveries::paint(artist, &scene.first().room));
    }
    area.cut_left(2);
    draw_titles(question, frame, &mut area, scene);
    draw_scores(question, frame, area, scene);
}

fn status(question: &Question, scene: &Scene) -> (String, Tone) {
    let me = &scene.first().room.me;
    match &question.answer {
        Some(answer) => match answer.guesses.iter().find(|guess| guess.player == *me) {
            Some(guess) if guess.gain > 0 => (format!("Right! +{}", guess.gain), Tone::Urgent),
            Some(_) => ("Not this time".into(), Tone::Bar),
            None => (String::new(), Tone::Bar),
        },
        None if may_guess(scene) => (
            format!("Press its number, for {}", counted(question.worth as usize, "point")),
            Tone::Urgent,
        ),
        None if question.own_guess.is_some() => {
            (format!("You chose {}. Wait for the others", or_empty(question.own_guess)), Tone::Bar)
        }
        None if question.is_own => ("This one is yours: say nothing".into(), Tone::Bar),
        None => ("The others are guessing".into(), Tone::Bar),
    }
}

/// Once the answer is out, each title has beside it those who chose it.
fn draw_titles(question: &Question, frame: &mut Frame, area: &mut Rect, scene: &Scene) {
    let pitch = if area.height >= 18 { 2 } else { 1 };
    for (number, title) in (1..).zip(&question.titles) {
        let mut line = area.cut_top(pitch).row(0);
        let tone = match &question.answer {
            Some(answer) if answer.title == number => Tone::Urgent,
            _ if question.own_guess == Some(number) => Tone::Selected,
            None if may_guess(scene) => Tone::Button,
            _ => Tone::Text,
        };
        frame.fill(line, tone);
        if may_guess(scene) {
            frame.spot(line, Spot::Key(key_of(number)));
        }
        frame.write(&mut line, &format!(" {number}  {title}  "), tone);
        let guesses = question.answer.iter().flat_map(|answer| &answer.guesses);
        let names = guesses.filter(|guess| guess.title == number).map(|guess| &guess.player);
        frame.write_right(&mut line, &format!("{} ", joined(names, ", ")), tone);
    }
}

fn draw_scores(question: &Question, frame: &mut Frame, mut area: Rect, scene: &Scene) {
    let model = scene.first();
    draw_heading(frame, &mut area, "Points");
    let mut scores: Vec<_> = model.scores.iter().collect();
    super::points::keep_in_view(&mut scores, area.height, |score| score.player == model.room.me);
    for (line, score) in area.rows().zip(scores) {
        let mut line = line.inset(1, 0);
        let news = match &question.answer {
            Some(answer) if answer.artist == score.player => format!("+{}", answer.artists_gain),
            Some(answer) => answer
                .guesses
                .iter()
                .find(|it| it.player == score.player)
                .map_or(String::new(), |it| format!("+{}", it.gain)),
            None if question.ventured.contains(&score.player) => "has guessed".into(),
            None => String::new(),
        };
        frame.write_right(&mut line, &format!("{:4}", score.points), Tone::Strong);
        frame.write_right(&mut line, &news, Tone::Faint);
        frame.text(line, score.player.as_str(), liveries::paint(&score.player, &model.room));
    }
}
