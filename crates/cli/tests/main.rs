//! The command's tests, as one program: it links once, and keeps every processor busy.

mod check;
mod classroom;
mod common;
mod explore;
mod files;
mod graph;
mod index;
mod memory;
mod options;
mod pipes;
mod running;
mod screen;
mod solve;
