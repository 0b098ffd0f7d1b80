//! `bench series`.

use std::time::Instant;

use serde_json::json;

use crate::{
    cli::{Context, Done},
    series::{Method, Stop, ln_with},
};

/// A long sum by each method: its x and its threshold.
const SUMS: [(Method, &str, &str); 4] = [
    (Method::Taylor, "0.999999", "1e-15"),
    (Method::Atanh, "1", "1e-300"),
    (Method::Pade, "1", "1e-300"),
    (Method::Cvz, "1", "1e-300"),
];

/// Times each method.
pub fn bench(context: &mut Context) -> Done {
    for (method, x, threshold) in SUMS {
        let started = Instant::now();
        let n = ln_with(&x.parse()?, &threshold.parse()?, method, Stop::Bound)?.n;
        let (name, seconds) = (method.name(), started.elapsed().as_secs_f64());
        context.out.answer(
            json!({ "bench": name, "x": x, "threshold": threshold, "seconds": seconds }),
            || {
                format!(
                    "{name} at {x} to {threshold}: {n} terms in {:.1} ms",
                    seconds * 1e3
                )
            },
        )?;
    }
    Ok(())
}
