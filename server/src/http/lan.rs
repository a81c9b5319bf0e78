//! Finds the address at which phones on the same network can reach this machine, for `--lan`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

/// Name prefixes of container, virtual machine and VPN interfaces, which guests' phones cannot
/// reach.
const VIRTUAL: [&str; 12] = [
    "docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg", "tail", "zt",
];

/// Turns a loopback address into all IPv4 addresses, on the same port. Any other stays as it is.
pub fn widen(listen: SocketAddr) -> SocketAddr {
    if listen.ip().is_loopback() { (Ipv4Addr::UNSPECIFIED, listen.port()).into() } else { listen }
}

/// The URLs at which others may reach `listening`, the likeliest first.
pub fn urls(listening: SocketAddr) -> Vec<String> {
    let addresses = if listening.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        ranked(interfaces.iter().map(|interface| (interface.name.as_str(), interface.ip())))
    } else {
        vec![listening.ip()]
    };
    let url = |address| format!("http://{}", SocketAddr::new(address, listening.port()));
    addresses.into_iter().map(url).collect()
}

fn ranked<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Vec<IpAddr> {
    let mut usable: Vec<_> = interfaces
        .filter_map(|(name, address)| match address {
            IpAddr::V4(address) if !address.is_loopback() => Some((name, address)),
            _ => None,
        })
        .collect();
    usable.sort_by_key(|(name, address)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
        (is_virtual, address.is_link_local(), !address.is_private(), address.octets()[0] != 192)
    });
    usable.into_iter().map(|(_, address)| address.into()).collect()
}

/// On a terminal the code sets its own colours, so that it scans on a light or a dark background.
pub fn qr_code(url: &str, coloured: bool) -> String {
    let Ok(code) = QrCode::with_error_correction_level(url, EcLevel::L) else {
        return String::new();
    };
    // The colours are swapped because most terminals print light text on a dark background.
    let drawn = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let (on, off) = if coloured { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    drawn.lines().map(|line| format!("  {on}{line}{off}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_before_containers_and_vpns() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("eth1", "169.254.3.3"),
            ("eth0", "10.1.1.5"),
            ("wlan0", "fe80::1"),
            ("wlan0", "192.168.1.20"),
        ];
        let found = ranked(interfaces.into_iter().map(|(name, ip)| (name, ip.parse().unwrap())));
        let found: Vec<_> = found.iter().map(ToString::to_string).collect();
        assert_eq!(found, ["192.168.1.20", "10.1.1.5", "169.254.3.3", "172.17.0.1"]);
    }

    #[test]
    fn a_chosen_address_is_kept() {
        let chosen = "192.168.1.20:80".parse().unwrap();
        assert_eq!(urls(widen(chosen)), ["http://192.168.1.20:80"]);
        assert_eq!(widen("127.0.0.1:3000".parse().unwrap()).to_string(), "0.0.0.0:3000");
    }
}
