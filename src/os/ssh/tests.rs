//! The SSH thread on real sockets. The library's client plays the guest, and the test the loop.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Instant;

use mio::{Poll, Token, Waker};
use russh::client::{self, DisconnectReason, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::*;
use crate::base::panics;
use crate::os::inbox::{Inbox, Message};
use crate::system::GuestLogin;
use crate::tests::setups::hosting;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const PASSWORD: &str = "sesame";

/// Passes on the reason that the host gives for hanging up.
struct Listener(UnboundedSender<String>);

impl client::Handler for Listener {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn disconnected(
        &mut self,
        reason: DisconnectReason<Self::Error>,
    ) -> Result<(), Self::Error> {
        if let DisconnectReason::ReceivedDisconnect(reason) = reason {
            let _ = self.0.send(reason.message);
        }
        Ok(())
    }
}

struct Client {
    id: GuestId,
    handle: Handle<Listener>,
    reasons: UnboundedReceiver<String>,
}

struct Host {
    // It is dropped first, so that the thread never waits to be heard.
    inbox: Inbox,
    ssh: Ssh,
    listener: TcpListener,
    now: Time,
    _poll: Poll,
}

impl Host {
    fn new(password: Option<&str>) -> Self {
        let poll = Poll::new().unwrap();
        let inbox = Inbox::new(Waker::new(poll.registry(), Token(0)).unwrap());
        let mut ssh = Ssh::new(inbox.sender());
        let identity = HostSecret::for_one_run("it is a test's".into());
        ssh.open(&Hosting { password: password.map(Into::into), ..hosting() }, &identity);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        Self { inbox, ssh, listener, now: Time::START, _poll: poll }
    }

    /// Gives the client's end of a socket that has been handed to the thread.
    fn dial(&mut self) -> tokio::net::TcpStream {
        let near = TcpStream::connect(self.listener.local_addr().unwrap()).unwrap();
        let (far, _): (_, SocketAddr) = self.listener.accept().unwrap();
        for end in [&near, &far] {
            end.set_nonblocking(true).unwrap();
            end.set_nodelay(true).unwrap();
        }
        self.ssh.admit(far, Vec::new(), self.now);
        tokio::net::TcpStream::from_std(near).unwrap()
    }

    async fn connect(&mut self) -> Client {
        let (listener, reasons) = unbounded_channel();
        let handle = client::connect_stream(Arc::default(), self.dial(), Listener(listener));
        Client { handle: handle.await.unwrap(), id: GuestId(self.ssh.last_guest), reasons }
    }

    /// The next that the program would hear.
    async fn news(&mut self) -> (GuestId, GuestNews) {
        loop {
            match self.inbox.wait(Duration::ZERO) {
                Some(Message::Guest(guest, news)) if self.ssh.take_note(guest, &news) => {
                    return (guest, news);
                }
                _ => tokio::time::sleep(Duration::from_millis(1)).await,
            }
        }
    }

    /// Answers every password, for as long as it is polled.
    async fn check_passwords(&mut self, if_wrong: Verdict) {
        loop {
            if let (guest, GuestNews::Password(_, word)) = self.news().await {
                let verdict = if word == PASSWORD { Verdict::Right } else { if_wrong };
                self.ssh.answer_password(guest, verdict);
            }
        }
    }

    async fn start_game(&mut self, client: &Client) -> (Channel<Msg>, GuestLogin) {
        let channel = client.handle.channel_open_session().await.unwrap();
        channel.request_pty(false, "xterm", 100, 30, 0, 0, &[]).await.unwrap();
        channel.request_shell(false).await.unwrap();
        match self.news().await {
            (_, GuestNews::Arrived(login)) => (channel, *login),
            other => panic!("{other:?}"),
        }
    }

    async fn guest(&mut self) -> (Client, Channel<Msg>) {
        let mut client = self.connect().await;
        assert!(client.handle.authenticate_password("Bob", "").await.unwrap().success());
        let (channel, _) = self.start_game(&client).await;
        (client, channel)
    }

    /// A key reaches the loop, and a frame the guest.
    async fn assert_serves(&mut self, client: &Client, channel: &mut Channel<Msg>) {
        channel.data(&b"key"[..]).await.unwrap();
        while !matches!(self.news().await, (id, GuestNews::Typed(_)) if id == client.id) {}
        self.ssh.show(client.id, "frame".into(), false);
        while !matches!(channel.wait().await.unwrap(), ChannelMsg::Data { .. }) {}
    }
}

fn run(test: impl Future<Output = ()>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime
        .block_on(async { tokio::time::timeout(PATIENCE, test).await.expect("it ends in time") });
}

fn users_key() -> PrivateKeyWithHashAlg {
    PrivateKeyWithHashAlg::new(HostSecret::for_one_run(String::new()).ssh_key().into(), None)
}

impl Client {
    /// Answers one question after another, and says whether the last answer let it in.
    async fn answer_prompts(&mut self, words: &[&str]) -> bool {
        let mut reply = self.handle.authenticate_keyboard_interactive_start("Bob", None).await;
        for &word in words {
            assert!(matches!(reply, Ok(KeyboardInteractiveAuthResponse::InfoRequest { .. })));
            reply = self.handle.authenticate_keyboard_interactive_respond(vec![word.into()]).await;
        }
        matches!(reply.unwrap(), KeyboardInteractiveAuthResponse::Success)
    }
}

#[test]
fn the_thread_starts_with_the_first_connection() {
    run(async {
        let mut host = Host::new(None);
        assert!(host.ssh.thread.is_none());
        let (client, mut channel) = host.guest().await;
        host.assert_serves(&client, &mut channel).await;
    });
}

#[test]
fn a_host_that_accepts_no_ssh_says_so_and_starts_no_thread() {
    run(async {
        let mut host = Host::new(None);
        let identity = HostSecret::for_one_run("it is a test's".into());
        host.ssh.open(&Hosting { accepts_ssh: false, ..hosting() }, &identity);
        let mut answer = String::new();
        host.dial().read_to_string(&mut answer).await.unwrap();
        assert!(answer.contains("does not accept SSH") && host.ssh.thread.is_none());
    });
}

#[test]
fn only_the_password_lets_anyone_in_whatever_was_tried_before() {
    run(async {
        let mut host = Host::new(Some(PASSWORD));
        let (mut bob, mut cy) = (host.connect().await, host.connect().await);
        let key = users_key();
        let logins = async {
            for client in [&mut bob, &mut cy] {
                assert!(!client.handle.authenticate_none("Bob").await.unwrap().success());
                let by_key = client.handle.authenticate_publickey("Bob", key.clone()).await;
                assert!(!by_key.unwrap().success());
                assert!(!client.handle.authenticate_password("Bob", "").await.unwrap().success());
            }
            assert!(bob.answer_prompts(&["barley", "", PASSWORD]).await);
            assert!(cy.handle.authenticate_password("Bob", PASSWORD).await.unwrap().success());
        };
        tokio::select! {
            () = logins => {}
            () = host.check_passwords(Verdict::Wrong) => {}
        }
        let (_, login) = host.start_game(&bob).await;
        assert_eq!((login.public_key, login.size), (key.public_key().to_bytes().ok(), (100, 30)));
    });
}

#[test]
fn the_last_wrong_password_ends_the_login_with_a_reason() {
    run(async {
        let mut host = Host::new(Some(PASSWORD));
        let mut eve = host.connect().await;
        let guess = async {
            let _ = eve.handle.authenticate_password("Eve", "barley").await;
            assert_eq!(eve.reasons.recv().await.unwrap(), "Too many wrong passwords.");
        };
        tokio::select! {
            () = guess => {}
            () = host.check_passwords(Verdict::NoMoreTries) => {}
        }
    });
}

#[test]
fn a_password_after_the_last_try_is_refused_without_waiting_for_the_loop() {
    run(async {
        let mut host = Host::new(Some(PASSWORD));
        let mut eve = host.connect().await;
        // The order to hang up has yet to reach the library, which takes none while it waits.
        host.ssh.peers[&eve.id].remote.answer_password(Verdict::NoMoreTries);
        for word in ["barley", PASSWORD] {
            assert!(!eve.handle.authenticate_password("Eve", word).await.unwrap().success());
        }
    });
}

#[test]
fn whoever_has_not_asked_for_the_game_in_time_is_dropped() {
    run(async {
        let mut host = Host::new(None);
        host.ssh.time_to_log_in = Duration::from_secs(5);
        let mut idle = host.connect().await;
        idle.handle.authenticate_password("Eve", "").await.unwrap();
        let (bob, mut channel) = host.guest().await;
        let mut mute = host.dial();
        assert!(idle.reasons.recv().await.unwrap().contains("within 5 seconds"));
        mute.read_to_end(&mut Vec::new()).await.unwrap();
        host.assert_serves(&bob, &mut channel).await;
    });
}

#[test]
fn too_many_logins_from_an_address_are_refused_with_a_reason_and_guests_play_on() {
    run(async {
        let mut host = Host::new(None);
        let (bob, mut channel) = host.guest().await;
        let mut waiting: Vec<_> =
            (0..limits::LOGINS_FROM_AN_ADDRESS).map(|_| host.dial()).collect();
        let reason = host.connect().await.reasons.recv().await.unwrap();
        assert!(reason.starts_with("Too many from your address"), "{reason}");

        waiting.extend((1..EXPLANATIONS.burst).map(|_| host.dial()));
        let mut answer = String::new();
        host.dial().read_to_string(&mut answer).await.unwrap();
        assert_eq!(answer.trim(), reason);
        host.assert_serves(&bob, &mut channel).await;
    });
}

#[test]
fn logins_are_limited_in_all_and_in_how_fast_an_address_begins_them() {
    let mut host = Host::new(None);
    let address = |number: usize| IpAddr::from([192, 0, 2, number as u8]);
    for _ in 0..limits::NEW_LOGINS.burst {
        assert_eq!(host.ssh.refusal(address(0), Time::START), None);
    }
    assert!(host.ssh.refusal(address(0), Time::START).unwrap().contains("too fast"));
    assert_eq!(host.ssh.refusal(address(1), Time::START), None);
    assert_eq!(host.ssh.refusal(address(0), Time::START + limits::NEW_LOGINS.interval), None);

    for number in 0..limits::LOGINS {
        let (id, address) = (GuestId(number as u64), address(number));
        let (_, remote) = Connection::new(id, address, false, host.inbox.sender());
        host.ssh.peers.insert(id, Peer { address, stage: Stage::LoggingIn, remote });
    }
    assert!(host.ssh.refusal(address(1), Time::START).unwrap().starts_with("Too many are"));
}

#[test]
fn a_guest_gets_one_session_and_cannot_run_anything_in_it() {
    run(async {
        let mut host = Host::new(None);
        let (bob, mut channel) = host.guest().await;
        let second = bob.handle.channel_open_session().await;
        let by_library = russh::ChannelOpenFailure::ResourceShortage;
        assert!(matches!(second, Err(russh::Error::ChannelOpenFailure(why)) if why == by_library));
        channel.exec(true, "true").await.unwrap();
        channel.request_subsystem(true, "sftp").await.unwrap();
        channel.request_shell(true).await.unwrap();
        channel.agent_forward(true).await.unwrap();
        for _ in 0..3 {
            assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
        }
        host.assert_serves(&bob, &mut channel).await;
    });
}

#[test]
fn a_flood_is_read_no_faster_than_the_limit() {
    run(async {
        let mut host = Host::new(None);
        let started = Instant::now();
        let (_bob, channel) = host.guest().await;
        // A socket is read a packet at a time, and paid for afterwards.
        let (overdraft, packet) = (128 << 10, 64 << 10);
        let flood = vec![b'x'; (limits::GUEST_BYTES.burst + overdraft + packet) as usize];
        channel.data(&flood[..]).await.unwrap();
        let mut read = 0;
        while read < flood.len() {
            if let (_, GuestNews::Typed(bytes)) = host.news().await {
                read += bytes.len();
            }
        }
        assert!(started.elapsed() >= limits::GUEST_BYTES.interval * overdraft);
    });
}

#[test]
fn a_guest_who_takes_no_output_catches_up_later_and_others_are_served_meanwhile() {
    run(async {
        let mut host = Host::new(None);
        // A channel that is never read stops its client from taking more.
        let (stalled, mut unread) = host.guest().await;
        let (bob, mut channel) = host.guest().await;
        for _ in 0..1000 {
            host.ssh.show(stalled.id, "x".repeat(8 << 10), false);
        }
        host.assert_serves(&bob, &mut channel).await;
        assert!(host.ssh.is_behind(stalled.id));
        tokio::spawn(async move { while unread.wait().await.is_some() {} });
        while !matches!(host.news().await, (id, GuestNews::Drained) if id == stalled.id) {}
    });
}

// Windows cannot be asked for these times.
#[cfg(unix)]
#[test]
fn the_system_does_not_end_a_guests_connection_after_a_few_seconds_without_packets() {
    run(async {
        let host = Host::new(None);
        let stream = TcpStream::connect(host.listener.local_addr().unwrap()).unwrap();
        stream.set_nonblocking(true).unwrap();
        let same = mio::net::TcpStream::from_std(stream.try_clone().unwrap());
        crate::os::platform::keep_alive(&same);
        let _socket = socket::open(stream, Vec::new()).unwrap();
        let options = socket2::SockRef::from(&same);
        assert!(options.tcp_keepalive_time().unwrap() >= Duration::from_secs(60));
        #[cfg(target_os = "linux")]
        assert_eq!(options.tcp_user_timeout().unwrap(), None);
    });
}

#[test]
fn a_guest_whom_the_loop_drops_without_a_word_gets_their_terminal_back() {
    run(async {
        let mut host = Host::new(None);
        let (bob, mut channel) = host.guest().await;
        host.assert_serves(&bob, &mut channel).await;
        host.ssh.peers.clear();
        let Some(ChannelMsg::Data { data }) = channel.wait().await else { panic!("no words") };
        assert!(data.starts_with(crate::server::guests::GIVE_BACK.as_bytes()));
    });
}

#[test]
fn work_beyond_a_connections_share_has_to_wait() {
    run(async {
        let step = Duration::from_millis(20);
        let (started, steps) = (Instant::now(), 30);
        meter::limit_work(async {
            for _ in 0..steps {
                std::thread::sleep(step);
                tokio::task::yield_now().await;
            }
        })
        .await;
        let overdraft = (step * steps).as_micros() as u32 - limits::GUEST_WORK.burst;
        assert!(started.elapsed() >= limits::GUEST_WORK.interval * overdraft);
    });
}

#[test]
fn a_panic_on_the_thread_ends_one_connection_and_nothing_else() {
    run(async {
        let mut host = Host::new(None);
        let (bob, mut channel) = host.guest().await;
        let (id, address) = (GuestId(99), Ipv4Addr::LOCALHOST.into());
        let (connection, remote) = Connection::new(id, address, false, host.inbox.sender());
        host.ssh.peers.insert(id, Peer { address, stage: Stage::Visiting, remote });
        let (tell, apply) = std::sync::mpsc::channel();
        host.ssh.thread.as_ref().unwrap().run(async move {
            let _connection = connection;
            tell.send(panics::is_contained()).unwrap();
            panic!("a fault in the library");
        });
        assert!(matches!(host.news().await, (GuestId(99), GuestNews::Gone)));
        assert!(apply.recv().unwrap(), "the terminal's panic hook would end the process");
        host.assert_serves(&bob, &mut channel).await;
        let (cy, mut channel) = host.guest().await;
        host.assert_serves(&cy, &mut channel).await;
    });
}
