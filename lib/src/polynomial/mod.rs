//! Polynomials and power series over the modular integers, as one type: [`Poly`].

mod arithmetic;
mod composition;
mod online;
mod points;
mod poly;
mod samples;
mod series;

pub use online::OnlineConvolution;
pub use poly::Poly;
pub use samples::extrapolate;
