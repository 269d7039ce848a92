//! The tests that share a process, as one binary, since linking each alone takes longer than running it.

#[path = "../common/mod.rs"]
mod common;

mod avoiders_potential;
mod batches;
mod boards;
mod checkpoints;
mod claims;
mod commands;
mod connections;
mod docs;
mod domination;
mod family_files;
mod file_formats;
mod games;
mod guides;
mod large_builds;
mod layers;
mod layouts;
mod lengths;
mod needs;
mod notation;
mod outcomes;
mod pavings;
mod proofs;
mod prover;
mod reference;
mod reference_inputs;
mod release;
mod safety;
mod scoring;
mod searches;
mod server;
mod slots;
mod strategies;
mod streams;
mod table_file;
mod theory;
mod tikz;
mod values;
mod ways;
mod words_and_pictures;
