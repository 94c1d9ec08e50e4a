use std::io::{self, BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::*;
use crate::base::limits;
use crate::os::pictures::{Reporter, download};

/// Starts a server that answers this many requests, given each one's path, and returns its URL.
fn serve(
    requests: usize,
    answer: impl Fn(&str, &mut TcpStream) -> io::Result<()> + Send + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten().take(requests) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: String = lines.take_while(|line| !line.is_empty()).collect();
            // A client that refuses the answer hangs up on it.
            let _ = answer(head.split(' ').nth(1).unwrap_or_default(), &mut stream);
        }
    });
    url
}

fn reply(stream: &mut TcpStream, status: &str, body: &[u8]) -> io::Result<()> {
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len())?;
    stream.write_all(body)
}

fn load_reply(status: &'static str, body: &'static str) -> Result<PictureSet, String> {
    load(&serve(1, move |_, stream| reply(stream, status, body.as_bytes())))
}

#[test]
fn a_zip_is_fetched_through_a_redirect() {
    let url = serve(2, |path, stream| match path {
        "/my%20set" => reply(stream, "302 Found\r\nLocation: moved", b""),
        "/moved" => reply(stream, "200 OK", &zip(&[("a.png", png(1)), ("b.png", png(2))])),
        _ => reply(stream, "404 Not Found", b""),
    });
    assert_eq!(load(&format!("{url}/my set#top")), Ok(set_of(&["a", "b"])));
}

#[test]
fn a_redirect_may_have_a_space_or_an_accent() {
    let url = serve(2, |path, stream| match path {
        "/" => reply(stream, "302 Found\r\nLocation: /my café", b""),
        "/my%20caf%C3%A9" => reply(stream, "200 OK", &sheet_of(&["a", "b"])),
        _ => reply(stream, "404 Not Found", b""),
    });
    assert_eq!(load(&url), Ok(set_of(&["a", "b"])));
}

#[test]
fn a_reply_in_gzip_is_unpacked() {
    let sheet = sheet_of(&["a", "b"]);
    let length = sheet.len() as u16;
    // The header, one block that is stored as it is, and the checksum and length.
    let gzip = [
        &[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255, 1][..],
        &length.to_le_bytes(),
        &(!length).to_le_bytes(),
        &sheet,
        &crc32fast::hash(&sheet).to_le_bytes(),
        &u32::from(length).to_le_bytes(),
    ]
    .concat();
    let url = serve(1, move |_, stream| reply(stream, "200 OK\r\nContent-Encoding: gzip", &gzip));
    assert_eq!(load(&url), Ok(set_of(&["a", "b"])));
}

#[test]
fn a_sheet_is_fetched_whatever_the_server_calls_it() {
    let sheet = sheet_of(&["a", "b"]);
    let url = serve(1, move |_, stream| reply(stream, "200 OK\r\nContent-Type: text/html", &sheet));
    assert_eq!(load(&url), Ok(set_of(&["a", "b"])));
}

#[test]
fn an_image_is_named_by_the_end_of_its_address() {
    let url = serve(1, |_, stream| reply(stream, "200 OK", &png(1)));
    let wanted = Import { one_is_enough: true, ..Import::of(&format!("{url}/my%20cat.png?v=2")) };
    assert_eq!(import(&wanted).unwrap().pictures, set_of(&["my cat"]));
}

#[test]
fn a_download_reports_its_progress_and_can_be_cancelled() {
    let url = serve(1, |_, stream| reply(stream, "200 OK", &vec![0; 300 << 10]));
    let mut heard = Vec::new();
    let result = crate::os::pictures::load(&Import::of(&url), &mut |doing| {
        heard.push(doing.to_owned());
        if heard.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(heard, ["connecting to 127.0.0.1", "downloading 0 of 300 KiB"]);
    assert_fails(result.map_err(|error| error.to_string()), "cancelled");
}

#[test]
fn a_wrong_address_is_explained() {
    assert_fails(load_reply("404 Nope", "<html>"), "the server answered 404 Not Found;");
    assert_fails(load_reply("200 OK", "<!doctype html><title>Sign in"), "is a web page");
    assert_fails(load("http://"), "is not a valid URI");
    let circle = serve(11, |_, stream| reply(stream, "302 Found\r\nLocation: /", b""));
    assert_fails(load(&circle), "redirects without end");
}

#[test]
fn a_download_that_breaks_off_is_not_loaded_in_part() {
    let url = serve(1, |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")?;
        stream.write_all(&sheet_of(&["a", "b"]))
    });
    assert_fails(load(&url), "the download failed");
}

#[test]
fn a_download_is_held_to_the_limit_whether_or_not_it_states_its_length() {
    let stated = serve(1, |_, stream| {
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", limits::DOWNLOAD_BYTES + 1)
    });
    assert_fails(load(&stated), "over the limit of 256 MiB");
    let endless = serve(1, |_, stream| {
        stream.write_all(b"HTTP/1.0 200 OK\r\n\r\n")?;
        io::copy(&mut io::repeat(0), stream).map(drop)
    });
    assert_fails(load(&endless), "over the limit of 256 MiB");
}

#[test]
fn a_server_that_falls_silent_times_out() {
    for start in ["", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nPK"] {
        let url = serve(1, move |_, stream| {
            stream.write_all(start.as_bytes())?;
            stream.read(&mut [0]).map(drop)
        });
        let mut carry_on = |_: &str| ControlFlow::Continue(());
        let result = download::fetch(
            &url,
            Duration::from_millis(50),
            &|_| None,
            &mut Reporter(&mut carry_on),
        );
        assert!(result.unwrap_err().to_string().starts_with("the download timed out"));
    }
}
