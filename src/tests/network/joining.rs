//! Getting in, being put out, and hosts that stop or make no sense.

use crate::base::{Name, Pace, Time, limits, seconds};
use crate::client::{Client, Failure};
use crate::games::{JoinConfig, Launch};
use crate::host::room::Role;
use crate::system::{Program, System, SystemEvent};
use crate::tests::setups::{hosted, hosting, locked, recorded, sense, visit, wars};
use crate::tests::world::{Pid, World};

#[test]
fn the_password_is_asked_for_until_it_is_right_and_only_once() {
    let mut world = World::new();
    let (_, shared) = (world.play(locked(sense("Ann"), "sesame")), world.join("Bob,Cy"));
    world.expect(shared, "needs its password");
    world.enter(shared, "barley");
    world.wait(seconds(2));
    world.expect(shared, "password is wrong");
    assert!(!world.heard(shared).contains("Ann"));
    world.write(shared, "sesame");
    world.expect_no(shared, "sesame");
    world.press(shared, "Enter");
    world.wait(limits::PASSWORD_PENALTY);
    world.expect(shared, "I am ready");
    world.unplug(shared);
    world.plug_in(shared);
    world.wait(limits::PASSWORD_PENALTY);
    world.expect(shared, "I am ready");
    world.expect_no(shared, "Password");
}

#[test]
fn giving_up_at_the_password_names_the_flag() {
    let mut world = World::new();
    let (_, bob) = (world.play(locked(sense("Ann"), "sesame")), world.join("Bob"));
    world.press(bob, "Enter");
    assert!(world.failure(bob).contains("--password"));
    let bob =
        world.start(Launch::Join(JoinConfig { password: Some("sesame".into()), ..visit("Bob") }));
    world.expect(bob, "Lobby");
}

#[test]
fn a_taken_name_is_asked_for_again() {
    let mut world = World::new();
    let (ann, other) = (world.play(hosted(sense("Ann"))), world.join("Bob,ann"));
    world.expect(other, "ann is taken");
    world.enter(other, "~Hal");
    world.expect(other, "bot's name");
    world.press(other, "Backspace Backspace Backspace Backspace");
    world.enter(other, "Annie");
    world.expect(ann, "Annie");
    world.expect(other, "I am ready");
}

#[test]
fn the_host_removes_a_player_from_the_screen() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.press(ann, "Esc");
    world.click(ann, "Remove a player");
    world.click(ann, "Remove Bob");
    world.expect(ann, "You win");
    assert!(world.failure(bob).contains("removed you"));
    assert!(world.disk.list("tickets").is_empty());
}

#[test]
fn the_console_lists_addresses_removes_and_stops() {
    let mut world = World::new();
    let host = world.headless(hosted(sense("")));
    let (ann, bob, cy, _) =
        (world.join("Ann"), world.join("Bob"), world.join("Cy"), world.watch("Sam"));
    world.unplug(cy);
    world.tell(
        host,
        ["/who", "/wall last orders", "/kick bob", "/what"]
            .map(|line| SystemEvent::Console(line.into())),
    );
    world.expect(ann, "last orders");
    assert!(world.failure(bob).contains("removed you"));
    world.tell(host, [SystemEvent::Console("/quit".into())]);
    assert!(world.failure(ann).contains("ended the game"));
    let log = world.log(host);
    assert!(log.starts_with("listening on 192.0.2.1:9944\n"), "{log}");
    assert!(
        log.contains("Ann, Bob, Cy (away), Sam (watching)") && log.contains("the commands are"),
        "{log}"
    );
}

#[test]
fn the_console_does_not_count_its_recorder() {
    let mut world = World::new();
    let host = world.headless(hosted(recorded(sense(""))));
    world.watch("Sam");
    world.tell(host, [SystemEvent::Console("/who".into())]);
    assert!(world.log(host).ends_with("\n1 here: Sam (watching)"), "{}", world.log(host));
}

#[test]
fn spectators_who_gave_no_name_are_numbered_without_a_question() {
    let mut world = World::new();
    let host = world.headless(hosted(sense("")));
    world.watch("Spectator 1");
    world.ssh(host, "watch", None);
    let television = world.watch("Spectator 1");
    assert!(world.log(host).ends_with("Spectator 2 is watching\nSpectator 3 is watching"));
    world.unplug(television);
    world.plug_in(television);
    assert!(world.log(host).ends_with("Spectator 3 is back"), "{}", world.log(host));
}

#[test]
fn a_spectator_who_comes_in_mid_game_sees_the_moves_and_no_secret() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.attack(bob);
    let sam = world.watch("Sam");
    world.expect(sam, "Bob attacked F5: Ann black");
    assert!(!world.heard(sam).contains("has:"));
    world.guess(ann, 2);
    world.expect(sam, "Ann wins");
    [ann, bob].into_iter().for_each(|pid| world.press(pid, "r"));
    world.expect(sam, "Waiting for picks");
}

#[test]
fn a_spectator_follows_any_ship() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(wars("Ann", Pace::Live))), world.join("Bob"));
    let sam = world.watch("Sam");
    world.wait(seconds(2));
    let mut followed = Vec::new();
    for _ in 0..2 {
        let name = world.word_after(sam, "following ");
        assert_eq!(
            world.word_after(sam, "At "),
            world.word_after(if name == "Ann" { ann } else { bob }, "At ")
        );
        followed.push(name);
        world.press(sam, "Tab");
    }
    assert_ne!(followed[0], followed[1]);
}

/// Answers every connection with the same bytes, and then keeps quiet.
struct Impostor(Vec<u8>);

impl Program for Impostor {
    fn handle(&mut self, event: SystemEvent, _: Time, system: &mut dyn System) {
        if let SystemEvent::Accepted(link, _) = event {
            system.send(link, self.0.clone());
        }
    }

    fn advance(&mut self, _: Time, _: &mut dyn System) {}

    fn deadline(&self) -> Option<Time> {
        None
    }

    fn outcome(&self) -> Option<Result<(), String>> {
        None
    }

    fn interrupt(&mut self, _: Time, _: &mut dyn System) {}
}

fn join_impostor(answer: &[u8]) -> (World, Pid) {
    let mut world = World::new();
    world.spawn(|_, system| system.listen(&hosting()).map(|_| Impostor(answer.into()))).unwrap();
    let bob = world.join("Bob");
    (world, bob)
}

const WELCOME: &[u8] = b"host:1:sense\nhi:1\nconnected:true\nuser:Bob:free\nj:Bob\n";

#[test]
fn garbage_or_an_endless_line_ends_the_visit_with_the_cause() {
    let endless = vec![b'x'; limits::EVENT_BYTES + 1];
    for answer in
        [b"SSH-2.0-OpenSSH\r\n", &b"\xff\xfe\x1b[2J\n"[..], &endless, &[WELCOME, &endless].concat()]
    {
        let (world, bob) = join_impostor(answer);
        assert!(world.failure(bob).contains("not a parlor host"));
    }
}

#[test]
fn a_host_that_falls_silent_before_giving_a_seat_is_given_up() {
    for answer in ["", "host:1:wars\n", "host:1:wars\nconnected:true\n"] {
        let (mut world, bob) = join_impostor(answer.as_bytes());
        world.wait(seconds(10));
        world.expect(bob, "Joining");
        world.wait(seconds(5));
        assert!(world.failure(bob).contains("does not answer"));
    }
}

#[test]
fn events_that_make_no_sense_are_passed_over() {
    let nonsense = b"turn:Zed\ngame:Bob,Zed\nshot:Zed:A1:101\nhas:Bob:999\n\
        won:Zed\n\xff\nchat:Zed:still \x1b[2Jhere\n";
    let (world, bob) = join_impostor(&[WELCOME, nonsense].concat());
    world.expect(bob, "still");
    world.expect_no(bob, "\x1b");
}

#[test]
fn a_refused_connection_names_the_address_and_the_cause() {
    let mut world = World::new();
    let bob = world.join("Bob");
    assert_eq!(world.failure(bob), "cannot join 192.0.2.1: the connection was refused");
}

#[test]
fn a_host_that_stops_before_it_has_heard_the_greeting_is_worth_dialling_again() {
    let mut client = Client::new(Name::lenient("Bob"), Role::Player);
    client.greet();
    client.receive(b"quit\n", Time::START);
    assert_eq!(client.failure, Some(Failure::TurnedAway("it has stopped".into())));
}
