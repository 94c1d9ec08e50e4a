//! The bounds on what a peer or a file can cost. `docs/limits.md` states each.

use std::time::Duration;

use super::token_bucket::Rate;

pub const NAME_CHARS: usize = 16;
pub const REQUEST_BYTES: usize = 4096;
/// The longest line a joiner takes from a host: room for a game that seats every connection.
pub const EVENT_BYTES: usize = 2 << 20;
/// Requests lined up behind one that has to wait.
pub const WAITING_BYTES: usize = 16 << 10;
pub const UNSENT_BYTES: usize = 4 << 20;
/// With more than this of its answers unsent, a peer's next request waits until it catches up.
pub const BACKLOG_BYTES: usize = 64 << 10;
/// How long a peer may take none of its unsent output.
pub const STALL_TIME: Duration = Duration::from_secs(10);
pub const CONNECTIONS: usize = 16_000;
pub const TIME_TO_JOIN: Duration = Duration::from_secs(60);
pub const SEAT_KEPT: Duration = Duration::from_secs(120);

pub const CHAT_CHARS: usize = 400;
pub const CHAT: Rate = Rate { burst: 10, interval: Duration::from_millis(500) };

pub const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// The same for a peer that has closed its side. It has probably gone, and may want its name again.
pub const LAST_WAIT: Duration = Duration::from_secs(1);
pub const NOTE_CHARS: usize = 200;
/// The notes of one connection that a host records. More would let a player fill the recording.
pub const NOTES: Rate = Rate { burst: 100, interval: Duration::from_millis(50) };

/// A link that ends this soon after taking a seat was a brief visit.
pub const BRIEF_VISIT: Duration = Duration::from_secs(1);
/// The brief visits from one address. Beyond these, each join from it waits for one interval.
pub const BRIEF_VISITS: Rate = Rate { burst: 64, interval: Duration::from_millis(250) };

/// Starting games is limited, since each start is news to the whole lobby.
pub const GAMES_STARTED: Rate = Rate { burst: 20, interval: Duration::from_millis(100) };
/// A declined game uses up its inviter's starts, which begin to come back after this long.
pub const PAUSE_AFTER_DECLINE: Duration = Duration::from_millis(500);
/// The games that one seat may start and see declined, so that those invited can start their own.
pub const FAILED_STARTS: Rate = Rate { burst: 4, interval: Duration::from_secs(30) };
/// Someone who has declined more games than this cannot be invited for the moment. A limit on the
/// inviter would not be enough, since one inviter can hold many seats.
pub const GAMES_DECLINED: Rate = Rate { burst: 3, interval: Duration::from_secs(5) };

/// The log's notes of those who were refused a seat, or failed to log in.
pub const REFUSALS_LOGGED: Rate = Rate { burst: 30, interval: Duration::from_secs(2) };

pub const PASSWORD_CHARS: usize = 200;
/// The wrong passwords after which a connection is closed.
pub const PASSWORD_TRIES: u8 = 5;
pub const PASSWORD_PENALTY: Duration = Duration::from_secs(1);
/// How long an address is answered slowly after a wrong password.
pub const PASSWORD_SLOWED: Duration = Duration::from_secs(60);
/// The tries from one address that can wait for an answer: enough for everyone at a terminal.
pub const PASSWORDS_WAITING: usize = 64;

/// The rows of a result or of the evening's table that are sent.
pub const STANDINGS_TOLD: usize = 64;
/// How often the evening's table is sent, which goes to everyone.
pub const SCOREBOARDS: Rate = Rate { burst: 4, interval: Duration::from_millis(500) };
/// One player's sketches in a drawing round. A screen sends the next when the last is answered.
pub const SKETCHES: Rate = Rate { burst: 10, interval: Duration::from_millis(100) };
/// Players who have said that they are ready.
pub const READY: usize = 256;

/// The programs and bots of one run of the match runner, and the seats of one of its games.
pub const PLAYERS_IN_A_RUN: usize = 1000;
pub const SEATS_IN_A_RUN: usize = 48;

pub const GUESTS: usize = 200;
/// Connections by SSH that have yet to ask for the game, in all and from one address.
pub const LOGINS: usize = 256;
pub const LOGINS_FROM_AN_ADDRESS: usize = 64;
/// New connections by SSH from one address. Each costs an exchange of keys.
pub const NEW_LOGINS: Rate = Rate { burst: 128, interval: Duration::from_millis(100) };
/// From connecting by SSH to asking for the game. It is long because a client that is asking its
/// user about the host's key cannot be told that the time is up.
pub const TIME_TO_LOG_IN: Duration = Duration::from_secs(600);
/// A guest whose client owes an answer for this long is away.
pub const GUEST_SILENCE: Duration = Duration::from_secs(8);
/// How long the connection of such a guest is kept. Linux gives up on one at about this time.
pub const GUEST_SILENCE_KEPT: Duration = Duration::from_secs(900);
/// How long a guest who has logged in may take to give a name or a code.
pub const TIME_TO_GIVE_NAME: Duration = Duration::from_secs(120);
/// The most columns and rows of a guest's terminal that are drawn on.
pub const GUEST_TERMINAL: (u16, u16) = (320, 100);
/// The bytes that are read from a connection by SSH: 256 KiB at once, then 64 KiB a second.
pub const GUEST_BYTES: Rate = Rate { burst: 256 << 10, interval: Duration::from_nanos(15_258) };
/// The microseconds that SSH may work for one connection: half a second, then a tenth of the time.
pub const GUEST_WORK: Rate = Rate { burst: 500_000, interval: Duration::from_micros(10) };
/// The keys and clicks of a guest that are acted on.
pub const GUEST_INPUTS: Rate = Rate { burst: 50, interval: Duration::from_millis(5) };
pub const GUEST_INPUTS_WAITING: usize = 1000;

/// Those of a server, besides its universe.
pub const TABLES: usize = 100;
pub const TABLES_FROM_AN_ADDRESS: usize = 64;
pub const BOTS_AT_A_TABLE: usize = 15;
/// The people with names and the bots who are rated in one game.
pub const ENTRANTS: usize = 128;
pub const NAMES: usize = 100_000;
/// From one address.
pub const NEW_NAMES_A_DAY: u32 = 30;
pub const KEYS_OF_A_NAME: u32 = 10;
/// Guests by SSH have to come back by hand.
pub const SEAT_KEPT_AFTER_RESTART: Duration = Duration::from_secs(600);

pub const BOTS: usize = 100;
pub const PEOPLE_AT_A_TERMINAL: usize = 50;

/// The replays that are kept of one person's games, and how much of each.
pub const REPLAYS_AT_HOME: usize = 100;
pub const REPLAYS_ON_A_SERVER: usize = 20;
pub const KEPT_GAME_BYTES: usize = 4 << 20;
/// Lines of a welcome that a kept game can begin with: every picture, and a large game.
pub const WELCOME_KEPT: usize = 4000;

pub const PICTURES: usize = 1000;
pub const PICTURE_NAME_CHARS: usize = 64;
pub const IMAGE_PIXELS: u64 = 100_000_000;
pub const IMAGE_SIDE_PIXELS: u32 = 65_535;
/// Room for an image of the most pixels with no compression.
pub const IMAGE_BYTES: u64 = 400 << 20;
/// The tiles of one image, the empty ones included.
pub const TILES: u64 = 50_000;
/// Several times the size of the longest sheet in the widest encoding.
pub const SHEET_BYTES: u64 = 4 << 20;
/// The images of a folder, or an archive when unpacked. They are read one at a time.
pub const SOURCE_BYTES: u64 = 16 << 30;
/// A download is held in memory.
pub const DOWNLOAD_BYTES: u64 = 256 << 20;
/// A save, a recording or a trace.
pub const JOURNAL_BYTES: u64 = 256 << 20;

/// From half of this, the oldest replays make way.
pub const DATABASE_BYTES: i64 = 2 << 30;

/// A game waits at most this long for those who are reading its rules.
pub const TIME_TO_READ: Duration = Duration::from_secs(20);
