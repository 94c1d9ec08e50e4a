//! The host's key, names and the password.

use std::os::unix::fs::PermissionsExt;

use super::{Computer, LOBBY, SSH_FAILED, ends_with};
use crate::support::{HOST, Home, Port, key, parlor};

#[test]
#[ignore = "needs ssh"]
fn the_client_shows_the_key_that_the_host_logs() {
    let computer = Computer::with_no_key();
    let home = Home::new();
    let host = parlor(HOST).at(&home).headless();
    host.logs(&format!("ssh -p {} NAME@127.0.0.1", host.address.port()));
    let line = host.logs("SHA256:");
    let mut guest =
        computer.ssh_with(host.address, "-o StrictHostKeyChecking=ask Bob@parlor").on_terminal();
    let fingerprint = line.rsplit(' ').next().unwrap();
    guest.until("the key", |it| it.output().contains(fingerprint).then_some(()));
    guest.shows("(yes/no").press("yes\r").shows(LOBBY);
    let file = home.path("state/parlor/ssh_host_key").metadata().unwrap();
    assert_eq!(file.permissions().mode() & 0o777, 0o600);
}

#[test]
#[ignore = "needs ssh"]
fn a_client_with_only_nist_curves_gets_in_and_one_with_nothing_in_common_is_logged() {
    let computer = Computer::with_key("ecdsa");
    let home = Home::new();
    // The second host shows that the key lasts, since ssh would refuse another.
    let port = Port::reserve();
    for name in ["Bob", "Cy"] {
        let host = parlor(&port.host()).at(&home).headless();
        let key = host.logs("ECDSA");
        let options = format!(
            "-o KexAlgorithms=ecdh-sha2-nistp256 -o HostKeyAlgorithms=ecdsa-sha2-nistp256 \
             -o Ciphers=aes256-gcm@openssh.com {name}@parlor"
        );
        computer.ssh_with(host.address, &options).on_terminal().shows(LOBBY);
        let known = computer.run("ssh-keygen", "-l -f known_hosts").run().output();
        assert!(known.contains(key.rsplit(' ').next().unwrap()), "{key} {known}");

        let old = computer.ssh_with(host.address, "-o Ciphers=3des-cbc Eve@parlor");
        assert_eq!(old.on_terminal().exit_code(), SSH_FAILED);
        host.logs("did not get in: its client has no cipher that this host has, only 3des-cbc");
    }
}

#[test]
#[ignore = "needs ssh"]
fn a_client_that_declines_the_hosts_key_is_logged() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).headless();
    let wary = computer.ssh_with(host.address, "-o StrictHostKeyChecking=yes Bob@parlor");
    assert_eq!(wary.on_terminal().exit_code(), SSH_FAILED);
    host.logs("ssh from 127.0.0.1 did not get in: it hung up");
}

#[test]
#[ignore = "needs ssh"]
fn root_and_a_taken_name_are_asked_for_a_name() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).headless();
    let _ann = host.seat("Ann");
    computer.ssh(host.address, "root").shows("What is your name?").press("Bob\r").shows(LOBBY);
    computer.ssh(host.address, "ann").shows("is taken").press("Cy\r").shows(LOBBY);
    host.logs("Cy joined");
}

#[test]
#[ignore = "needs ssh"]
fn the_password_is_asked_for_whatever_is_offered() {
    let computer = Computer::with_key("ed25519");
    let host = parlor(&format!("{HOST} --password sesame")).headless();
    let ssh = |options: &str, name: &str| {
        let options = format!("-o PreferredAuthentications={options} {name}@parlor");
        computer.ssh_with(host.address, &options).on_terminal()
    };
    for methods in ["none", "publickey"] {
        ends_with(&mut ssh(methods, "Eve"), SSH_FAILED, "Permission denied");
    }
    for (methods, name, complaint) in [
        ("publickey,keyboard-interactive", "Bob", "That password is wrong."),
        ("password", "Cy", "please try again."),
    ] {
        let mut guest = ssh(methods, name);
        guest.shows("password: ").press("barley\r").until("a second prompt", |it| {
            it.output().split_once(complaint)?.1.contains("password: ").then_some(())
        });
        guest.press("sesame").press(key::ENTER).shows(LOBBY);
    }
    host.logs("1 wrong password from 127.0.0.1");
}

#[test]
#[ignore = "needs ssh"]
fn a_guesser_is_told_when_the_tries_are_used_up() {
    let computer = Computer::with_no_key();
    let host = parlor(&format!("{HOST} --password sesame")).headless();
    let mut eve = computer.ssh(host.address, "Eve");
    for guess in 1..=5 {
        eve.until("a prompt", |it| {
            (it.output().matches("password: ").count() == guess).then_some(())
        });
        eve.press(&format!("guess {guess}\r"));
    }
    ends_with(&mut eve, SSH_FAILED, "Too many wrong passwords.");
    assert_eq!(eve.output().matches("password: ").count(), 5);
}

#[test]
#[ignore = "needs ssh"]
fn a_host_with_no_ssh_lets_no_guest_in() {
    let computer = Computer::with_no_key();
    let host = parlor(&format!("{HOST} --no-ssh")).headless();
    assert_eq!(computer.ssh(host.address, "Bob").exit_code(), SSH_FAILED);
    host.seat("Cy");
}
