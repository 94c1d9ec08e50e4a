//! Playing Shoddy Sense by keyboard, with four pictures whose every square is easy to tell.

use super::{Terminal, key};

/// The top, bottom, left and right half in black.
pub const SHAPES: [&str; 4] = ["roof", "floor", "wall", "door"];

pub fn rows(shape: usize) -> String {
    let is_black = |column, row| [row < 5, row >= 5, column < 5, column >= 5][shape];
    let row = |row| {
        (0..10).map(move |column| if is_black(column, row) { '#' } else { '.' }).chain(['\n'])
    };
    (0..10).flat_map(row).collect()
}

pub fn sheet() -> String {
    Vec::from_iter(
        SHAPES.iter().enumerate().map(|(shape, name)| format!("{name}\n{}", rows(shape))),
    )
    .join("\n")
}

fn keys_to_reach(shape: &str) -> String {
    key::RIGHT.repeat(SHAPES.iter().position(|&it| it == shape).unwrap())
}

#[track_caller]
pub fn lift_curtain<'a>(terminal: &'a mut Terminal, name: &str) -> &'a mut Terminal {
    terminal.shows(&format!("I am {name}")).press(key::ENTER)
}

#[track_caller]
pub fn pick(terminal: &mut Terminal, shape: &str) {
    // The bottom row is painted last, so by then any card over the pictures has been seen.
    terminal
        .shows("pick a picture")
        .shows("Enter pick")
        .press(&keys_to_reach(shape))
        .press(key::ENTER);
}

/// At the square under the pointer, which starts at E5.
#[track_caller]
pub fn attack(terminal: &mut Terminal) -> &mut Terminal {
    terminal.shows("Your turn").press(key::ENTER)
}

/// Of the opponent in front, on one's turn.
#[track_caller]
pub fn guess(terminal: &mut Terminal, opponent: &str, shape: &str) {
    // With `z` the ruled-out pictures are there too, so each is in its usual place.
    terminal.press("zg").press(&key::LEFT.repeat(3)).press(&keys_to_reach(shape));
    terminal.press("z").press(key::ENTER);
    terminal.shows(&format!("Does {opponent} have \"{shape}\"")).press("y");
}

pub struct Player {
    pub name: &'static str,
    pub shape: &'static str,
    pub terminal: Terminal,
}

/// The first of them starts a game from the lobby, and all pick. Gives the one who moves first.
#[track_caller]
pub fn begin(players: &mut [Player]) -> usize {
    let start = format!("Start with {} players", players.len());
    if players[0].terminal.shows_one_of(&[start, "I am ready".into()]) == 0 {
        players[0].terminal.press(key::ENTER);
    } else {
        // Nobody hosts at a screen, so the game starts when all are ready.
        let last = players[players.len() - 1].name;
        players[0].terminal.shows(last);
        for player in &mut *players {
            player.terminal.shows("I am ready").press(key::ENTER);
        }
    }
    for player in &mut *players {
        pick(&mut player.terminal, player.shape);
    }
    let mut turns: Vec<_> =
        players.iter().map(|player| format!("{}'s turn", player.name)).collect();
    turns[0] = "Your turn".into();
    players[0].terminal.shows_one_of(&turns)
}

/// The player whose turn it is finds every other picture, and everyone sees the ending.
#[track_caller]
pub fn win(players: &mut [Player], winner: usize) {
    let mut left: Vec<_> = players.iter().map(|player| (player.name, player.shape)).collect();
    let (name, _) = left.remove(winner);
    let terminal = players[winner].terminal.shows("Your turn");
    while !left.is_empty() {
        let titles: Vec<_> =
            left.iter().map(|(opponent, _)| format!("{opponent} could have")).collect();
        let (opponent, shape) = left.remove(terminal.shows_one_of(&titles));
        guess(terminal, opponent, shape);
    }
    terminal.shows("You win!");
    for loser in players.iter_mut().filter(|player| player.name != name) {
        loser.terminal.shows(&format!("{name} wins!")).shows(&format!("found by {name}"));
    }
}
