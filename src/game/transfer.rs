//! A game as plain data, for another process.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::Game;

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let connections = self.connections().map(|(_, connections)| connections);
        (
            self.name(),
            self.board(),
            self.model(),
            self.black(),
            self.figure(),
            self.hidden_bias(),
            self.counted(),
            connections,
        )
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let (name, board, play, black, figure, bias, counted, connections) =
            Deserialize::deserialize(deserializer)?;
        Game::new(name, board, play, black)
            .and_then(|game| game.with_bias(bias).with_counted(counted).drawn_as(figure))
            .and_then(|game| game.joining(Option::map(connections, Arc::new)))
            .map_err(D::Error::custom)
    }
}
