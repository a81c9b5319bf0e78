//! Limits how deeply a client's JSON may nest. serde_json's own limit does not cover the fields
//! that it skips.

use crate::Problem;

const MAX_DEPTH: usize = 32;

pub fn check(json: &[u8]) -> Result<(), Problem> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            let message = format!("JSON is nested at most {MAX_DEPTH} deep.");
            return Err(Problem::new(400, "too_deep", message));
        }
    }
    Ok(())
}
