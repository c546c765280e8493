//! A cargo target in, one source file out.
