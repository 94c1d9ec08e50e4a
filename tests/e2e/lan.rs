//! A LAN of three machines, made of network namespaces on a bridge, with no way out.
//!
//! Looking for games broadcasts, so no test does it anywhere else.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::sense::{self, Player, attack};
use crate::support::{Home, Launch, Terminal, assert_has, eventually, key, parlor};

/// The first has the address 10.77.0.1, and so on.
const MACHINES: [&str; 3] = ["den", "attic", "porch"];
/// The bridge has a namespace too, so that the real machine's network is never touched.
const SWITCH: &str = "switch";
const OUTAGE: Duration = Duration::from_secs(30);
/// Sending on a dead link starts the system's count anew, so the later the worse.
const LAST_WORDS: Duration = Duration::from_secs(7);

struct Lan {
    prefix: String,
}

impl Lan {
    fn new(name: &str) -> Self {
        let lan = Self { prefix: format!("parlor-{}-{name}", std::process::id()) };
        lan.add(SWITCH);
        lan.ip(SWITCH, "link add name hub up type bridge");
        for (number, machine) in (1..).zip(MACHINES) {
            lan.add(machine);
            lan.ip(
                SWITCH,
                &format!(
                    "link add {machine} type veth peer name eth0 netns {}",
                    lan.namespace(machine)
                ),
            );
            lan.ip(SWITCH, &format!("link set {machine} master hub up"));
            lan.ip(machine, &format!("address add 10.77.0.{number}/24 dev eth0"));
            lan.ip(machine, "link set eth0 up");
            lan.ip(machine, "link set lo up");
        }
        lan
    }

    fn namespace(&self, machine: &str) -> String {
        format!("{}-{machine}", self.prefix)
    }

    fn add(&self, machine: &str) {
        let status = Command::new("ip").args(["netns", "add", &self.namespace(machine)]).status();
        assert!(status.expect("iproute2 is installed").success(), "making a namespace needs root");
    }

    fn ip(&self, machine: &str, command: &str) {
        let status = Command::new("ip")
            .args(["-n", &self.namespace(machine)])
            .args(command.split(' '))
            .status();
        assert!(status.unwrap().success(), "ip {command}");
    }

    fn parlor(&self, machine: &str, arguments: &str) -> Launch {
        parlor(arguments).through(&["ip", "netns", "exec", &self.namespace(machine)])
    }

    /// Ann hosts in the den. Bob, in the attic, finds her in the menu. Cy, on the porch, types the address.
    fn gather(&self, arguments: &str) -> [Terminal; 3] {
        let mut ann = self.parlor("den", &format!("{arguments} --host --port 0")).on_terminal();
        let address = ann.address();
        assert_eq!(address.ip().to_string(), "10.77.0.1");
        let mut bob = self.parlor("attic", "").variable("USER", "Bob").on_terminal();
        bob.click("Join a game").click("hosted by Ann");
        ann.shows("Bob");
        [ann, bob, self.parlor("porch", &format!("--join {address} --name Cy")).on_terminal()]
    }

    /// Cuts the porch off with no word to either end, and mends the link after the outage.
    /// The host is silent meanwhile, and the joiner is not.
    fn unplug_the_porch(&self, host: &mut Terminal, joiner: &mut Terminal) {
        const LOST: &str = "link to the host is lost";
        self.ip(SWITCH, "link set porch nomaster");
        let cut = Instant::now();
        let (mut by_host, mut by_joiner) = (None, None);
        let mut words = Some("tanyone?\r");
        while cut.elapsed() < OUTAGE {
            if let Some(keys) = words.take_if(|_| cut.elapsed() >= LAST_WORDS) {
                joiner.press(keys);
            }
            by_host = by_host.or(host.text().contains("away").then(|| cut.elapsed()));
            by_joiner = by_joiner.or(joiner.text().contains(LOST).then(|| cut.elapsed()));
            std::thread::sleep(Duration::from_millis(50));
        }
        let (by_host, by_joiner) =
            (by_host.expect("the host notices"), by_joiner.expect("the joiner notices"));
        self.ip(SWITCH, "link set porch master hub");
        let mended = Instant::now();
        joiner.drops(LOST);
        host.drops("away");
        let (name, back) = (&self.prefix, mended.elapsed());
        println!(
            "{name}: the host noticed in {by_host:.1?}, the joiner in {by_joiner:.1?}; back in {back:.1?}"
        );
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for machine in MACHINES.into_iter().chain([SWITCH]) {
            let _ = Command::new("ip").args(["netns", "delete", &self.namespace(machine)]).status();
        }
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn every_host_on_the_lan_is_found() {
    let lan = Lan::new("find");
    assert_has(&lan.parlor("porch", "--find").run().output(), "No games found");
    let hosts = [
        ("den", "sense --name Ann", "10.77.0.1", "Shoddy Sense, hosted by Ann: 0 players, open"),
        (
            "den",
            "wars --name Bob --password x",
            "10.77.0.1",
            "StahrWars, hosted by Bob: 0 players, password",
        ),
        (
            "attic",
            "wars --name Cy --bind 10.77.0.2",
            "10.77.0.2",
            "StahrWars, hosted by Cy: 0 players, open",
        ),
    ]
    .map(|(machine, flags, ip, advert)| {
        (lan.parlor(machine, &format!("{flags} --port 0")).headless(), ip, advert)
    });
    let _private = lan.parlor("attic", "--name Di --bind 127.0.0.1 --port 0").headless();

    let found = lan.parlor("porch", "--find").run().output();
    assert_eq!(found.lines().count(), hosts.len(), "{found}");
    let mut menu = lan.parlor("porch", "").on_terminal();
    menu.click("Join a game");
    for (host, ip, advert) in &hosts {
        let line = found.lines().find(|line| line.contains(advert)).expect(&found);
        assert_has(line, &format!("{ip}:{} ", host.address.port()));
        menu.shows(advert);
    }
    drop(hosts);
    menu.drops("hosted by");
}

#[test]
#[ignore = "needs root and iproute2"]
fn the_menu_hosts_cancels_and_hosts_again() {
    let lan = Lan::new("menu");
    let mut host = lan.parlor("den", "").on_terminal();
    for name in ["Bob", "Cy"] {
        host.shows("Join a game")
            .click("Shoddy Sense")
            .click("Host for friends")
            .shows("--join 10.77.0.1");
        let mut joiner =
            lan.parlor("attic", &format!("--join 10.77.0.1 --name {name}")).on_terminal();
        joiner.shows("I am ready");
        host.press(key::ESC).click("Leave for the main menu").shows("Learn Shoddy Sense");
        joiner.fails_with("the host has ended the game");
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn shoddy_sense_outlasts_an_unplugged_joiner() {
    let lan = Lan::new("sense");
    let [ann, bob, cy] = lan.gather("sense --images shapes.txt");
    let mut players = [("Ann", "roof", ann), ("Bob", "floor", bob), ("Cy", "door", cy)]
        .map(|(name, shape, terminal)| Player { name, shape, terminal });
    let mut mover = sense::begin(&mut players);
    for steps in 0.. {
        if mover == 2 {
            break;
        }
        attack(players[mover].terminal.shows("Your turn").press(&key::RIGHT.repeat(steps)));
        mover = players[mover].terminal.drops("Your turn").shows_one_of(&[
            "Ann's turn",
            "Bob's turn",
            "Cy's turn",
        ]);
    }
    let [ann, _, cy] = &mut players;
    cy.terminal
        .shows("Your turn")
        .press(key::TAB)
        .press(" ")
        .press(key::TAB)
        .shows("1 crossed off");
    lan.unplug_the_porch(&mut ann.terminal, &mut cy.terminal);
    cy.terminal.shows("yours: door").shows("1 crossed off");
    // The picture that was crossed off may be the one to guess.
    cy.terminal.press(key::TAB).press(" ").press(key::TAB).drops("1 crossed off");
    sense::win(&mut players, 2);
}

#[test]
#[ignore = "needs root and iproute2"]
fn stahrwars_outlasts_an_unplugged_joiner() {
    let lan = Lan::new("wars");
    let [mut ann, mut bob, mut cy] = lan.gather("wars --goal 10 --seed 1");
    cy.gauges("Torpedo", 10).press("g").gauges("Torpedo", 9);
    lan.unplug_the_porch(&mut ann, &mut cy);
    cy.press("f").gauges("Phasors", 49).gauges("Torpedo", 9).tap_until("c", &["Cy wins"]);
    for terminal in [&mut ann, &mut bob] {
        terminal.shows_one_of(&["Cy wins", "Round 2"]);
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn friends_are_told_the_address_on_the_lan() {
    let lan = Lan::new("told");
    let told = || lan.parlor("den", "--host --port 0").headless().logs("friends join");
    let add = |interface: &str, address: &str| {
        let other_end = format!("peer name {interface} netns {}", lan.namespace(SWITCH));
        lan.ip("den", &format!("link add {interface} up type veth {other_end}"));
        lan.ip(SWITCH, &format!("link set {interface} up"));
        lan.ip("den", &format!("address add {address} dev {interface}"));
    };
    lan.ip("den", "link delete eth0");
    add("wg0", "10.8.0.1/24");
    add("tailscale0", "100.64.0.1/32");
    add("lxdbr0", "10.9.0.1/24");
    add("wlan0", "192.168.1.20/24");
    // A link takes a moment to count as up.
    let is_told = |address| eventually(|| told().contains(address).then_some(())).is_some();
    assert!(is_told("192.168.1.20:"), "with no default route: {}", told());

    add("tunnel", "192.168.2.20/24");
    lan.ip("den", "route add default via 192.168.1.1 metric 600");
    lan.ip("den", "route add default via 192.168.2.1 metric 100");
    lan.ip("den", "route add 0.0.0.0/1 dev wg0");
    assert!(is_told("192.168.2.20:"), "with two default routes and a VPN: {}", told());
}

#[test]
#[ignore = "needs root and iproute2"]
fn rejoin_keeps_the_scope_of_a_link_local_address() {
    let lan = Lan::new("scope");
    lan.ip("den", "address add fe80::1/64 dev eth0 nodad");
    lan.ip("attic", "address add fe80::2/64 dev eth0 nodad");
    let host = lan.parlor("den", "wars --host").headless();
    let home = Home::new();
    let mut joiner = lan.parlor("attic", "--join fe80::1%eth0").at(&home).on_terminal();
    joiner.gauges("Torpedo", 10).press("g").gauges("Torpedo", 9).close().exit_code();
    host.logs("Ann joined");
    lan.parlor("attic", "").at(&home).on_terminal().click("Rejoin fe80::1").gauges("Torpedo", 9);
}
