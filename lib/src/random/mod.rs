//! Random inputs that `cpw stress` can shrink.
