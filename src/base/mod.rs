//! What every other part needs: errors, cancelling, files, the machine, and ways to share work.

pub(crate) mod atomic_file;
pub(crate) mod cancel;
pub(crate) mod clock;
#[cfg(feature = "mpi")]
pub(crate) mod cluster;
pub(crate) mod communicator;
pub mod error;
#[allow(unsafe_code)]
pub(crate) mod floats;
pub(crate) mod machine;
pub(crate) mod numbers;
pub(crate) mod on_demand;
mod signature;
pub(crate) mod threads;
#[allow(unsafe_code)]
pub(crate) mod vector;
pub(crate) mod work_folder;
