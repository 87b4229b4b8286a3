//! Sums, units and money. Words become an [`Expression`], which fend works out.

mod expression;
mod figure;
mod rates;
mod solve;
pub(crate) mod spoken;
mod units;

pub(crate) use expression::{Expression, Token};
pub(crate) use figure::Figure;
pub(crate) use rates::Exchange;
pub(crate) use solve::solve;
pub(crate) use units::{Unit, home_currency};
