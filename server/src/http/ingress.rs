//! How requests reach the hall: its public URL and its trusted reverse proxies. From these it works
//! out a request's client address, host and scheme.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::http::{HeaderMap, Uri, header, request::Parts};
use ipnet::IpNet;
use parlour_service::auth::header_token;

/// More than any real chain of proxies.
const MAX_HOPS: usize = 16;

#[derive(clap::Args, Clone, Default)]
pub struct Ingress {
    /// The address that players use, such as https://games.example.org
    #[arg(long, env = "PARLOUR_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<Arc<str>>,
    /// Believe X-Forwarded-For, -Proto, -Host and -Port from these addresses or networks
    #[arg(
        long = "trusted-proxy",
        env = "PARLOUR_TRUSTED_PROXY",
        value_name = "CIDR",
        value_delimiter = ',',
        value_parser = network
    )]
    trusted_proxies: Vec<IpNet>,
}

impl Ingress {
    /// The client's address, which is the nearest hop that is not a trusted proxy. Earlier hops are
    /// ignored, because that client could have forged them.
    pub fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        // Many nginx set-ups send only X-Real-IP.
        let name =
            if headers.contains_key("x-forwarded-for") { "x-forwarded-for" } else { "x-real-ip" };
        let lines = headers.get_all(name).iter().rev();
        let hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b','));
        let mut client = peer;
        for hop in hops.take(MAX_HOPS) {
            match str::from_utf8(hop).ok().and_then(hop_address) {
                Some(hop) if self.trusts(client) => client = hop,
                _ => break,
            }
        }
        client
    }

    /// Whether the browser's end of the request is https.
    pub fn is_over_tls(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        // Prefer the page's own `Origin`, because a proxy behind a tunnel sees only plain http.
        let origin = text(headers, "origin").filter(|origin| self.is_own(origin, peer, headers));
        let scheme = origin.or(self.forwarded_scheme(peer, headers)).or(self.public_url.as_deref());
        scheme.is_some_and(|scheme| scheme.starts_with("https"))
    }

    /// The host and port that the browser asked for.
    pub fn requested_host(&self, peer: IpAddr, headers: &HeaderMap) -> Option<String> {
        let host = self.named_host(peer, headers)?;
        let has_port = !host.ends_with(']') && host.contains(':');
        // nginx's `$host` has no port, so that comes in a header of its own. The usual ports are
        // left out, because a proxy behind a tunnel names port 80 for an https page.
        let port = self.forwarded(peer, headers, "x-forwarded-port");
        let port = port.filter(|port| !has_port && !matches!(*port, "80" | "443"));
        let host = port.map_or_else(|| host.into(), |port| format!("{host}:{port}"));
        match self.forwarded_scheme(peer, headers) {
            Some(scheme) => Some(without_default_port(scheme, &host).into()),
            None => Some(host),
        }
    }

    /// The CSRF check: whether another site's page is making a browser open a socket or change
    /// something here. API clients pass, because they send no `Origin` or carry a token in a
    /// header, which such a page cannot set.
    pub fn is_cross_site(&self, peer: IpAddr, Parts { method, uri, headers, .. }: &Parts) -> bool {
        // Another site may link to the console, but may not have a browser read from it.
        let is_link = text(headers, "sec-fetch-mode") == Some("navigate");
        let reads_console =
            uri.path().starts_with("/api/admin") || (uri.path().starts_with("/admin") && !is_link);
        let acts = !method.is_safe() || headers.contains_key(header::UPGRADE) || reads_console;
        if !acts || header_token(headers).is_some() {
            return false;
        }
        let Some(origin) = headers.get(header::ORIGIN) else {
            return matches!(text(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
        };
        !origin.to_str().is_ok_and(|origin| self.is_own(origin, peer, headers))
    }

    fn is_own(&self, origin: &str, peer: IpAddr, headers: &HeaderMap) -> bool {
        let Some((scheme, host)) = origin.split_once("://") else { return false };
        // Trust this header first. A page cannot forge it, and it stays right even if a proxy
        // rewrote `Host`.
        if text(headers, "sec-fetch-site") == Some("same-origin") {
            return true;
        }
        let public = self.public_url.as_deref().and_then(|url| url.split_once("://"));
        if let Some((public_scheme, _)) = public.filter(|(_, public_host)| *public_host == host) {
            return scheme == public_scheme;
        }
        if scheme != "https" && self.forwarded_scheme(peer, headers) == Some("https") {
            return false;
        }
        // Accept the host with or without the forwarded port, because a proxy in a container may
        // report its internal port.
        let with_port = self.requested_host(peer, headers);
        let mut asked = self.named_host(peer, headers).into_iter().chain(with_port.as_deref());
        asked.any(|asked| without_default_port(scheme, asked).eq_ignore_ascii_case(host))
    }

    fn named_host<'a>(&self, peer: IpAddr, headers: &'a HeaderMap) -> Option<&'a str> {
        self.forwarded(peer, headers, "x-forwarded-host").or(text(headers, "host"))
    }

    /// `http` or `https`. For a socket, Traefik sends `ws` or `wss`.
    fn forwarded_scheme(&self, peer: IpAddr, headers: &HeaderMap) -> Option<&'static str> {
        match self.forwarded(peer, headers, "x-forwarded-proto")?.to_ascii_lowercase().as_str() {
            "https" | "wss" => Some("https"),
            "http" | "ws" => Some("http"),
            _ => None,
        }
    }

    fn forwarded<'a>(&self, peer: IpAddr, headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
        // The first of a list is from the proxy that faced the browser.
        let list = text(headers, name).filter(|_| self.trusts(peer))?;
        list.split(',').next().map(str::trim).filter(|first| !first.is_empty())
    }

    fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&address))
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Some proxies add the client's port, or put an IPv6 address in brackets.
fn hop_address(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    let address = hop
        .trim_matches(['[', ']'])
        .parse()
        .or_else(|_| hop.parse().map(|with: SocketAddr| with.ip()));
    address.ok().map(|address: IpAddr| address.to_canonical())
}

fn without_default_port<'a>(scheme: &str, host: &'a str) -> &'a str {
    host.strip_suffix(if scheme == "https" { ":443" } else { ":80" }).unwrap_or(host)
}

/// Normalises the URL to the form of a browser's `Origin`, so that the two can be compared.
fn public_url(text: &str) -> Result<Arc<str>, &'static str> {
    const SHAPE: &str = "write it like https://games.example.org";
    let url: Uri = text.to_ascii_lowercase().parse().map_err(|_| SHAPE)?;
    let (Some(scheme @ ("http" | "https")), Some(host)) = (url.scheme_str(), url.authority())
    else {
        return Err(SHAPE);
    };
    if url.path() != "/" || text.contains(['?', '#', '@']) {
        return Err("the hall needs a host to itself: leave out any path, query or user");
    }
    Ok(format!("{scheme}://{}", without_default_port(scheme, host.as_str())).into())
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse().map(|one: IpAddr| one.into()));
    network.map_err(|_| "write it like 127.0.0.1 or 10.0.0.0/8")
}

#[cfg(test)]
mod tests {
    use axum::http::Request;

    use super::*;

    const PROXY: &str = "10.0.0.1";
    const STRANGER: &str = "192.0.2.9";

    fn ingress() -> Ingress {
        let public_url = public_url("https://games.example").ok();
        Ingress { public_url, trusted_proxies: vec![network("10.0.0.0/8").unwrap()] }
    }

    fn request(method: &str, headers: &str) -> Parts {
        let lines = headers.split('|').filter_map(|line| line.split_once(": "));
        let request = Request::builder().method(method);
        let request =
            lines.fold(request, |request, (name, value)| request.header(name, value.as_bytes()));
        request.body(()).unwrap().into_parts().0
    }

    #[test]
    fn only_trusted_proxies_name_the_client() {
        for (peer, forwarded, client) in [
            (STRANGER, "198.51.100.1", STRANGER),
            (PROXY, "198.51.100.1", "198.51.100.1"),
            (PROXY, "203.0.113.5, 198.51.100.1, 10.2.2.2", "198.51.100.1"),
            (PROXY, "203.0.113.5|x-forwarded-for: 198.51.100.1:4711", "198.51.100.1"),
            (PROXY, "é, [2001:db8::1]:4711", "2001:db8::1"),
            (PROXY, "[2001:db8::1]", "2001:db8::1"),
            (PROXY, "::ffff:198.51.100.1", "198.51.100.1"),
            (PROXY, "198.51.100.1, unknown", PROXY),
        ] {
            let request = request("GET", &format!("x-forwarded-for: {forwarded}"));
            let found = ingress().client_address(peer.parse().unwrap(), &request.headers);
            assert_eq!(found.to_string(), client, "{forwarded}");
        }
    }

    #[test]
    fn only_the_halls_own_pages_may_act() {
        for (peer, headers, cross_site) in [
            (STRANGER, "host: hall:3000", false),
            (STRANGER, "host: hall:3000|origin: http://hall:3000", false),
            (STRANGER, "host: Hall:443|origin: https://hall", false),
            (STRANGER, "host: hall:3000|origin: https://games.example", false),
            (STRANGER, "host: hall|origin: http://other|authorization: Bearer x", false),
            (PROXY, "host: node|x-forwarded-host: hall|origin: http://hall", false),
            (PROXY, "host: hall|x-forwarded-proto: wss|origin: https://hall", false),
            (PROXY, "host: hall|x-forwarded-proto: http|origin: https://hall", false),
            (PROXY, "host: hall|x-forwarded-port: 81|origin: http://hall:81", false),
            (PROXY, "host: hall|x-forwarded-port: 8443|origin: https://hall", false),
            (STRANGER, "host: node|sec-fetch-site: same-origin|origin: https://hall", false),
            (PROXY, "host: hall|x-forwarded-proto: wss|origin: http://hall", true),
            (PROXY, "host: hall|x-forwarded-port: 81|origin: http://hall:82", true),
            (STRANGER, "host: hall|x-forwarded-port: 81|origin: http://hall:81", true),
            (STRANGER, "host: node|x-forwarded-host: hall|origin: http://hall", true),
            (PROXY, "host: hall|x-forwarded-proto: https|origin: http://hall", true),
            (STRANGER, "host: games.example|origin: http://games.example", true),
            (STRANGER, "host: hall:3000|origin: http://hall:3001", true),
            (STRANGER, "host: hall|origin: http://hall.other", true),
            (STRANGER, "host: hall|origin: null", true),
            (STRANGER, "host: hall|origin: http://other|authorization: Basic x", true),
            (STRANGER, "host: hall|sec-fetch-site: cross-site", true),
        ] {
            let judge = |request| ingress().is_cross_site(peer.parse().unwrap(), &request);
            assert_eq!(judge(request("POST", headers)), cross_site, "{headers}");
            assert_eq!(judge(request("GET", &format!("{headers}|upgrade: websocket"))), cross_site);
            assert!(!judge(request("GET", headers)), "{headers}");
        }
    }

    #[test]
    fn a_public_url_is_an_origin() {
        assert_eq!(&*public_url("HTTPS://Games.Example:443/").unwrap(), "https://games.example");
        assert_eq!(&*public_url("http://[::1]:3000").unwrap(), "http://[::1]:3000");
        for bad in ["", "games.example", "ftp://x", "https://x/hall", "https://a@x", "http://x?y"] {
            assert!(public_url(bad).is_err(), "{bad}");
        }
    }
}
