//! All that differs between operating systems.

#[cfg_attr(unix, path = "children_unix.rs")]
#[cfg_attr(windows, path = "children_windows.rs")]
pub mod children;
mod common;
#[cfg(any(windows, test))]
#[cfg_attr(unix, allow(dead_code, reason = "here it is only tested"))]
mod console_events;
mod files;
mod routes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::time::Duration;

pub use common::Signal;
pub use files::{open_to_sync, reserve_room, try_lock};
pub use routes::{default_routes, is_hardware};
use socket2::{SockRef, TcpKeepalive};
pub use system::*;

/// Notices a dead link within about 15 seconds, with no heartbeat on the wire.
///
/// The system gives up after eight seconds, but starts counting again when something is first sent
/// on the dead link. Where it refuses an option the link still works, and a break is noticed later.
pub fn keep_alive(stream: &mio::net::TcpStream) {
    let socket = SockRef::from(stream);
    let probes =
        TcpKeepalive::new().with_time(Duration::from_secs(4)).with_interval(Duration::from_secs(1));
    let _ = socket.set_tcp_keepalive(&probes.with_retries(4));
    // Probes are not sent while data waits for its acknowledgement.
    #[cfg(target_os = "linux")]
    let _ = socket.set_tcp_user_timeout(Some(Duration::from_secs(8)));
}

/// Stretches [`keep_alive`] to 15 minutes, for a link that cannot be dialled again.
pub fn wait_out_breaks(stream: &std::net::TcpStream) {
    let (socket, minute) = (SockRef::from(stream), Duration::from_secs(60));
    let probes = TcpKeepalive::new().with_time(minute).with_interval(minute);
    let _ = socket.set_tcp_keepalive(&probes.with_retries(14));
    #[cfg(target_os = "linux")]
    let _ = socket.set_tcp_user_timeout(None);
}

/// Where the system can, acknowledges what has arrived without its usual delay.
pub fn acknowledge_now(_stream: &mio::net::TcpStream) {
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(_stream).set_tcp_quickack(true);
}
