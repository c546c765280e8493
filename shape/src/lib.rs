//! Works out an input's format from samples, and drafts the code that reads and generates it.
