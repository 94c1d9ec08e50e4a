//! A guest's socket, which is read only so fast.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;

use super::meter::Meter;
use crate::base::limits::GUEST_BYTES;
use crate::os::platform;

/// Left to itself the system would buffer a megabyte, and a slow link would show stale frames.
const SEND_BUFFER_BYTES: usize = 32 << 10;

/// `first_bytes` is what the loop read before it knew the protocol.
pub fn open(
    stream: std::net::TcpStream,
    first_bytes: Vec<u8>,
) -> io::Result<impl AsyncRead + AsyncWrite> {
    let _ = SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
    platform::wait_out_breaks(&stream);
    let (reader, writer) = TcpStream::from_std(stream)?.into_split();
    let reader = MeteredReader { reader, bytes_read: Meter::new(GUEST_BYTES) };
    Ok(tokio::io::join(Cursor::new(first_bytes).chain(reader), writer))
}

struct MeteredReader {
    reader: OwnedReadHalf,
    bytes_read: Meter,
}

impl AsyncRead for MeteredReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        ready!(self.bytes_read.poll_ready(context));
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        self.bytes_read.count((buffer.filled().len() - before) as u32);
        Poll::Ready(Ok(()))
    }
}
