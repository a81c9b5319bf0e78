use parlour_rules::fair::Seed;
use rand::{TryRng, rngs::SysRng};

/// A secret straight from the operating system's generator.
pub(crate) fn seed() -> Seed {
    let mut bytes = [0; 32];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system supplies random bytes");
    Seed(bytes)
}

/// A short random id, for things that must be unique across nodes.
pub(crate) fn token() -> String {
    hex::encode(rand::random::<[u8; 10]>())
}

/// A secret for a link, as 32 hex digits.
pub(crate) fn secret() -> String {
    hex::encode(&seed().0[..16])
}
