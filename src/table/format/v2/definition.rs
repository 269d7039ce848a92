//! Version 1's definition, the kind of value, and a list of tagged extensions.
//!
//! An even tag changes what the values mean, so a reader must know it. An odd one can be skipped.

use crate::base::error::TableFault;
use crate::game::{CellSet, Figure, Goal, Metric, Scoring, Turns};
use crate::table::format::v2::figure;
use crate::table::format::varint::{self, Cursor};
use crate::table::format::{Decoded, Definition, damaged, v1};

const METRICS: [Metric; 2] = [Metric::Distance, Metric::Outcome];
const FIGURE: u64 = 1;
const FIRST_MOVES: u64 = 2;
const SCORING: u64 = 4;
const LEAD: u64 = 6;
const ONE_COLOUR: u64 = 8;
const EXTRA_POINTS: u64 = 10;

pub fn encode(definition: &Definition) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let play = definition.game.model();
    varint::put_record(&mut bytes, &v1::definition::encode(definition)?);
    bytes.push(definition.metric as u8);
    let mut extend = |tag: u64, record: &[u8]| {
        varint::put(&mut bytes, tag);
        varint::put_record(&mut bytes, record);
    };
    if let Some(record) = figure::encode(definition.game.figure()) {
        extend(FIGURE, &record);
    }
    if play.restricts_first_move() {
        extend(FIRST_MOVES, &play.first_moves.narrow().to_le_bytes());
    }
    if let Some(scoring) = play.ending.scoring() {
        extend(SCORING, &[scoring as u8]);
    }
    if play.has_extra_points() {
        extend(EXTRA_POINTS, &[]);
    }
    let has_no_table = || {
        Err(std::io::Error::other(
            "no table holds a game with these rules",
        ))
    };
    match play.goal {
        Goal::HoldOne => {}
        Goal::Lead(lead) => extend(LEAD, &lead.to_le_bytes()),
        Goal::MeetAll(_) | Goal::Join(_) => return has_no_table(),
    }
    match play.turns {
        Turns::Listed(_) => {}
        Turns::OneColour => extend(ONE_COLOUR, &[]),
        Turns::Monotone(_) | Turns::Offers(_) => return has_no_table(),
    }
    Ok(bytes)
}

pub fn decode(bytes: &[u8]) -> Decoded<Definition> {
    let mut cursor = Cursor::new(bytes, "the game's definition");
    let core = cursor.record()?;
    let metric = *METRICS
        .get(cursor.number::<usize>()?)
        .ok_or(TableFault::Unsupported)?;
    let mut figure = Figure::Plain;
    let mut later = v1::definition::LaterRules::default();
    while !cursor.rest.is_empty() {
        let tag = cursor.number::<u64>()?;
        let mut content = Cursor::new(cursor.record()?, "an extension");
        match tag {
            FIGURE => figure = figure::decode(&mut content)?,
            FIRST_MOVES => {
                later.first_moves = Some(CellSet::from(u64::from_le_bytes(content.array()?)))
            }
            SCORING => {
                later.scoring = Some(
                    *Scoring::ALL
                        .get(content.number::<usize>()?)
                        .ok_or(TableFault::Unsupported)?,
                )
            }
            LEAD => later.lead = Some(i32::from_le_bytes(content.array()?)),
            ONE_COLOUR => later.is_one_colour = true,
            // It only turns away readers that expect the sets to differ.
            EXTRA_POINTS => {}
            _ if tag % 2 == 0 => return Err(TableFault::Unsupported),
            _ => {}
        }
    }
    let definition = v1::definition::decode(core, later)?;
    Ok(Definition {
        game: definition.game.drawn_as(figure).map_err(damaged)?,
        metric,
        ..definition
    })
}
