//! The answers to all that an SSH client may ask. It gets one terminal with the game on it.
//!
//! The library refuses by itself what is not handled here: forwarding in either direction, the
//! agent, certificates, and every kind of channel but a session.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, MethodKind, Pty, SshId, kex};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;

use crate::base::{Fallible, text};
use crate::os::host_key;
use crate::os::inbox::{Message, Sender};
use crate::os::terminal::environment::abilities_from;
use crate::system::{GuestId, GuestLogin, GuestNews, Verdict};
use crate::term::Abilities;

const BY_WORD: &[MethodKind] = &[MethodKind::KeyboardInteractive, MethodKind::Password];
const ALL_METHODS: &[MethodKind] =
    &[MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
/// The variables that say what a terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];
/// Of a user's name or a variable. No name that fits is as long.
const MOST_CHARS: usize = 64;

/// Tells the loop of one connection.
#[derive(Clone)]
pub struct Reporter {
    pub guest: GuestId,
    pub inbox: Sender,
}

impl Reporter {
    pub fn tell(&self, news: GuestNews) {
        self.inbox.send(Message::Guest(self.guest, news));
    }
}

const PROMPT: &str = "The game's password: ";
const ONLY_THE_GAME: &str = "this host runs no commands; leave the command out to play";
const NO_TERMINAL: &str = "the game needs a terminal; run ssh in one, with -t";

pub fn config(key: PrivateKey) -> Config {
    let mut config = Config::default();
    config.server_id =
        SshId::Standard(concat!("SSH-2.0-parlor_", env!("CARGO_PKG_VERSION")).into());
    config.keys = vec![host_key::ecdsa_key(&key), key];
    config.methods = ALL_METHODS.into();
    // The host slows wrong passwords itself, and nothing else is a guess.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = 20;
    // So few frames wait in the library that a slow link is noticed at once.
    config.event_buffer_size = 2;
    config.max_channels = 1;
    // Twice this much may wait in the library while a client leaves an exchange of keys unanswered.
    config.window_size = 128 << 10;
    // The library leaves these out, but a client under FIPS rules has no others.
    config.preferred.kex.to_mut().extend([kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384]);
    // A dead link is noticed by `watch_link`.
    config.inactivity_timeout = None;
    config
}

/// What a client gets for asking to run something.
pub enum Purpose {
    Game,
    Refused(String),
}

pub struct Start {
    pub channel: ChannelWriteHalf<Msg>,
    pub purpose: Purpose,
}

pub struct Callbacks {
    address: IpAddr,
    reporter: Reporter,
    /// The host's answers to passwords. None if the game has no password.
    verdicts: Option<UnboundedReceiver<Verdict>>,
    is_out_of_tries: bool,
    user: String,
    public_key: Option<Vec<u8>>,
    /// The session, from when it is opened until something is run in it.
    channel: Option<ChannelWriteHalf<Msg>>,
    /// None once something has been run.
    starter: Option<oneshot::Sender<Start>>,
    variables: HashMap<&'static str, String>,
    /// None unless the client has asked for a terminal.
    size: Option<(u32, u32)>,
    has_arrived: bool,
}

/// Without a list of what may follow, the library would strike the method off its own.
fn go_on_with(methods: &[MethodKind], partial_success: bool) -> Auth {
    Auth::Reject { proceed_with_methods: Some(methods.into()), partial_success }
}

impl Callbacks {
    pub fn new(
        address: IpAddr,
        reporter: Reporter,
        verdicts: Option<UnboundedReceiver<Verdict>>,
        starter: oneshot::Sender<Start>,
    ) -> Self {
        Self {
            address,
            reporter,
            verdicts,
            is_out_of_tries: false,
            user: String::new(),
            public_key: None,
            channel: None,
            starter: Some(starter),
            variables: HashMap::new(),
            size: None,
            has_arrived: false,
        }
    }

    /// The only way in, whatever the method. `password` is none if the method gave none.
    async fn let_in(&mut self, user: &str, password: Option<&str>) -> Result<Auth, Error> {
        if let Some(verdicts) = &mut self.verdicts {
            let Some(password) = password else { return Ok(go_on_with(BY_WORD, true)) };
            // The loop gives no more verdicts then. It ends the login, and says why.
            if self.is_out_of_tries {
                return Ok(go_on_with(BY_WORD, false));
            }
            self.reporter.tell(GuestNews::Password(self.address, password.into()));
            let verdict = verdicts.recv().await.ok_or(Error::Disconnect)?;
            self.is_out_of_tries = verdict == Verdict::NoMoreTries;
            if verdict != Verdict::Right {
                return Ok(go_on_with(BY_WORD, false));
            }
        }
        self.user = user.chars().take(MOST_CHARS).collect();
        Ok(Auth::Accept)
    }

    /// Few clients pass on their locale, and nearly every terminal has UTF-8.
    fn abilities(&self) -> Fallible<Abilities> {
        let variable = |name: &str| match self.variables.get(name) {
            None if name == "LANG" => Some("C.UTF-8".into()),
            value => value.cloned(),
        };
        abilities_from(variable, false)
    }

    fn login(&mut self) -> Fallible<GuestLogin> {
        Ok(GuestLogin {
            size: self.size.ok_or(NO_TERMINAL)?,
            abilities: self.abilities()?,
            address: self.address,
            user: std::mem::take(&mut self.user),
            public_key: self.public_key.take(),
        })
    }

    /// Runs the game or says why not, if nothing has been run yet. A refusal is told as a failed
    /// program would tell it, since clients show no reason for a refused request.
    fn start(
        &mut self,
        id: ChannelId,
        login: Fallible<GuestLogin>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let (Some(channel), Some(starter)) = (self.channel.take(), self.starter.take()) else {
            return session.channel_failure(id);
        };
        let purpose = match &login {
            Ok(_) => Purpose::Game,
            Err(why) => Purpose::Refused(why.clone()),
        };
        starter.send(Start { channel, purpose }).map_err(|_| Error::Disconnect)?;
        if let Ok(login) = login {
            self.has_arrived = true;
            self.reporter.tell(GuestNews::Arrived(Box::new(login)));
        }
        session.channel_success(id)
    }
}

impl Handler for Callbacks {
    type Error = Error;

    /// Refused even with no password, so that a client that has a key shows it.
    async fn auth_none(&mut self, _: &str) -> Result<Auth, Error> {
        Ok(go_on_with(ALL_METHODS, false))
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.public_key = key.public_key.to_bytes().ok();
        self.let_in(user, None).await
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        self.let_in(user, Some(password)).await
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        let ask = |instructions: &'static str, prompts: &[&'static str]| Auth::Partial {
            name: "".into(),
            instructions: instructions.into(),
            prompts: prompts.iter().map(|&prompt| (prompt.into(), false)).collect(),
        };
        if self.verdicts.is_some() && response.is_none() && !self.is_out_of_tries {
            return Ok(ask("", &[PROMPT]));
        }
        let answer = response.and_then(|mut answers| answers.next()).unwrap_or_default();
        // A rejection would make the client ask its user again, before it reads why the login is
        // over. A question with no prompt makes it read on.
        Ok(match self.let_in(user, Some(&String::from_utf8_lossy(&answer))).await? {
            Auth::Accept => Auth::Accept,
            _ if self.is_out_of_tries => ask("", &[]),
            _ => ask("That password is wrong.", &[PROMPT]),
        })
    }

    /// Dropping `reply` refuses a second session.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_none() && self.starter.is_some() {
            // Input is taken in `data`. A read half that was kept would fill, and block it.
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.insert("TERM", text::clean_to(term, MOST_CHARS));
        self.size = Some((columns, rows));
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        match VARIABLES.into_iter().find(|&known| known == name && !value.is_empty()) {
            Some(name) => {
                self.variables.insert(name, text::clean_to(value, MOST_CHARS));
                session.channel_success(id)
            }
            None => session.channel_failure(id),
        }
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let login = self.login();
        self.start(id, login, session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.start(id, Err(ONLY_THE_GAME.into()), session)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        if let Some(size) = &mut self.size {
            *size = (columns, rows);
        }
        if self.has_arrived {
            self.reporter.tell(GuestNews::Resized(columns, rows));
        }
        session.channel_success(id)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Error> {
        if self.has_arrived {
            self.reporter.tell(GuestNews::Typed(bytes.into()));
        }
        Ok(())
    }

    /// There is only one session, so the connection ends with it.
    async fn channel_close(&mut self, _: ChannelId, session: &mut Session) -> Result<(), Error> {
        if std::mem::take(&mut self.has_arrived) {
            session.disconnect(russh::Disconnect::ByApplication, "the session is closed", "")?;
        }
        Ok(())
    }
}
