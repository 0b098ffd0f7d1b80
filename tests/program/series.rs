//! The series commands.

use serde_json::json;

use crate::support::run;

#[test]
fn ln_gives_the_fixed_fields() {
    let answer = run("series ln 0,8 --threshold 1e-9 --json").json();
    assert_eq!((&answer["n"], &answer["n_true"]), (&json!(73), &json!(71)));
    let field = |name: &str| answer[name].as_f64().unwrap();
    assert!((field("bound") / (0.8_f64.powi(74) / 74.0) - 1.0).abs() < 1e-13);
    assert!((field("result") - field("error") - 1.8_f64.ln()).abs() < 1e-15);
    assert_eq!(
        run("series ln 0.8 --threshold 1e-9 --stop error --json").json()["n"],
        71
    );
    assert_eq!(
        run("series ln -1/2 --threshold 0.25 --json").json()["result"],
        -0.625
    );
}

#[test]
fn eighteen_million_terms_are_added_without_drift() {
    let answer = run("series ln 0.999999 --threshold 1e-15 --json").json();
    assert_eq!(
        (&answer["n"], &answer["summed"]),
        (&json!(17_841_717), &json!(true))
    );
    assert!((answer["result"].as_f64().unwrap() - 0.693_146_680_559_820_3).abs() < 1e-15);
    assert!(answer["rounding"].as_f64().unwrap() < 5.6e-17);
}

#[test]
fn what_f64_cannot_hold_comes_as_text_too() {
    assert_eq!(
        run("series ln 1e-200 --threshold 1e-6 --json").json()["error_text"],
        "5e-401"
    );
    let answer = run("series ln 1 --threshold 1e-20 --json").json();
    assert_eq!(
        (&answer["n_text"], &answer["summed"]),
        (&json!("100000000000000000000"), &json!(false))
    );
}

#[test]
fn digits_need_no_threshold() {
    let answer = run("series ln 4 --digits 40 --json").json();
    assert_eq!(
        answer["digits"],
        "1.609437912434100374600759333226187639526"
    );
    assert_eq!(run("series ln 4").status, 2);
}

#[test]
fn the_table_has_a_row_for_each_term_and_then_the_answer() {
    let lines = run("series ln 0.5 --threshold 0.02 --table --json").lines();
    assert_eq!(lines.len(), 4);
    assert_eq!(
        (&lines[1]["term"], &lines[1]["sum"]),
        (&json!(-0.125), &json!(0.375))
    );
    assert_eq!(
        (&lines[2]["sum"], &lines[2]["error"]),
        (&lines[3]["result"], &lines[3]["error"])
    );
    assert!(
        run("series ln 1 --threshold 1e-8 --table")
            .refusal()
            .contains("100000000 terms")
    );
}

#[test]
fn bad_numbers_get_one_line_that_helps() {
    for (arguments, help) in [
        ("4 --threshold 1e-6", "atanh"),
        ("-1 --threshold 1e-6", "x > -1"),
        ("NaN --threshold 1e-6", "finite"),
        ("-inf --threshold 1e-6", "finite"),
        ("0.5 --threshold -1e-6", "greater than 0"),
        (
            "0.5 --threshold 1e-6 --method euler",
            "taylor, atanh, pade or cvz",
        ),
        ("0.5 --digits 10001", "1 to 10000"),
    ] {
        assert!(
            run(&format!("series ln {arguments}"))
                .refusal()
                .contains(help),
            "{arguments}"
        );
    }
}

#[test]
fn plot_writes_the_format_that_the_name_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |options: &str, name: &str| {
        let path = folder.path().join(name);
        let run = run(&format!("series plot {options} --out '{}'", path.display()));
        (run, std::fs::read(path).unwrap_or_default())
    };
    assert!(plot("--figure terms", "a.svg").1.starts_with(b"<svg"));
    assert!(
        plot("--figure terms --scale linear", "a.PNG")
            .1
            .starts_with(b"\x89PNG")
    );
    let table = String::from_utf8(plot("--figure x --x-range 0.01:0.09", "a.csv").1).unwrap();
    assert_eq!(
        (table.lines().count(), table.lines().nth(3)),
        (10, Some("0.03,1.215e-10"))
    );

    assert!(
        plot("--figure x", "a.jpg")
            .0
            .refusal()
            .contains(".svg, .png or .csv")
    );
    assert!(
        plot("--figure x", "missing/a.csv")
            .0
            .refusal()
            .contains("a.csv")
    );
    let (refused, left_behind) = plot("--figure x --x-range 0:2", "b.csv");
    assert!(refused.refusal().contains("diverges") && left_behind.is_empty());
    assert_eq!(
        run("series plot --figure terms --x 0.5 --n-range 1:1 --out -").stdout,
        "n,x = 0.5\n1,0.125\n"
    );
}

#[test]
fn a_sum_may_stop_after_some_terms_or_on_the_relative_error() {
    let fixed = run("series ln 0.4 --terms 10 --json").json();
    assert!((fixed["result"].as_f64().unwrap() - 0.336_469_445_16).abs() < 1e-11);
    assert_eq!((&fixed["n"], &fixed["n_true"]), (&json!(10), &json!(null)));
    let n =
        |rest: &str| run(&format!("series ln 0.9 --json --threshold {rest}")).json()["n"].clone();
    assert_eq!(n("1*10^-10 --stop error"), 164);
    assert_eq!(n("10^(-10) --stop relative"), 168);
    assert_eq!(run("series ln 0.4 --terms 10 --threshold 1e-3").status, 2);
}
