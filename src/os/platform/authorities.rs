//! The certificates of the authorities that the system trusts, each in DER.

use ureq::tls::{PemItem, parse_pem};

#[cfg(not(target_os = "macos"))]
pub fn of_system() -> Vec<Vec<u8>> {
    rustls_native_certs::load_native_certs().certs.iter().map(|it| it.to_vec()).collect()
}

/// Apple's library cannot be linked without Apple's SDK, so its program is asked instead.
#[cfg(target_os = "macos")]
pub fn of_system() -> Vec<Vec<u8>> {
    of_macos("/etc/ssl/cert.pem", |arguments| {
        super::output_of("/usr/bin/security".as_ref(), arguments)
    })
}

/// Those in the file `bundle`, and in the keychains that only Apple and administrators can change.
/// `security` runs the program of that name, which does not tell of a "Never Trust" setting.
#[cfg(any(target_os = "macos", test))]
fn of_macos(bundle: &str, security: impl Fn(&[&str]) -> String) -> Vec<Vec<u8>> {
    const KEYCHAINS: [&str; 2] = [
        "/System/Library/Keychains/SystemRootCertificates.keychain",
        // A school or an office puts its own authority here.
        "/Library/Keychains/System.keychain",
    ];
    let mut authorities = in_pem(&std::fs::read(bundle).unwrap_or_default());
    for keychain in KEYCHAINS {
        let pem = security(&["find-certificate", "-a", "-p", keychain]);
        authorities.extend(in_pem(pem.as_bytes()));
    }
    authorities
}

/// Those in a PEM file, as far as it can be read.
pub fn in_pem(file: &[u8]) -> Vec<Vec<u8>> {
    let mut authorities = Vec::new();
    for item in parse_pem(file).map_while(Result::ok) {
        if let PemItem::Certificate(certificate) = item {
            authorities.push(certificate.der().to_vec());
        }
    }
    authorities
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUNDLE: &str =
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/os/pictures/download/loopback.crt");

    fn pem(base_64: &str) -> String {
        format!("-----BEGIN CERTIFICATE-----\n{base_64}\n-----END CERTIFICATE-----\n")
    }

    #[test]
    fn a_mac_trusts_its_bundle_and_every_certificate_of_both_keychains() {
        let security = |arguments: &[&str]| match arguments {
            ["find-certificate", "-a", "-p", "/Library/Keychains/System.keychain"] => {
                pem("AgIC") + &pem("AwMD")
            }
            ["find-certificate", "-a", "-p", _] => pem("AQEB"),
            _ => panic!("security does not take {arguments:?}"),
        };
        let authorities = of_macos(BUNDLE, security);
        assert_eq!(authorities.len(), 4);
        assert_eq!(authorities[1..], [[1; 3], [2; 3], [3; 3]]);
    }

    #[test]
    fn a_source_that_is_missing_or_damaged_does_not_cost_the_others() {
        let security = |arguments: &[&str]| match arguments {
            [.., "/Library/Keychains/System.keychain"] => pem("AgIC"),
            _ => pem("not base 64!"),
        };
        assert_eq!(of_macos("no such file", security), [[2; 3]]);
    }
}
