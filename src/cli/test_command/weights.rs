//! Reading `--weights`: a CSV file of row names and their points, as spreadsheets save it.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::Application;
use crate::cli::input::InputFile;
use crate::text::{Excerpt, normalize_to_ascii, split_lines};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_POINTS: f64 = 1e6;

/// Returns the points of each of `rows`. Text above the first weight is a title or a header.
pub fn read_weights(application: Application, file: &InputFile, rows: &[&str]) -> Result<Vec<f64>> {
    let mut text = Vec::new();
    file.open_text()?
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut text)
        .with_context(|| file.clone())?;
    ensure!(
        text.len() as u64 <= MAX_FILE_BYTES,
        "{file}: a file of weights exceeds the 1 MiB limit"
    );
    let mut weights = vec![None; rows.len()];
    for (line_number, line) in (1..).zip(split_lines(&normalize_to_ascii(&text))) {
        let cells = split_cells(line)?;
        if cells.first().is_none_or(|cell| cell.starts_with('#')) {
            continue;
        }
        let is_title = weights.iter().all(Option::is_none)
            && !has_number_cell(line)
            && find_row(&cells[0], rows).is_err();
        if !is_title {
            add_weight(&cells, rows, &mut weights)
                .with_context(|| format!("{file}:{line_number}"))?;
        } else if normalize_name(&cells.concat()) != "rowpoints" {
            application.print_diagnostic(format_args!(
                "{file}:{line_number}: skipped as a title or header"
            ));
        }
    }
    ensure!(
        weights.iter().any(Option::is_some),
        "{file}: expected lines of row,points, found none"
    );
    Ok(weights.into_iter().map(|points| points.unwrap_or(1.0)).collect())
}

/// The non-empty cells of `line`. No row name has a tab or a semicolon, so either is the separator.
fn split_cells(line: &[u8]) -> Result<Vec<String>> {
    let line = line.trim_ascii();
    let delimiter =
        b"\t;".iter().copied().find(|delimiter| line.contains(delimiter)).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(line);
    let record = reader.byte_records().next().transpose()?.unwrap_or_default();
    let cells = record
        .iter()
        .map(|cell| String::from_utf8_lossy(cell).trim_matches([' ', '"', '\'']).to_owned());
    Ok(cells.filter(|cell| !cell.is_empty()).collect())
}

/// Whether `line` has a number under any separator, and so could be a weight.
fn has_number_cell(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    line.split([',', ';', '\t'])
        .any(|cell| parse_points(cell.trim_matches([' ', '"', '\'', '\r'])).is_some())
}

/// The points are the only number, or else the last cell. The name is the cells before them, since
/// an unquoted name can have commas, or the cells after if there are none. Any others are remarks.
fn add_weight(cells: &[String], rows: &[&str], weights: &mut [Option<f64>]) -> Result<()> {
    ensure!(cells.len() > 1, "expected a row name and its points, found one cell");
    let number_indices: Vec<_> =
        (0..cells.len()).filter(|&index| parse_points(&cells[index]).is_some()).collect();
    let points_index = match number_indices[..] {
        [] => cells.len() - 1,
        [index] => index,
        _ => bail!("expected one number, the points, found {}", number_indices.len()),
    };
    let name_cells = if points_index == 0 { &cells[1..] } else { &cells[..points_index] };
    let points_cell = &cells[points_index];
    let index = find_row(&name_cells.join(", "), rows)?;
    let points = parse_points(points_cell).filter(|points| (0.0..=MAX_POINTS).contains(points));
    let points = points.with_context(|| {
        format!(
            "expected points from 0 to {MAX_POINTS}, found \"{}\"",
            Excerpt::new(points_cell.as_bytes())
        )
    })?;
    ensure!(
        weights[index].replace(points.abs()).is_none(),
        "the row \"{}\" is given twice",
        rows[index]
    );
    Ok(())
}

/// A decimal comma is accepted. `1,000` could be a thousand, so it is not a number.
fn parse_points(cell: &str) -> Option<f64> {
    let is_ambiguous =
        cell.split_once(',').is_some_and(|(whole, fraction)| whole != "0" && fraction.len() == 3);
    cell.replace(',', ".").parse().ok().filter(|points: &f64| points.is_finite() && !is_ambiguous)
}

fn find_row(name: &str, rows: &[&str]) -> Result<usize> {
    let normalized_name = normalize_name(name);
    if let Some(index) = rows.iter().position(|row| normalize_name(row) == normalized_name) {
        return Ok(index);
    }
    let measure_similarity =
        |row: &str| strsim::sorensen_dice(&normalize_name(row), &normalized_name);
    let nearest =
        rows.iter().max_by(|a, b| measure_similarity(a).total_cmp(&measure_similarity(b)));
    bail!(
        "unknown row \"{}\"; did you mean \"{}\"?",
        Excerpt::new(name.as_bytes()),
        nearest.unwrap_or(&"")
    )
}

/// Names are compared by their letters and digits only, since editors change case and punctuation.
fn normalize_name(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|character| character.to_ascii_lowercase())
        .collect()
}
