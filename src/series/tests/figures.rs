//! The figures' points, and the files that they become.

use super::number;
use crate::series::Method;
use crate::series::export::{Format, render};
use crate::series::figure::{Kind, Plan, Scale};

fn text_of(plan: &Plan, scale: Scale, format: Format) -> String {
    String::from_utf8(
        render(
            &plan.figure(&crate::stop::Stop::new()).unwrap(),
            scale,
            format,
        )
        .unwrap(),
    )
    .unwrap()
}

#[test]
fn the_two_figures_of_the_exercise() {
    let terms = text_of(&Plan::new(Kind::Terms), Scale::Log, Format::Csv);
    assert!(terms.starts_with("n,x = 0.2,x = 0.5,x = 0.8\n1,0.02,0.125,0.32\n"));
    assert_eq!(terms.lines().count(), 26);

    let points = &Plan::new(Kind::X)
        .figure(&crate::stop::Stop::new())
        .unwrap()
        .curves[0]
        .points;
    assert_eq!((points.len(), points[0].0, points[98].0), (99, 0.01, 0.99));
    for (x, bound) in points {
        assert!((bound.to_f64() / (x.powi(6) / 6.0) - 1.0).abs() < 1e-14);
    }
}

#[test]
fn bounds_below_the_range_of_f64_keep_their_place() {
    let plan = Plan {
        x_values: vec![number("0.1")],
        n_range: "999:999".parse().ok(),
        ..Plan::new(Kind::Terms)
    };
    assert!(
        (plan
            .figure(&crate::stop::Stop::new())
            .unwrap()
            .y_extent(Scale::Log)
            .0
            + 1003.0)
            .abs()
            < 1e-9
    );
    assert!(text_of(&plan, Scale::Log, Format::Csv).ends_with("999,1e-1003\n"));
    assert_eq!(
        crate::series::bound(&number("1e-1000"), 999_999_999)
            .unwrap()
            .to_string(),
        "1.000e-1000000000009"
    );
}

#[test]
fn every_figure_draws_with_its_words_on_either_scale() {
    for kind in Kind::ALL {
        let plan = Plan::new(kind);
        let figure = plan.figure(&crate::stop::Stop::new()).unwrap();
        for scale in [Scale::Linear, Scale::Log] {
            let svg = text_of(&plan, scale, Format::Svg);
            assert!(
                svg.contains(&figure.title) && svg.contains(figure.y_label) && !svg.contains("NaN")
            );
            assert!(figure.curves.iter().all(|curve| svg.contains(&curve.label)));
        }
    }
}

#[test]
fn a_png_has_ink_where_its_title_is() {
    let file = render(
        &Plan::new(Kind::Terms)
            .figure(&crate::stop::Stop::new())
            .unwrap(),
        Scale::Log,
        Format::Png,
    )
    .unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (1600, 1000));
    assert!(
        pixels[..90 * frame.line_size]
            .iter()
            .filter(|&&level| level < 100)
            .count()
            > 5000
    );
}

#[test]
fn the_plain_sum_stops_improving_and_the_exact_one_does_not() {
    let figure = Plan::new(Kind::Rounding)
        .figure(&crate::stop::Stop::new())
        .unwrap();
    let last = |curve: usize| figure.curves[curve].points.last().unwrap().1.to_f64();
    assert!(last(0) < 1e-20 && (1e-18..1e-14).contains(&last(1)));
}

#[test]
fn past_one_the_race_goes_on_without_the_series_that_diverge() {
    let race = Plan {
        x: number("4"),
        ..Plan::new(Kind::Race)
    }
    .race(&crate::stop::Stop::new())
    .unwrap();
    let running: Vec<_> = race
        .lanes
        .iter()
        .filter(|lane| lane.finish.is_ok())
        .collect();
    assert_eq!(
        running.iter().map(|lane| lane.method).collect::<Vec<_>>(),
        [Method::Atanh, Method::Pade]
    );
    for lane in running {
        let (digits, right) = race.digits(lane.rows.last().unwrap());
        assert!(digits[..right].starts_with("1.60943791") && right < 14);
    }
}

#[test]
fn every_figure_gives_up_when_it_is_cancelled() {
    let cancel = crate::stop::Stop::new();
    cancel.request();
    for kind in Kind::ALL {
        let error = Plan::new(kind).figure(&cancel).err();
        assert_eq!(error, Some(crate::series::Error::Cancelled), "{kind:?}");
    }
}
