use redis::{ClientTlsConfig, TlsCertificates};

/// How to reach a Redis. It has no `Debug`, as the URL may hold a password.
#[derive(Clone, Default)]
pub struct Endpoint {
    pub url: String,
    /// The PEM certificates to trust in place of the system's.
    pub authority: Option<Vec<u8>>,
    /// A PEM certificate and its key, for a Redis that asks for them.
    pub identity: Option<(Vec<u8>, Vec<u8>)>,
}

impl From<&str> for Endpoint {
    fn from(url: &str) -> Self {
        Self { url: url.into(), ..Self::default() }
    }
}

impl Endpoint {
    pub(super) fn certificates(&self) -> Option<TlsCertificates> {
        let Self { authority: root_cert, identity, .. } = self.clone();
        let client_tls =
            identity.map(|(client_cert, client_key)| ClientTlsConfig { client_cert, client_key });
        (root_cert.is_some() || client_tls.is_some())
            .then_some(TlsCertificates { client_tls, root_cert })
    }
}
