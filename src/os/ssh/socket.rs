//! A guest's socket, which is read only so fast.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::meter::Meter;
use crate::base::limits::GUEST_BYTES;
use crate::os::platform;

/// Left to itself the system would buffer a megabyte, and a slow link would show stale frames.
const SEND_BUFFER_BYTES: usize = 32 << 10;

pub struct Socket {
    stream: TcpStream,
    /// What the loop read before it knew the protocol.
    first_bytes: Vec<u8>,
    bytes_read: Meter,
}

impl Socket {
    pub fn new(stream: std::net::TcpStream, first_bytes: Vec<u8>) -> io::Result<Self> {
        let _ = SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
        platform::wait_out_breaks(&stream);
        let stream = TcpStream::from_std(stream)?;
        Ok(Self { stream, first_bytes, bytes_read: Meter::new(GUEST_BYTES) })
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if !self.first_bytes.is_empty() {
            let count = self.first_bytes.len().min(buffer.remaining());
            buffer.put_slice(self.first_bytes.drain(..count).as_slice());
            return Poll::Ready(Ok(()));
        }
        ready!(self.bytes_read.poll_ready(context));
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.bytes_read.count((buffer.filled().len() - before) as u32);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
