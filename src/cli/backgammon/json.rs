//! Situations and their plays as JSON Lines.

use serde::{Serialize, Serializer};

use crate::backgammon::notation::plays::{listing, standard};
use crate::backgammon::{Plays, Situation, Step};
use crate::text::OutputBuffer;

fn write_json_line(value: &impl Serialize, out: &mut OutputBuffer) {
    serde_json::to_writer(&mut *out, value).expect("plain data can be written to memory");
    out.extend(b"\n");
}

#[derive(Serialize)]
struct JsonError {
    line: u64,
    error: String,
}

#[derive(Serialize)]
struct JsonSituation<'a> {
    line: u64,
    position: [i8; 26],
    dice: [u8; 2],
    plays: Vec<JsonPlay<'a>>,
}

#[derive(Serialize)]
struct JsonPlay<'a> {
    #[serde(serialize_with = "serialize_steps")]
    steps: &'a [Step],
    lab: &'a str,
    standard: &'a str,
    position: [i8; 26],
}

#[derive(Serialize)]
struct JsonStep {
    from: u8,
    to: u8,
    die: u8,
    hit: bool,
}

fn serialize_steps<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
    let convert_step = |&step: &Step| JsonStep {
        from: step.from(),
        to: step.to(),
        die: step.die(),
        hit: step.hits(),
    };
    serializer.collect_seq(steps.iter().map(convert_step))
}

/// Reuses its buffers for each situation.
#[derive(Default)]
pub struct JsonWriter {
    plays: Plays,
    play_texts: OutputBuffer,
    text_offsets: Vec<[usize; 3]>,
}

impl JsonWriter {
    pub fn write_situation(&mut self, line: u64, situation: &Situation, out: &mut OutputBuffer) {
        self.plays.fill(situation);
        self.play_texts.clear();
        self.text_offsets.clear();
        for play in &self.plays {
            let start = self.play_texts.len();
            listing::write_play(play, &mut self.play_texts);
            let middle = self.play_texts.len();
            standard::write_play(play, &mut self.play_texts);
            self.text_offsets.push([start, middle, self.play_texts.len()]);
        }
        let play_texts = String::from_utf8_lossy(self.play_texts.as_bytes());
        let plays = self.plays.iter().zip(self.plays.positions()).zip(&self.text_offsets);
        let plays = plays.map(|((play, position), &[start, middle, end])| JsonPlay {
            steps: play.steps(),
            lab: &play_texts[start..middle],
            standard: &play_texts[middle..end],
            position: position.numbers(),
        });
        let (position, dice) = (situation.position.numbers(), situation.roll.dice());
        write_json_line(&JsonSituation { line, position, dice, plays: plays.collect() }, out);
    }

    pub fn write_error(line: u64, error: String, out: &mut OutputBuffer) {
        write_json_line(&JsonError { line, error }, out);
    }
}
