//! A standing server, with guests by SSH and by `--join`.

use super::{Computer, ends_with};
use crate::support::sense::{self, Player};
use crate::support::{Home, Port, Terminal, assert_has, key, parlor};

/// Attacks the squares in order until each picture is certain, and gives the score.
fn solve_puzzle(terminal: &mut Terminal) -> u16 {
    let (left, top) = terminal.click("Today's puzzle").shows("score 0").find("A B C D");
    let mut score = 0;
    while terminal.shows_one_of(&["Enter attack", "Enter name it"]) == 0 {
        // This order goes through every square.
        let square = score * 37 % 100;
        score += 1;
        terminal.click_at((left + 2 * (square % 10), top + 1 + square / 10));
        terminal.shows(&format!("score {score} ")).until("the whole frame", |it| {
            let text = it.text();
            (text.contains("One picture is left") == text.contains("Enter name it")).then_some(())
        });
    }
    for left in ["3 pictures left", "2 pictures left", "1 picture left"] {
        terminal.shows(left).click("Enter name it");
    }
    terminal.shows(&format!("Solved in {score}")).click("To the menu").shows("Standings");
    score
}

#[test]
#[ignore = "needs ssh"]
fn three_guests_solve_the_puzzle_play_at_two_tables_and_outlast_a_killed_server() {
    let (home, port) = (Home::new(), Port::reserve());
    let flags = format!(
        "--serve --data kept --images shapes.txt --bind 127.0.0.1 --port {}",
        port.address.port()
    );
    let server = parlor(&flags).at(&home).server();
    let address = server.address;
    let [anns, cys] = ["ed25519", "ecdsa"].map(Computer::with_key);
    let mut guests =
        [anns.ssh(address, "Ann"), server.joiner("--name Bob"), cys.ssh(address, "Cy")];
    let scores = guests.each_mut().map(|guest| solve_puzzle(guest.shows("is yours now")));

    let [mut ann, mut bob, mut cy] = guests;
    cy.click("  StahrWars    ").click("Play now").gauges("Phasors", 50);
    ann.click("Shoddy Sense  ").click("Open a table").shows("hosted by Ann");
    bob.click("Shoddy Sense classic").click("► Play").shows("I am ready");
    let mut players = [("Ann", "roof", ann), ("Bob", "floor", bob)]
        .map(|(name, shape, terminal)| Player { name, shape, terminal });
    players[0].terminal.shows("Start with 2");
    let first = sense::begin(&mut players);

    drop(server);
    players[1].terminal.shows("Trying again");
    let server = parlor(&flags).at(&home).server();
    players[0].terminal = anns.ssh(address, "Ann");
    players[0].terminal.shows("yours: roof");
    players[1].terminal.shows("yours: floor").drops("Trying again");
    let mut cy = cys.ssh(address, "Cy");
    cy.shows("~Bolt").shows("Phasors");
    sense::win(&mut players, first);
    server.logs(&format!("{} won", players[first].name));

    // This comes after the result in the database's queue.
    let mut cy = cys.ssh(address, "Cy");
    cy.shows("Phasors").press(key::ESC).click("Leave for the main menu");
    cy.click(&format!("Today's puzzle ({}, par", scores[2]))
        .shows("3 solvers today")
        .click("To the menu");
    cy.click("Standings").shows("921?");
    let rows = cy.text().split_whitespace().collect::<Vec<_>>().join(" ");
    let (winner, loser) = (players[first].name, players[1 - first].name);
    assert_has(&rows, &format!("{winner} 1079? 1 1 +79 │ │ {loser} 921? 1 0 -79 │ │ │"));
    ends_with(cy.press(key::CTRL_C), 0, "Thanks for coming, Cy.");
}

#[test]
#[ignore = "needs ssh"]
fn an_admin_is_known_by_a_key_in_the_file() {
    let (home, admins, others) =
        (Home::new(), Computer::with_key("rsa"), Computer::with_key("ed25519"));
    home.write("admins", admins.0.read("key.pub"));
    let server = parlor("--serve --admin admins --bind 127.0.0.1 --port 0").at(&home).server();
    let mut bob = others.ssh(server.address, "Bob");
    assert!(!bob.shows("? help").shows("Leave").text().contains("Admin"));
    let mut ann = admins.ssh(server.address, "Ann");
    ann.click("Admin")
        .shows("Unban")
        .press("Bob")
        .click("Ban ")
        .click("Yes")
        .shows("Bob is banned");
    ends_with(&mut bob, 1, "banned");
    assert!(home.path("state/parlor/server/parlor.db").exists());
}
