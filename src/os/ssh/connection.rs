//! One connection, from its first byte to its last, and the loop's hold on it.

use std::net::{IpAddr, TcpStream};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use russh::server::{Config, Handle, Msg};
use russh::{AlgorithmKind, ChannelWriteHalf, Disconnect, Error};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::meter::limit_work;
use super::requests::{Callbacks, Purpose, Reporter, Start};
use crate::base::{limits, text};
use crate::os::inbox::Sender;
use crate::server::guests::GIVE_BACK;
use crate::system::{ExitStatus, GuestId, GuestNews, Verdict};

/// How long a client has to take its last words and hang up.
const LINGER: Duration = Duration::from_secs(3);
/// A terminal's answer to the last frame would be typed into the shell, if the client had ended.
const LAST_ANSWERS: Duration = Duration::from_millis(100);
/// The pause between a client's answer and the next question whether it is there.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// Of the list of algorithms that a client offers.
const MOST_CHARS_LOGGED: usize = 120;
const TOO_SLOW: &str = "it took too long";
/// SSH's number for standard error.
const STDERR: u32 = 1;

type Channel = ChannelWriteHalf<Msg>;

pub enum Instruction {
    /// A frame, and whether the guest is playing.
    Show(String, bool),
    SendAway(String, ExitStatus),
    /// Ends a login, with a reason that the client shows.
    Refuse(String),
}

/// How far the thread is behind with the loop's orders.
#[derive(Default)]
struct Backlog {
    orders: AtomicUsize,
    /// The loop wants to be woken when there are none. Otherwise a frame wakes nobody.
    is_watched: AtomicBool,
}

/// The loop's end of a connection. Dropping it closes the connection, once its orders are done.
pub struct Remote {
    orders: UnboundedSender<Instruction>,
    verdicts: UnboundedSender<Verdict>,
    backlog: Arc<Backlog>,
}

// A send fails only if the connection has ended, and news of that is then on its way.
impl Remote {
    pub fn order(&self, order: Instruction) {
        self.backlog.orders.fetch_add(1, SeqCst);
        let _ = self.orders.send(order);
    }

    pub fn answer_password(&self, verdict: Verdict) {
        let _ = self.verdicts.send(verdict);
    }

    pub fn is_behind(&self) -> bool {
        if self.backlog.orders.load(SeqCst) == 0 {
            return false;
        }
        self.backlog.is_watched.store(true, SeqCst);
        // The thread may have caught up just before it could see the flag.
        self.backlog.orders.load(SeqCst) > 0
    }
}

/// The thread's end of the loop's orders. However it comes to be dropped, even by a panic, the
/// loop hears that the guest is gone.
struct Output {
    orders: UnboundedReceiver<Instruction>,
    backlog: Arc<Backlog>,
    reporter: Reporter,
    /// Set with each frame.
    is_playing: watch::Sender<bool>,
}

impl Drop for Output {
    fn drop(&mut self) {
        self.reporter.tell(GuestNews::Gone);
    }
}

pub struct Connection {
    address: IpAddr,
    requests: Callbacks,
    start: oneshot::Receiver<Start>,
    output: Output,
}

impl Connection {
    pub fn new(
        guest: GuestId,
        address: IpAddr,
        needs_password: bool,
        inbox: Sender,
    ) -> (Self, Remote) {
        let reporter = Reporter { guest, inbox };
        let (orders, orders_given) = unbounded_channel();
        let (verdicts, verdicts_given) = unbounded_channel();
        let (starter, start) = oneshot::channel();
        let backlog = Arc::<Backlog>::default();
        let passwords = needs_password.then_some(verdicts_given);
        let connection = Self {
            address,
            requests: Callbacks::new(address, reporter.clone(), passwords, starter),
            start,
            output: Output {
                orders: orders_given,
                backlog: Arc::clone(&backlog),
                reporter,
                is_playing: watch::Sender::new(false),
            },
        };
        (connection, Remote { orders, verdicts, backlog })
    }

    /// Runs until either side ends the connection. Dropping the library's future closes the socket.
    pub async fn serve(
        self,
        socket: TcpStream,
        first_bytes: Vec<u8>,
        config: Arc<Config>,
        time_to_log_in: Duration,
    ) {
        let Self { address, requests, start, mut output } = self;
        let reporter = output.reporter.clone();
        let fail = |why| reporter.tell(GuestNews::LoginFailed(address, why));
        let is_logging_in = AtomicBool::new(true);
        let Ok(socket) = super::socket::open(socket, first_bytes) else { return };
        let deadline = Instant::now() + time_to_log_in;
        let greeting = russh::server::start_stream(config, socket, requests);
        let (handle, session) = match timeout_at(deadline, greeting).await {
            Ok(Ok(started)) => started,
            Ok(Err(error)) => return fail(explain(&error)),
            Err(_) => return fail(TOO_SLOW.into()),
        };
        let visit = async {
            let why = tokio::select! {
                biased;
                Ok(start) = start => {
                    is_logging_in.store(false, SeqCst);
                    let is_playing = output.is_playing.subscribe();
                    return tokio::select! {
                        ended = output.write(start) => ended,
                        ended = watch_link(&handle, &reporter, is_playing) => ended,
                    };
                }
                // Before the start, there is no other order. With none, the loop has let go.
                order = output.orders.recv() => match order? {
                    Instruction::Refuse(why) => why,
                    Instruction::Show(..) | Instruction::SendAway(..) => return None,
                },
                () = sleep_until(deadline) => {
                    fail(TOO_SLOW.into());
                    let seconds = time_to_log_in.as_secs();
                    format!("Log in and ask for a terminal within {seconds} seconds.")
                }
            };
            is_logging_in.store(false, SeqCst);
            let words = handle.disconnect(Disconnect::ByApplication, why, String::new());
            timeout(LINGER, words).await.ok()?.ok()?;
            sleep(LINGER).await;
            Some(())
        };
        tokio::select! {
            ended = limit_work(session) => {
                if is_logging_in.load(SeqCst) {
                    fail(explain(&ended.err().unwrap_or(Error::HUP)));
                }
            }
            _ = visit => {}
        }
    }
}

/// Why a login has broken off, for the host's log.
fn explain(error: &Error) -> String {
    match error {
        Error::NoCommonAlgo { kind, theirs, .. } => {
            let kind = match kind {
                AlgorithmKind::Kex => "key exchange",
                AlgorithmKind::Key => "kind of host key",
                AlgorithmKind::Cipher => "cipher",
                AlgorithmKind::Compression => "compression",
                AlgorithmKind::Mac => "MAC",
            };
            let theirs = text::clean_to(&theirs.join(","), MOST_CHARS_LOGGED);
            format!("its client has no {kind} that this host has, only {theirs}")
        }
        Error::IO(_) | Error::Disconnect | Error::HUP => {
            "it hung up, perhaps at the host's key or the password".into()
        }
        error => text::clean_to(&error.to_string(), MOST_CHARS_LOGGED),
    }
}

/// Tells the loop when the client falls silent and when it recovers. It ends if that takes too long.
///
/// A guest who is not playing is asked only after a frame, so that an idle host can sleep.
async fn watch_link(
    handle: &Handle,
    reporter: &Reporter,
    mut is_playing: watch::Receiver<bool>,
) -> Option<()> {
    loop {
        if !*is_playing.borrow() {
            is_playing.changed().await.ok()?;
        }
        sleep(HEARTBEAT).await;
        is_playing.mark_unchanged();
        // Every client answers this, and it changes nothing. The library's own keepalive does not
        // report its answers, and is also sent during the login, where OpenSSH complains of it.
        let mut answer = pin!(handle.cancel_forward_tcpip(String::new(), 0));
        if timeout(limits::GUEST_SILENCE, &mut answer).await.is_err() {
            reporter.tell(GuestNews::Silent);
            let _refusal = timeout(limits::GUEST_SILENCE_KEPT, answer).await.ok()?;
            reporter.tell(GuestNews::Recovered);
        }
    }
}

impl Output {
    /// Whether it ends well or not, there is nothing more to do than close.
    async fn write(&mut self, Start { channel, purpose }: Start) -> Option<()> {
        let ending = match purpose {
            Purpose::Game => self.execute(&channel).await?,
            Purpose::Refused(why) => {
                let words = channel.extended_data_bytes(STDERR, format!("parlor: {why}\r\n"));
                timeout(LINGER, words).await.ok()?.ok()?;
                ExitStatus::Badly
            }
        };
        let closing = async {
            sleep(LAST_ANSWERS).await;
            channel.exit_status(u32::from(ending == ExitStatus::Badly)).await?;
            channel.eof().await?;
            channel.close().await
        };
        timeout(LINGER, closing).await.ok()?.ok()?;
        sleep(LINGER).await;
        Some(())
    }

    /// Shows what the loop sends, until it sends the guest away.
    async fn execute(&mut self, channel: &Channel) -> Option<ExitStatus> {
        let mut is_taken = false;
        loop {
            let (text, ending) = match self.orders.recv().await {
                Some(Instruction::Show(text, is_playing)) => {
                    self.is_playing.send_replace(is_playing);
                    (text, None)
                }
                Some(Instruction::SendAway(last_words, ending)) => (last_words, Some(ending)),
                // The loop has let go without a word, as it does in a panic.
                None if is_taken => {
                    (format!("{GIVE_BACK}The host has failed.\r\n"), Some(ExitStatus::Badly))
                }
                Some(Instruction::Refuse(_)) | None => return None,
            };
            is_taken = true;
            timeout(limits::GUEST_SILENCE_KEPT, channel.data_bytes(text)).await.ok()?.ok()?;
            if ending.is_some() {
                return ending;
            }
            let has_caught_up = self.backlog.orders.fetch_sub(1, SeqCst) == 1;
            if has_caught_up && self.backlog.is_watched.swap(false, SeqCst) {
                self.reporter.tell(GuestNews::Drained);
            }
        }
    }
}
