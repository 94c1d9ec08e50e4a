//! Pictures from a server, with the proxies and the authorities that the environment names.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;

use crate::support::sense::sheet;
use crate::support::{assert_has, parlor};

fn serve(answer: impl Fn(TcpStream) + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || listener.incoming().flatten().for_each(answer));
    address
}

/// Sends the sheet if the request begins with `allowed`, and refuses any other.
fn answer(mut stream: impl Read + Write, allowed: &str) {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head: String = lines.take_while(|line| !line.is_empty()).collect();
    let (status, body) = if head.starts_with(allowed) { (200, sheet()) } else { (403, "".into()) };
    // A client that refuses the certificate has hung up.
    let _ = write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n{body}", body.len());
}

#[test]
fn each_scheme_goes_through_its_own_proxy_and_http_needs_no_tunnel() {
    let plain = serve(|stream| answer(stream, "GET http://pictures.invalid/set "));
    let secure = serve(|stream| answer(stream, "nothing"));
    let print = |scheme: &str| {
        parlor(&format!("--print-images --images {scheme}://pictures.invalid/set"))
            .variable("http_proxy", &format!("http://{plain}"))
            .variable("https_proxy", &format!("http://{secure}"))
            .run()
    };
    assert_has(&print("http").output(), "##########");
    print("https").assert_failed(&format!("through the proxy {secure} failed"));
}

/// Other systems keep their authorities where a test must not change them.
#[cfg(target_os = "linux")]
#[test]
fn a_server_is_believed_only_for_its_own_name_and_if_the_system_trusts_its_authority() {
    use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
    use rustls::{ServerConfig, ServerConnection, StreamOwned};

    let home = crate::support::Home::new();
    let [school, _] = ["school.pem", "other.pem"].map(|file| {
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, file);
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap());
        authority.inspect(|it| home.write(file, it.pem())).unwrap()
    });
    let server_for = |name: &str| {
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new([name.into()]).unwrap().signed_by(&key, &school);
        #[allow(deprecated, reason = "ring is what parlor is built with")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = config.with_single_cert(vec![certificate.unwrap().into()], key.into());
        let config = std::sync::Arc::new(config.unwrap());
        serve(move |stream| {
            let connection = ServerConnection::new(config.clone()).unwrap();
            answer(StreamOwned::new(connection, stream), "GET /set ");
        })
    };
    let (right, misnamed) = (server_for("127.0.0.1"), server_for("pictures.invalid"));
    let print = |server| parlor(&format!("--print-images --images https://{server}/set")).at(&home);
    let trusting = |file, server| print(server).variable("SSL_CERT_FILE", file).run();

    assert_has(&trusting("school.pem", right).output(), "##########");
    trusting("other.pem", right).assert_failed("not from an authority that this system trusts");
    trusting("school.pem", misnamed).assert_failed("certificate not valid for name");
    trusting("missing.pem", right).assert_failed("check SSL_CERT_FILE");
    // Whether or not this system has authorities of its own, the school's is not among them.
    print(right).run().assert_failed("authorit");
}
