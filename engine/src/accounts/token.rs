use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation, errors::ErrorKind};
use parlour_rules::{Millis, PlayerId, RoomId, fair::Digest};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result, random,
    store::{Store, keys},
};

const LIFETIME_S: u64 = 365 * 24 * 3600;

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: PlayerId,
    iat: u64,
    exp: u64,
}

/// The hall's signing key. The first node to start makes it, and Redis shares it with the rest.
pub(crate) struct Tokens {
    secret: String,
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

impl Tokens {
    pub async fn load(store: &Store) -> Result<Self> {
        let fresh = String::from(random::seed());
        let mut claim = redis::cmd("SET");
        claim.arg(keys::hall("signing_key")).arg(&fresh).arg("NX").arg("GET");
        let secret = store.query::<Option<String>>(&claim).await?.unwrap_or(fresh);
        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = 0;
        Ok(Self {
            encoding: EncodingKey::from_secret(secret.as_bytes()).map_err(unusable_key)?,
            decoding: DecodingKey::from_secret(secret.as_bytes()).map_err(unusable_key)?,
            secret,
            validation,
        })
    }

    pub fn issue(&self, player: &PlayerId, now_ms: Millis) -> Result<String> {
        let iat = now_ms / 1000;
        let claims = Claims { sub: player.clone(), iat, exp: iat + LIFETIME_S };
        jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.encoding)
            .map_err(unusable_key)
    }

    pub fn check(&self, token: &str) -> Result<PlayerId> {
        match jsonwebtoken::decode::<Claims>(token, &self.decoding, &self.validation) {
            Ok(data) => Ok(data.claims.sub),
            Err(error) if *error.kind() == ErrorKind::ExpiredSignature => {
                Err(Error::Unauthorized {
                    code: "expired_token",
                    message: "That token has expired. Sign in again.",
                })
            }
            Err(_) => Err(Error::Unauthorized {
                code: "invalid_token",
                message: "That token was not issued by this hall.",
            }),
        }
    }

    /// The same id for the same request on every node, and one that nobody else can work out.
    pub fn room_id_for(&self, request: &str) -> RoomId {
        let digest = Digest::of("room", &[self.secret.as_bytes(), request.as_bytes()]);
        RoomId::from_bytes(std::array::from_fn(|index| digest.0[index]))
    }
}

fn unusable_key(error: jsonwebtoken::errors::Error) -> Error {
    Error::Internal(format!("the signing key is unusable: {error}"))
}
