//! From a saved file to text, whatever saved it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of `file` with `\n` line ends, or why it is not a text file.
pub(super) fn decode(file: &[u8]) -> Result<String, &'static str> {
    if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err("it is a workbook or an archive; save the sheet as CSV");
    }
    let (marked, mark_len) = Encoding::for_bom(file).unzip();
    let body = &file[mark_len.unwrap_or(0)..];
    let text = match marked.or_else(|| unmarked_utf16(body)) {
        Some(wide) if wide == UTF_16LE || wide == UTF_16BE => wide
            .decode_without_bom_handling_and_without_replacement(body)
            .ok_or("its UTF-16 text is damaged or cut short")?
            .into_owned(),
        // Line by line, because a file edited in two programs can hold both.
        _ => body.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r')).map(narrow).collect(),
    };
    if text.matches('\0').count() > text.len() / 10 {
        return Err("it is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV");
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn narrow(line: &[u8]) -> std::borrow::Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into)
}

/// In UTF-16, every other byte of Latin text is zero.
fn unmarked_utf16(file: &[u8]) -> Option<&'static Encoding> {
    let zeros = |first| file.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find(|pair| zeros(pair.0) > file.len() / 4)
        .map(|pair| pair.1)
}
