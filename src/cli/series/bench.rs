//! `bench series`.

use std::time::Instant;

use serde_json::json;

use crate::{
    cli::{Context, Done},
    series::{Method, Stop, ln_with},
    text::duration,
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
        let (name, time) = (method.name(), started.elapsed());
        context.out.answer(
            json!({ "bench": name, "x": x, "threshold": threshold, "seconds": time.as_secs_f64() }),
            || {
                format!(
                    "{name} at {x} to {threshold}: {n} terms in {}",
                    duration(time)
                )
            },
        )?;
    }
    Ok(())
}
