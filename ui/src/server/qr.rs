use qrcode::{EcLevel, QrCode, render::svg};

/// A QR code as an `<svg>` element. It is safe to insert as HTML, because it holds no text.
pub fn qr_svg(url: &str) -> String {
    let drawn = QrCode::with_error_correction_level(url, EcLevel::L)
        .map(|qr| qr.render::<svg::Color>().module_dimensions(1, 1).build())
        .unwrap_or_default();
    // An XML declaration has no place inside a page.
    drawn.find("<svg").map(|at| drawn[at..].to_owned()).unwrap_or_default()
}
