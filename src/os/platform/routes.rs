//! Reading the default routes out of each system's routing table. Nothing is sent to find them.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::common::folder_in;

/// For each default route, the name or the address of its interface, the preferred first.
pub fn default_routes() -> Vec<String> {
    if cfg!(target_os = "linux") {
        // A VPN that takes all traffic does so in another table or by narrower routes, so these
        // files still give the LAN's.
        let read = |path| fs::read_to_string(path).unwrap_or_default();
        [linux(&read("/proc/net/route")), linux_ipv6(&read("/proc/net/ipv6_route"))].concat()
    } else if cfg!(windows) {
        let system = folder_in("SystemRoot").unwrap_or_default();
        windows(&output_of(&system.join(r"System32\route.exe"), &["print", "-4"]))
    } else {
        bsd(&output_of(Path::new("/sbin/route"), &["-n", "get", "default"]))
    }
}

/// What one of the system's own programs prints, or nothing if it cannot be run.
fn output_of(program: &Path, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into()).unwrap_or_default()
}

/// Whether a device lies behind this interface. Only Linux says.
pub fn is_hardware(interface: &str) -> bool {
    cfg!(target_os = "linux") && Path::new("/sys/class/net").join(interface).join("device").exists()
}

/// `route` is given the words of each line, and gives a default route's metric and interface.
fn by_metric(table: &str, route: impl Fn(&[&str]) -> Option<(u32, String)>) -> Vec<String> {
    let lines = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let mut routes: Vec<_> = lines.filter_map(|words| route(&words)).collect();
    routes.sort_by_key(|&(metric, _)| metric);
    routes.into_iter().map(|(_, interface)| interface).collect()
}

fn linux(table: &str) -> Vec<String> {
    by_metric(table, |words| match *words {
        [name, "00000000", _, _, _, _, metric, "00000000", ..] => {
            Some((metric.parse().ok()?, name.into()))
        }
        _ => None,
    })
}

fn linux_ipv6(table: &str) -> Vec<String> {
    by_metric(table, |words| match *words {
        [_, "00", _, _, _, metric, _, _, _, name] => {
            Some((u32::from_str_radix(metric, 16).ok()?, name.into()))
        }
        _ => None,
    })
}

fn windows(table: &str) -> Vec<String> {
    by_metric(table, |words| match *words {
        ["0.0.0.0", "0.0.0.0", _, .., address, metric] => {
            Some((metric.parse().ok()?, address.into()))
        }
        _ => None,
    })
}

fn bsd(route: &str) -> Vec<String> {
    by_metric(route, |words| match *words {
        ["interface:", name] => Some((0, name.into())),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_gives_its_default_routes_in_order() {
        let table = "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\n\
            tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n\
            wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0\n\
            eth0\t00000000\t0102A8C0\t0003\t0\t0\t100\t00000000\t0\t0\t0\n";
        assert_eq!(linux(table), ["eth0", "wlan0"]);

        let any = "0".repeat(32);
        let line = |prefix, name| format!("{any} {prefix} {any} 00 {any} 00000400 1 0 3 {name}\n");
        assert_eq!(linux_ipv6(&(line("01", "wg0") + &line("00", "wlan0"))), ["wlan0"]);

        let table = "Network Destination  Netmask  Gateway  Interface  Metric\r\n\
            0.0.0.0  0.0.0.0  192.168.1.1  192.168.1.20  35\r\n\
            0.0.0.0  128.0.0.0  On-link  10.8.0.1  5\r\n\
            0.0.0.0  0.0.0.0  192.168.1.1  Default\r\n";
        assert_eq!(windows(table), ["192.168.1.20"]);

        assert_eq!(
            bsd("   route to: default\n    gateway: 192.168.1.1\n  interface: en0\n"),
            ["en0"]
        );
    }
}
