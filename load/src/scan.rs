//! Picks fields out of a message without parsing it. The generator shares its cores with the server
//! that it measures, so it must stay much cheaper than that server.

/// What follows the first `marker`.
pub(crate) fn after<'a>(message: &'a [u8], marker: &[u8]) -> Option<&'a [u8]> {
    memchr::memmem::find(message, marker).map(|at| &message[at + marker.len()..])
}

/// The whole number that follows the first `marker`.
pub fn number_after(message: &[u8], marker: &str) -> Option<u64> {
    let rest = after(message, marker.as_bytes())?;
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&rest[..digits]).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn null_and_missing_fields_have_no_number() {
        let message = br#"{"seq":12,"latest":null}"#;
        assert_eq!(number_after(message, r#""seq":"#), Some(12));
        assert_eq!(number_after(message, r#""latest":"#), None);
        assert_eq!(number_after(message, r#""calls":"#), None);
    }
}
