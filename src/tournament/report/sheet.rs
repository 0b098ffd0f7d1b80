//! CSV that a spreadsheet reads as it was meant.

use serde_json::Value;

/// The text of a CSV file with these lines, the first of which is its heading.
pub fn sheet(lines: impl IntoIterator<Item = Vec<Value>>) -> csv::Result<String> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    for line in lines {
        writer.write_record(line.into_iter().map(cell))?;
    }
    writer.flush()?;
    drop(writer);
    let text = String::from_utf8_lossy(&bytes);
    // Without this mark Excel takes UTF-8 for its local code page.
    Ok(if text.is_ascii() {
        text.into()
    } else {
        format!("\u{feff}{text}")
    })
}

/// Text that a spreadsheet would run as a formula gets an apostrophe before it. So does text after a
/// semicolon, which some spreadsheets take for the start of a cell.
fn cell(value: Value) -> String {
    let as_text = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.split(';').map(as_text).collect::<Vec<_>>().join(";"),
        number => number.to_string(),
    }
}
