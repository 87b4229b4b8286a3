mod hidden;
mod kept;
