//! Searches a noisy program's parameters in few runs.
