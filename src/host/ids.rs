//! The ids that every part of the host uses.

use crate::base::id;

id!(
    /// The host's end of a link, whether that is in memory or over TCP.
    ConnId
);

id!(
    /// A place at the host, which outlives a broken connection.
    SeatId
);
