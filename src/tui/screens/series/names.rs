//! The methods as a lecturer would name and write them.

use crate::{series::Method, tui::Theme};

/// A method's name in at most 21 columns.
pub fn name(method: Method, theme: &Theme) -> &'static str {
    match method {
        Method::Taylor => "Taylor series",
        Method::Atanh => "atanh series",
        Method::Pade => theme.glyph("Padé approximants", "Pade approximants"),
        Method::Cvz => "Cohen–Villegas–Zagier",
    }
}

/// A method's name in at most 6 columns.
pub fn short_name(method: Method, theme: &Theme) -> &'static str {
    match method {
        Method::Taylor => "Taylor",
        Method::Atanh => "atanh",
        Method::Pade => theme.glyph("Padé", "Pade"),
        Method::Cvz => "CVZ",
    }
}

/// A method's whole name.
pub fn full_name(method: Method, theme: &Theme) -> &'static str {
    match method {
        Method::Atanh => "Inverse hyperbolic tangent series",
        Method::Cvz => "Cohen–Rodriguez Villegas–Zagier acceleration",
        Method::Taylor | Method::Pade => name(method, theme),
    }
}

/// What a method sums, in at most 43 columns.
pub fn formula(method: Method, theme: &Theme) -> &'static str {
    let (unicode, ascii) = match method {
        Method::Taylor => (
            "ln(1+x) = x − x²/2 + x³/3 − x⁴/4 + …",
            "ln(1+x) = x - x^2/2 + x^3/3 - x^4/4 + ...",
        ),
        Method::Atanh => (
            "2(z + z³/3 + z⁵/5 + …), z = x/(2+x)",
            "2(z + z^3/3 + z^5/5 + ...), z = x/(2+x)",
        ),
        Method::Pade => (
            "ln(1+x) ≈ P(x)/Q(x), both of degree n",
            "ln(1+x) ~ P(x)/Q(x), both of degree n",
        ),
        Method::Cvz => (
            "w₁x − w₂x²/2 + w₃x³/3 − …",
            "w1 x - w2 x^2/2 + w3 x^3/3 - ...",
        ),
    };
    // The Linux console has no raised or lowered digits past 2 and 3.
    if theme.has_only_halves() {
        ascii
    } else {
        theme.glyph(unicode, ascii)
    }
}
