//! What every other part needs: errors, cancelling, files and the machine.

pub(crate) mod atomic_file;
pub(crate) mod cancel;
pub(crate) mod clock;
pub(crate) mod error;
pub(crate) mod machine;
pub(crate) mod numbers;
pub(crate) mod on_demand;
pub(crate) mod threads;
