//! The core's tests, as one program: it links once, and keeps every processor busy.

mod any_rules;
mod batch;
mod check;
mod check_programs;
mod check_replies;
mod classic;
mod common;
mod diagnosis;
mod draw;
mod explore;
mod game;
mod generate;
mod index;
mod listing;
mod notation;
mod options;
mod own_names;
mod reading;
mod reward;
mod search;
mod symmetry;
mod tasks;
mod values;
