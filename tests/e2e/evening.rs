//! A whole evening: one host and three joiners, with one table of points.

use rustix::process::Signal;

use crate::support::{Home, Port, Terminal, key, parlor};

const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Di"];

/// A line of this length, from the middle of the easel.
fn draw(terminal: &mut Terminal, length: usize, name: &str) {
    terminal.shows("Drawing round").press(&format!("p{}pn", key::RIGHT.repeat(length - 1)));
    terminal.shows("Type a name").press(name).press(key::ENTER).shows("Press a to draw").press("f");
}

/// Everyone hides the first picture, so the first is the right guess.
fn guess(terminal: &mut Terminal, picture: usize) {
    terminal.shows("Your turn").press("g").press(&key::RIGHT.repeat(picture)).press(key::ENTER);
    terminal.shows("Does ").press("y").drops("Your turn");
}

/// Keeps the autopilot after treasure until the round is won.
fn collect_until_the_round_ends(terminal: &mut Terminal) {
    const TABLE: &str = "The evening, after 2 games";
    let treasure = |text: &str| Some(text.split_once(" of 300")?.0.rsplit_once('$')?.1.to_owned());
    while !terminal.text().contains(TABLE) {
        let before = treasure(&terminal.text());
        terminal.until("more treasure", |it| {
            let text = it.text();
            if !text.contains("Autopilot") && text.contains("c collect") {
                it.press_slowly(&[(0, "c"), (300, "")]);
            }
            (text.contains(TABLE) || treasure(&text) != before).then_some(())
        });
    }
}

/// The place, the name and the points of each row of the final standings.
fn standings(terminal: &mut Terminal) -> Vec<String> {
    let text = terminal.shows("After 2 games").shows("q quit").text();
    let rows = text.lines().map(|line| Vec::from_iter(line.split_whitespace().take(3)));
    let rows = rows.filter(|words| words.len() == 3 && NAMES.contains(&words[1]));
    rows.map(|words| words.join(" ")).collect()
}

#[test]
fn four_draw_chase_and_fly_for_one_table_of_points_though_the_host_is_killed() {
    let (home, port) = (Home::new(), Port::reserve());
    let flags = format!("{} --save evening --mode chase --rounds 1 --clock 600", port.host());
    let start_host = || parlor(&flags).at(&home).on_terminal();
    let mut all = vec![start_host()];
    all[0].shows("hosted by Ann");
    for name in &NAMES[1..] {
        all.push(parlor(&format!("--join {} --name {name}", port.address)).on_terminal());
    }

    all[0].shows("Start with 4 players").press("n").click("Draw our own pictures first");
    for (length, terminal) in (2..).zip(&mut all) {
        draw(terminal, length, &format!("line{length}"));
    }
    all[3].shows("Drawing 1 of 4");
    all[0].shows("What is it?").press(key::ESC).click("End the guessing");
    all[3].shows("The gallery").shows("line2").shows("line5");
    all[0].click("Play with these");

    all[0].shows("24 pictures").shows("Start with 4 players").press(key::ENTER);
    for terminal in &mut all {
        terminal.shows("pick a picture").shows("line2").press(key::ENTER);
    }
    guess(&mut all[1], 0);
    all[0].shows("Your turn").signal(Signal::KILL);
    all[2].shows("The link to the host is lost");
    all[0] = start_host();
    for (player, picture) in [(0, 0), (2, 0), (3, 1)] {
        guess(all[player].drops("Trying again"), picture);
    }
    for terminal in &mut all {
        terminal.shows("The evening, after 1 game");
    }

    all[0].press("n").shows("The next game").click("Game ");
    all[0].shows("Go on to StahrWars").click("Goal");
    all[0].until("the lowest goal", |it| {
        it.press(key::LEFT).text().contains("◄ 300 ►").then_some(())
    });
    all[0].click("Go on to StahrWars");
    collect_until_the_round_ends(all[3].shows(" of 300"));

    all[0].shows("The evening, after 2 games").press(key::ESC).click("End the evening");
    all[0].click("name the champion");
    for terminal in &mut all {
        // The chase gave 2 to each who guessed right, and the race 4 to Di.
        assert_eq!(standings(terminal), ["1 Di 4", "2 Ann 2", "2 Bob 2", "2 Cy 2"]);
        assert_eq!(terminal.shows("Di is the champion").press("q").exit_code(), 0);
    }
}

#[test]
fn one_flag_hosts_a_party() {
    let mut ann = parlor("--party --bind 127.0.0.1 --port 0").on_terminal();
    let mut bob = parlor(&format!("--join {} --name Bob", ann.address())).on_terminal();
    bob.shows("Next: a party");
    ann.shows("Bob").click("Start the party");
    bob.shows("Drawing round");
}
