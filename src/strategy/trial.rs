//! What every test of a strategy needs.

use crate::base::cancel::Cancel;
use crate::game::Player;
use crate::oracle::Oracle;
use crate::strategy::Strategy;

/// A strategy that plays one side, with the oracle that judges it.
pub struct Trial<'a, O> {
    pub(super) oracle: &'a O,
    pub(super) strategy: &'a dyn Strategy,
    pub(super) side: Player,
    pub(super) cancel: Cancel,
}

impl<'a, O: Oracle> Trial<'a, O> {
    /// Does no work yet.
    pub fn new(oracle: &'a O, strategy: &'a dyn Strategy, side: Player) -> Trial<'a, O> {
        Trial {
            oracle,
            strategy,
            side,
            cancel: Cancel::new(),
        }
    }

    /// Lets `cancel` stop the trial.
    pub fn cancelled_by(self, cancel: &Cancel) -> Trial<'a, O> {
        Trial {
            cancel: cancel.clone(),
            ..self
        }
    }
}
