//! A guest's socket, which is read only so fast.
//!
//! All guests share one thread. Whatever a peer floods it with, be it keys, requests or packets
//! that mean nothing, it can take only a small share of that thread's time.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until};

use crate::base::limits::GUEST_BYTES;

/// Left to itself the system would buffer a megabyte, and a slow link would show stale frames.
const SEND_BUFFER_BYTES: usize = 32 << 10;

pub struct Socket {
    stream: TcpStream,
    /// What the loop read before it knew the protocol.
    first_bytes: Vec<u8>,
    /// When all that has been read would have arrived at the steady rate.
    paid_until: Instant,
    pause: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: std::net::TcpStream, first_bytes: Vec<u8>) -> io::Result<Self> {
        let _ = SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
        let stream = TcpStream::from_std(stream)?;
        Ok(Self { stream, first_bytes, paid_until: Instant::now(), pause: None })
    }

    fn pay_for(&mut self, bytes: usize) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + GUEST_BYTES.interval * bytes as u32;
        let credit = GUEST_BYTES.interval * GUEST_BYTES.burst;
        let is_overdrawn = self.paid_until > now + credit;
        self.pause = is_overdrawn.then(|| Box::pin(sleep_until(self.paid_until - credit)));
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
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.pay_for(buffer.filled().len() - before);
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
