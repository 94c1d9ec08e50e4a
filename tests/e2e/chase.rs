//! A whole match of the chase.

use crate::support::sense::{Player, attack, guess, pick};
use crate::support::{HOST, key, parlor};

#[test]
fn a_host_and_two_joiners_play_a_match_while_the_room_watches() {
    let flags = "--mode chase --rounds 2 --clock 600 --images shapes.txt";
    let mut host = parlor(&format!("{HOST} {flags}")).on_terminal();
    let address = host.address();
    let joiner = |flags| parlor(&format!("--join {address} --name {flags}")).on_terminal();
    let mut television = joiner("TV --watch");
    let mut players =
        [("Ann", "roof", host), ("Bob", "floor", joiner("Bob")), ("Cy", "door", joiner("Cy"))]
            .map(|(name, shape, terminal)| Player { name, shape, terminal });
    let hidden = players.each_ref().map(|player| (player.name, player.shape));
    players[0].terminal.shows("Start with 3 players").press(key::ENTER);

    for round in 1..=2 {
        for player in &mut players {
            // With a clock, a round's results make way for the pick by themselves. An Enter that
            // came first would be taken as meant for them.
            player.terminal.shows("pick a picture").press(key::RIGHT).press(key::LEFT);
            pick(&mut player.terminal, player.shape);
        }
        television.shows(&format!("Round {round} of 2, turn 1")).shows("Join: ");
        for player in &mut players {
            attack(&mut player.terminal);
        }
        for player in &mut players {
            let terminal = player.terminal.shows("turn 2 of 6").shows("Your turn");
            let titles = hidden.map(|(name, _)| format!("{name} could have 2"));
            let (quarry, shape) = hidden[terminal.shows_one_of(&titles)];
            // Only Bob guesses right. The others name the second picture that E5 leaves.
            let wrong = match shape {
                "roof" => "wall",
                "floor" => "door",
                _ => "floor",
            };
            guess(terminal, quarry, if player.name == "Bob" { shape } else { wrong });
        }
        television.shows("floor").shows("got away").shows("+8");
    }
    television.shows("Bob wins!").shows("16").shows("The evening, after 1 game");
    players[1].terminal.shows("You win!");
}
