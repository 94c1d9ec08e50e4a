//! Everyone in the game, in turn order: how many pictures each could have, and who moves when.

use super::ending::fate;
use crate::base::counted;
use crate::sense::{Move, Phase, PlayerId};
use crate::term::Livery;
use crate::term::{Frame, Rect, Spot, Tone, columns};
use crate::ui::pictures::art::{Card, Size};
use crate::ui::sense::board;
use crate::ui::sense::layout::{LINE_COLUMNS, PlayersAs};
use crate::ui::sense::players::{
    Danger, FEW_LEFT, card_places, count_tone, draw_count, draw_meter,
};
use crate::ui::sense::tile::Tile;
use crate::ui::sense::view::{Target, View, fitting};

/// What is shown of one player.
struct Entry {
    player: PlayerId,
    name: String,
    livery: Livery,
    /// How many pictures they could have. `None` once they are out.
    left: Option<usize>,
    has_turn: bool,
    is_next: bool,
    is_subject: bool,
}

impl Entry {
    fn all(subject: PlayerId, view: &View) -> Vec<Self> {
        let position = &view.game.position;
        let next = position.state.mover().and_then(|mover| position.opponents(mover).next());
        let entry = |player| Self {
            player,
            name: view.name_or(player, "You"),
            livery: view.livery(player),
            left: position.is_in(player).then(|| view.candidates(player)),
            has_turn: position.state.mover() == Some(player),
            is_next: next == Some(player),
            is_subject: player == subject,
        };
        position.player_ids().map(entry).collect()
    }

    /// The mark of whose turn it is, and then the name.
    fn draw_name(&self, frame: &mut Frame, mut line: Rect) {
        frame.text(line.cut_left(1), if self.has_turn { "►" } else { "" }, Tone::Accent);
        let tone = match self.left {
            None => Tone::Faint,
            Some(_) if self.is_subject => Tone::Hull(self.livery),
            Some(_) => Tone::Paint(self.livery),
        };
        let has_room = columns(&self.name) + 2 <= line.width;
        let padding = if has_room { " " } else { "" };
        frame.text(line, &format!("{padding}{}{padding}", self.name), tone);
    }

    fn count(&self) -> (String, Tone) {
        match self.left {
            None => ("out".into(), Tone::Faint),
            Some(left) => (counted(left, "picture"), count_tone(left)),
        }
    }

    /// A click on an opponent who is still in brings their board to the front.
    fn offer_board(&self, frame: &mut Frame, area: Rect, view: &View) {
        if self.left.is_some() && view.game.me != Some(self.player) {
            frame.spot(area, Spot::of(Target::Player(self.player)));
        }
    }
}

pub fn draw(frame: &mut Frame, area: Rect, style: PlayersAs, subject: PlayerId, view: &View) {
    let entries = Entry::all(subject, view);
    match style {
        PlayersAs::Cards => {
            for (place, entry) in card_places(area, entries.len()).zip(&entries) {
                draw_card(frame, place, entry, view);
            }
        }
        PlayersAs::List { columns } => draw_list(frame, area, columns, entries, view),
    }
}

fn draw_card(frame: &mut Frame, mut area: Rect, entry: &Entry, view: &View) {
    entry.offer_board(frame, area, view);
    entry.draw_name(frame, area.cut_top(1));
    area.cut_left(1);
    let card = Card::bare(Size::Medium);
    let place = area.cut_left(card.columns());
    let board = view.game.position.board(entry.player);
    // The model also holds one's own picture, which may be shown only to its owner.
    let found = view.game.found_picture(entry.player).map(|id| &view.model.pictures[id]);
    match found {
        Some(picture) => card.draw(frame, place, picture.black, Tone::CrossedOff),
        None if board.is_out => frame.fill(place, Tone::CrossedOff),
        None => board::draw_small(frame, place, card, board, None),
    }
    area.cut_left(1);
    match entry.left {
        Some(left) => draw_count(frame, &mut { area }, left),
        None => frame.text(area, "out", Tone::Faint),
    }
    if entry.has_turn {
        frame.text(area.row(2), "to move", Tone::Accent);
    } else if entry.is_next {
        frame.text(area.row(2), "next", Tone::Faint);
    }
    if view.game.allows(Move::Guess(entry.player)) {
        let spot = Spot::of(Target::Guess(entry.player));
        frame.link(&mut area.row(4), " Guess ", Tone::Button, spot);
    }
}

fn draw_list(frame: &mut Frame, area: Rect, across: i32, mut entries: Vec<Entry>, view: &View) {
    let width = area.width / across;
    let place = |index: i32| area.part(index % across * width, index / across, width, 1);
    let capacity = (across * area.height) as usize;
    if entries.len() > capacity && capacity > 0 {
        // Too many to list: those who move soonest are shown.
        let mover = entries.iter().position(|entry| entry.has_turn).unwrap_or(0);
        entries.rotate_left(mover);
        entries.sort_by_key(|entry| entry.left.is_none());
        let hidden = entries.split_off(capacity - 1).len();
        frame.text(place(capacity as i32 - 1), &format!("  and {hidden} more"), Tone::Faint);
    }
    let longest_name = entries.iter().map(|entry| columns(&entry.name)).max().unwrap_or(0);
    for (index, entry) in (0..).zip(&entries) {
        entry.offer_board(frame, place(index), view);
        if width >= LINE_COLUMNS {
            draw_line(frame, place(index), entry, longest_name, view);
        } else {
            draw_short_line(frame, place(index), entry);
        }
    }
}

fn draw_line(frame: &mut Frame, mut line: Rect, entry: &Entry, longest_name: i32, view: &View) {
    let count_columns = counted(view.model.pictures.len(), "picture").len();
    let name_columns =
        (longest_name + 4).min(line.width - count_columns as i32 - " next".len() as i32);
    entry.draw_name(frame, line.cut_left(name_columns - 1));
    line.cut_left(1);
    let (count, tone) = entry.count();
    frame.write(&mut line, &format!("{count:>count_columns$} "), tone);
    if line.width >= 12 {
        let meter = line.cut_left((line.width - 7).min(24));
        if let Some(left) = entry.left {
            draw_meter(frame, meter, left, Tone::Paint(entry.livery), view);
        }
        line.cut_left(1);
    }
    if entry.is_next {
        frame.text(line, "next", Tone::Faint);
    }
}

fn draw_short_line(frame: &mut Frame, mut line: Rect, entry: &Entry) {
    let count = entry.left.map_or("out".into(), |left| left.to_string());
    let next = if entry.is_next { " next" } else { "" };
    frame.write_right(&mut line, &format!(" {count}{next} "), entry.count().1);
    entry.draw_name(frame, line);
}

/// Where `area` has no room, it goes in the title.
pub fn draw_danger(frame: &mut Frame, area: Rect, title: Rect, view: &View) {
    let Some(me) = view.game.me_playing() else { return };
    let (left, all) = (view.candidates(me), view.model.pictures.len());
    let who_has = match view.game.position.opponents(me).collect::<Vec<_>>()[..] {
        [only] => format!("{} has", view.game.name(only)),
        _ => "They have".into(),
    };
    let headline = match left {
        _ if left == all => format!("Yours could be any of {left}"),
        1 => format!("{who_has} worked yours out!"),
        _ => format!("{who_has} you down to {left}"),
    };
    let attacks = counted(left.next_power_of_two().ilog2() as usize, "good attack");
    let outlook = match left {
        ..=1 => "The next guess can put you out. Time to gamble?".into(),
        2 => "One more attack can give you away.".into(),
        _ => format!("About {attacks} will find you."),
    };
    let is_near = left <= FEW_LEFT && left < all;
    if area.width > 0 {
        return Danger { headline, outlook, left: Some(left), is_near }.draw(frame, area, view);
    }
    let text = fitting(title.width, [format!(" {headline} "), format!(" Yours: 1 of {left} ")]);
    frame.centre(title, &text, if is_near { Tone::Danger } else { Tone::Bar });
}

/// A player among all the boards, with their own board.
pub fn tile(player: PlayerId, width: i32, view: &View) -> Tile {
    let game = view.game;
    let is_in = game.position.is_in(player);
    let is_picking = game.phase == Phase::Picking;
    let is_due = game.awaits(player);
    let left = view.candidates(player);
    let count = if is_in {
        (counted(left, "picture"), count_tone(left))
    } else {
        ("out".into(), Tone::Faint)
    };
    let doing = if !is_in {
        (fitting(width, [fate(game, player), String::new()]), Tone::Faint)
    } else if view.model.room.is_away(game.name(player)) {
        ("away".into(), Tone::Alarm)
    } else if is_due {
        (if is_picking { "picking" } else { "to move" }.into(), Tone::Accent)
    } else {
        (if is_picking { "ready" } else { "" }.into(), Tone::Faint)
    };
    let captions = [count, doing];
    Tile { hider: player, is_closed: !is_in, turned: 1.0, captions }
}
