//! The tests that share a process, as one binary, since linking each alone takes longer than running it.

#[path = "../common/mod.rs"]
mod common;

mod batches;
mod boards;
mod checkpoints;
mod claims;
mod commands;
mod docs;
mod domination;
mod family_files;
mod file_formats;
mod games;
mod guides;
mod large_builds;
mod layers;
mod layouts;
mod needs;
mod notation;
mod outcomes;
mod proofs;
mod prover;
mod reference;
mod reference_inputs;
mod release;
mod safety;
mod scoring;
mod server;
mod strategies;
mod streams;
mod table_file;
mod theory;
mod tikz;
mod values;
mod ways;
mod words_and_pictures;
