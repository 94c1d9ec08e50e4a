//! Whole games of Shoddy Sense.

use std::io::Write;

use crate::support::sense::{self, Player, SHAPES, attack, guess, lift_curtain, pick};
use crate::support::{HOST, Home, key, parlor};

/// Name, picture, and its shade at E5.
const PAIR: [(&str, &str, &str); 2] = [("Ann", "wall", "black"), ("Bob", "floor", "white")];

#[test]
fn two_people_play_a_whole_game_at_one_keyboard() {
    let mut terminal = parlor("sense --players Ann,Bob --images shapes.txt").on_terminal();
    for (name, shape, _) in PAIR {
        pick(lift_curtain(&mut terminal, name), shape);
    }
    let starter = terminal.shows_one_of(&["Ann is next", "Bob is next"]);
    lift_curtain(&mut terminal, PAIR[starter].0);
    let (first, second) = (PAIR[starter], PAIR[1 - starter]);
    for ((name, own, _), (opponent, _, shade)) in [(first, second), (second, first)] {
        attack(&mut terminal).shows(&format!("{name} attacked E5: {opponent} {shade}"));
        assert!(
            !terminal.text().contains(&format!("yours: {own}")),
            "a picture is hidden until its owner peeks"
        );
        terminal.press("o").shows(&format!("yours: {own}")).press(key::ENTER);
        lift_curtain(&mut terminal, opponent);
    }
    guess(&mut terminal, second.0, second.1);
    terminal
        .shows(&format!("{} wins!", first.0))
        .shows("guessed")
        .shows("Rematch")
        .shows("wall")
        .shows("floor");
    terminal.press("r").shows("picks next");
}

#[test]
fn a_whole_game_needs_only_the_mouse() {
    let mut terminal = parlor("sense --players Ann,Bob --images shapes.txt").on_terminal();
    for (name, shape, _) in PAIR {
        terminal.click(&format!("I am {name}")).shows("pick a picture").click(shape);
    }
    let starter = terminal.shows_one_of(&["Ann is next", "Bob is next"]);
    terminal.click(&format!("I am {}", PAIR[starter].0));
    let ((first, shape, _), (second, _, shade)) = (PAIR[starter], PAIR[1 - starter]);
    let (column_a, letters) = terminal.find("A B C D");
    let c2 = (column_a + 4, letters + 2);
    let before = terminal.screen().contents_formatted();
    terminal.point_at(c2).until("the pointer to move", |it| {
        (it.screen().contents_formatted() != before).then_some(())
    });
    terminal.click_at(c2).shows(&format!("attacked C2: {second} {shade}"));
    terminal.click(&format!("pass to {second}")).click(&format!("I am {second}"));
    terminal.click("Guess ").shows("which picture").click(shape);
    terminal.shows(&format!("Does {first} have \"{shape}\"")).click("Guess (y)");
    terminal.shows(&format!("{second} wins!")).click("To the menu").click("Quit");
    assert_eq!(terminal.exit_code(), 0);
}

#[test]
fn a_host_and_two_joiners_play_a_whole_game() {
    let mut host = parlor(&format!("sense {HOST} --images shapes.txt")).on_terminal();
    let address = host.address();
    let joiner = |name| parlor(&format!("--join {address} --name {name}")).on_terminal();
    let mut players =
        [("Ann", "roof", host), ("Bob", "floor", joiner("Bob")), ("Cy", "door", joiner("Cy"))]
            .map(|(name, shape, terminal)| Player { name, shape, terminal });
    let first = sense::begin(&mut players);

    attack(&mut players[first].terminal);
    for (index, shade) in
        ["black", "white", "white"].into_iter().enumerate().filter(|&(index, _)| index != first)
    {
        let answer = format!("{} {shade}", players[index].name);
        players[first].terminal.shows("You attacked E5").shows(&answer);
        players[index].terminal.shows(&format!("you {shade}"));
    }
    let second = players[first].terminal.shows_one_of(&["Ann's turn", "Bob's turn", "Cy's turn"]);
    sense::win(&mut players, second);
    for player in &mut players {
        player.terminal.shows("roof").shows("floor").shows("door");
    }
}

#[test]
fn only_the_host_needs_the_zip_of_pictures() {
    let home = Home::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path("set.zip")).unwrap());
    for (shape, name) in SHAPES.iter().enumerate() {
        zip.start_file(format!("set/{name}.pbm"), zip::write::SimpleFileOptions::default())
            .unwrap();
        write!(zip, "P1\n10 10\n{}", sense::rows(shape).replace('#', "1 ").replace('.', "0 "))
            .unwrap();
    }
    zip.finish().unwrap();
    let host = parlor(&format!("{HOST} --images set.zip")).at(&home).headless();
    let mut terminals = PAIR.map(|(name, ..)| host.joiner(&format!("--name {name}")));

    for terminal in &mut terminals {
        terminal.shows("I am ready").press(key::ENTER);
    }
    for (terminal, (_, shape, _)) in terminals.iter_mut().zip(PAIR) {
        terminal.shows("pick a picture").click(shape);
    }
    let first = terminals[0].shows_one_of(&["Your turn", "Bob's turn"]);
    let ((_, shape, _), (second, _, shade)) = (PAIR[first], PAIR[1 - first]);
    attack(&mut terminals[first]).shows(&format!("attacked E5: {second} {shade}"));
    terminals[1 - first].shows("Your turn").press("g").shows("which picture").click(shape);
    terminals[1 - first].click("Guess (y)").shows("You win!");
    host.logs(&format!("{second} won"));
}

#[test]
fn the_menu_reaches_a_running_game_within_three_keys() {
    let mut terminal = parlor("").on_terminal();
    terminal
        .shows("Join a game")
        .press("\x1b[B")
        .press(key::ENTER)
        .shows("Play at this terminal")
        .press(key::ENTER);
    terminal.shows("pick a picture").press(key::ENTER).shows("Your turn");
}
