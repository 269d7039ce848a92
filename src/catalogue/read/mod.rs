//! Game names, positions and files: text in, and checked types out.

pub(crate) mod board_name;
mod board_string;
mod cell_list;
mod collector;
mod coordinates;
mod edge_columns;
mod family_file;
pub(crate) mod format;
mod graph_file;
mod heading;
pub(crate) mod hex_record;
mod hgr;
mod json;
mod marks;
mod nested;
mod notation;
pub(crate) mod pg;
mod pg_sections;
mod proposal;
mod range;
mod row;
pub(crate) mod sgf;
pub(crate) mod spec;
mod spelling;
pub(crate) mod suffixes;
mod targets;
pub(crate) mod text;

pub use notation::Notation;
pub use range::expand_range;
pub(crate) use spec::files_named;
