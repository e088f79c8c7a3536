//! Screening, pruning and splitting configs, and making them from logs.

mod from_log;
mod nothing_is_lost;
mod screening;
mod split;
