//! The JSON Web Tokens that the hall itself issues.

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation, errors::ErrorKind};
use parlour_rules::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use super::Session;
use crate::{Error, Result, error::Code, signing_key::SigningKey};

const LIFETIME_S: u64 = 365 * 24 * 3600;
/// Short, because an outside issuer cannot end a session here. Its players must go back to it for a
/// new token, which it can refuse.
const EXTERNAL_LIFETIME_S: u64 = 12 * 3600;

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: PlayerId,
    iat: u64,
    exp: u64,
    #[serde(default)]
    sid: Session,
    /// Whether it was given in exchange for an outside issuer's token.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    outsider: bool,
}

/// Issues and checks tokens with the hall's signing key.
pub(super) struct Tokens {
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

impl Tokens {
    pub fn new(key: &SigningKey) -> Result<Self> {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = 0;
        Ok(Self {
            encoding: EncodingKey::from_secret(key.as_bytes()).map_err(unusable_key)?,
            decoding: DecodingKey::from_secret(key.as_bytes()).map_err(unusable_key)?,
            validation,
        })
    }

    pub fn issue(
        &self,
        player: &PlayerId,
        sid: Session,
        outsider: bool,
        now_ms: Millis,
    ) -> Result<String> {
        let iat = now_ms / 1000;
        let exp = iat + if outsider { EXTERNAL_LIFETIME_S } else { LIFETIME_S };
        let claims = Claims { sub: player.clone(), iat, exp, sid, outsider };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.encoding)
            .map_err(unusable_key)
    }

    /// Whether a token is of the kind that halls issue. The algorithm tells, because an outside
    /// issuer signs with a key pair and a hall with a shared secret.
    pub fn may_have_issued(token: &str) -> bool {
        jsonwebtoken::decode_header(token).is_ok_and(|header| header.alg == Algorithm::HS256)
    }

    /// `outsider` says whether the hall trusts an outside issuer. A token that was issued in the
    /// other mode is rejected, so guests are shut out once an issuer is set.
    pub fn check(&self, token: &str, outsider: bool) -> Result<(PlayerId, Session)> {
        let claims = jsonwebtoken::decode::<Claims>(token, &self.decoding, &self.validation);
        match claims.map_err(rejection)?.claims {
            claims if claims.outsider == outsider => Ok((claims.sub, claims.sid)),
            _ => Err(rejection(ErrorKind::InvalidToken.into())),
        }
    }
}

fn unusable_key(error: jsonwebtoken::errors::Error) -> Error {
    Error::Internal(format!("the signing key is unusable: {error}"))
}

pub(super) fn rejection(error: jsonwebtoken::errors::Error) -> Error {
    let message = match error.kind() {
        ErrorKind::ExpiredSignature => {
            let message = "That token has expired. Sign in again.";
            return Error::Unauthorized { code: "expired_token", message };
        }
        ErrorKind::InvalidIssuer => "That token names another issuer.",
        ErrorKind::InvalidAudience => "That token is meant for another audience.",
        ErrorKind::InvalidAlgorithm => {
            "That token is signed with an algorithm that is not allowed."
        }
        ErrorKind::ImmatureSignature => "That token is not valid yet.",
        ErrorKind::MissingRequiredClaim(_) => "That token lacks one of iss, aud, sub and exp.",
        ErrorKind::InvalidSubject => "A token's subject is 1 to 128 visible ASCII characters.",
        _ => "That token was not issued for this hall.",
    };
    Error::Unauthorized { code: Code::InvalidToken.as_str(), message }
}
