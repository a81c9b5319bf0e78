//! How a hall tells itself from other halls: by its signing key, which all its nodes share.

use parlour_rules::fair::Digest;

use super::Tokens;
use crate::{Error, Hall};

impl Hall {
    /// Eight hex digits that are the same on every node, and give nothing of the key away.
    pub fn fingerprint(&self) -> String {
        String::from(Digest::of("hall", &[self.tokens.secret.as_bytes()]))[..8].into()
    }

    /// Whether `token` is of the kind that halls issue, but this hall did not sign it.
    pub fn is_another_halls_token(&self, token: &str) -> bool {
        let checked = self.tokens.check(token, self.issuer().is_some());
        Tokens::may_have_issued(token)
            && matches!(checked, Err(Error::Unauthorized { code: "invalid_token", .. }))
    }
}
