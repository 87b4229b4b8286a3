//! A bare worker for this crate's tests and benchmark. The product's binary is its own worker.

fn main() -> std::io::Result<()> {
    jipsa_embed::serve()
}
