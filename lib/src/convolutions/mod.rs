//! Convolutions over masks, over divisors and with `min`, and the transforms behind them.
