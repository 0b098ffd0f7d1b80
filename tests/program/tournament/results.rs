//! Standings and exports, from files that we did not write.

use serde_json::json;

use super::{Desk, row};

/// `a` wins 6, draws 2 and loses 2 against `b`, one of them by a crash.
fn ten_games(a: &str, b: &str) -> String {
    let results = ["first"; 6]
        .into_iter()
        .chain(["draw", "draw", "second", "second"]);
    let line = |(id, result): (u32, &str)| {
        let reason = if id == 10 { "crash" } else { "finished" };
        let game = json!({
            "id": id, "size": "6x7", "first": a, "second": b, "moves": "44", "result": result, "reason": reason,
            "output": "<script>\u{1b}[2J",
        });
        format!("{game}\n")
    };
    (1..).zip(results).map(line).collect()
}

#[test]
fn the_figures_are_those_of_the_textbook() {
    let desk = Desk::new();
    desk.write("t", ten_games("a", "b"));
    let a = row(&desk.ok("tournament standings t --json"), "a");
    assert_eq!(
        ["games", "wins", "draws", "losses", "forfeits"].map(|field| a[field].clone()),
        [10, 6, 2, 2, 1]
    );
    // With one draw added, 7.5 to 3.5 is a lead of 400 log10(7.5 / 3.5), half of it above the mean.
    assert_eq!(
        ["elo", "elo_low", "elo_high"].map(|field| a[field].clone()),
        [66.2, -31.8, 164.2]
    );
    let text = desk.ok("tournament standings t").stdout;
    assert!(
        text.contains("\n1  a       +66   -32 to +164    70%     10    6      2     2         1 ")
    );
    assert!(text.contains("\n1  a       -  7\n2  b       3  -\n") && text.contains("a: crash 1"));
}

#[test]
fn a_file_reads_the_same_after_any_editor() {
    let desk = Desk::new();
    let clean = ten_games("é", "b");
    desk.write("clean", &clean);
    let expected = desk.ok("tournament standings clean").stdout;
    let utf16 = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
        clean.replace('\n', "\r"),
        clean.trim().into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        desk.write("edited", bytes);
        assert_eq!(desk.ok("tournament standings edited").stdout, expected);
    }
    desk.write("latin1", clean.chars().map(|c| c as u8).collect::<Vec<_>>());
    let run = desk.ok("tournament standings latin1");
    assert_eq!(run.stdout, expected.replace('é', "\u{fffd}"));
    assert!(
        run.stderr
            .contains("latin1, line 1: a character could not be decoded")
    );
}

#[test]
fn a_bad_line_is_named_and_the_others_still_count() {
    let desk = Desk::new();
    desk.write(
        "t",
        ten_games("a", "b").replacen("\"draw\"", "\"tie\"", 1) + "{\"id\":11,\"si",
    );
    let run = desk.run("tournament standings t --json");
    assert_eq!((run.status, row(&run, "a")["games"].as_u64()), (1, Some(9)));
    assert!(
        run.stderr.contains("t, line 7: not a finished game")
            && run.stderr.contains("t, line 11: cut short")
    );
    desk.write("notes", "milk\neggs\n");
    assert!(
        desk.run("tournament standings notes")
            .refusal()
            .contains("not a tournament file")
    );
}

#[test]
fn names_and_output_stay_text_in_every_export() {
    let desk = Desk::new();
    desk.write("t", ten_games("=1+1;@x", "../<b>\u{1b}]0;"));
    let run = desk.ok("tournament standings t --csv grades.csv --pages site");
    assert!(!run.stdout.contains('\u{1b}'));
    assert!(
        desk.read("grades.csv")
            .contains("\n1,'=1+1;'@x,10,6,2,2,1,7.0,0.7,66.2,")
    );
    let page = desk.read("site/1-1-x.html");
    assert!(
        page.contains("Forfeits: 1")
            && page.contains("Lost games: 1")
            && page.contains("&lt;script&gt;?[2J")
    );
    assert!(
        desk.read("site/index.html")
            .contains("<a href=\"b-0.html\">../&lt;b&gt;?]0;</a>")
    );
}
