//! Framing, and the requests and events that all games share.

pub mod discovery;
pub mod echoes;
pub mod framing;
pub mod invitation;
pub mod protocol;
pub mod request;
pub mod result;
pub mod series;
pub mod series_view;
pub mod shares;
pub mod view;

pub use self::discovery::Advert;
pub use self::framing::{Events, Framed, Requests};
pub use self::protocol::{CloseReason, JoinRefusal, Token, UserState};
pub use self::request::{Arg, Code, RawRequest, Refusal, Syntax, refuse};
pub use self::result::{Award, Finish, GameResult, Standing};
pub use self::series::{Activity, CurrentGame, Placing, Total};
pub use self::series_view::SeriesView;
pub use self::view::{Heard, Message, RoomView, Voice};
