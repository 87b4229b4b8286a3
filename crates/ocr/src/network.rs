use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rten::{ModelOptions, RunOptions, ThreadPool};
use rten_onnx::onnx::ModelProto;
use rten_tensor::NdTensor;

use crate::{Error, Picture, Result};

/// A neural network that takes one picture.
pub(crate) struct Network {
    model: rten::Model,
    path: PathBuf,
    /// One thread. The matrices are too small to share, and nobody waits for most of this work.
    thread: Arc<ThreadPool>,
}

/// The mean and the deviation that a network expects of each channel, on a scale of 0 to 1.
pub(crate) type Normalization = [(f32, f32); 3];

impl Network {
    pub(crate) fn parse(path: &Path) -> Result<ModelProto> {
        let file = File::open(path).map_err(Error::model(path))?;
        ModelProto::parse_file(file).map_err(Error::model(path))
    }

    /// `path` is where the `graph` came from.
    pub(crate) fn new(graph: &ModelProto, path: &Path) -> Result<Self> {
        let bytes = graph.write_buf().map_err(Error::model(path))?;
        let model = ModelOptions::with_all_ops().prepack_weights(true).load(bytes);
        let thread = Arc::new(ThreadPool::with_num_threads(1));
        Ok(Self { model: model.map_err(Error::model(path))?, path: path.to_owned(), thread })
    }

    pub(crate) fn run<const N: usize>(
        &self,
        picture: &Picture,
        normalization: Normalization,
    ) -> Result<NdTensor<f32, N>> {
        let mut values = Vec::with_capacity(3 * picture.tones.len());
        for (mean, deviation) in normalization {
            values
                .extend(picture.tones.iter().map(|&it| (f32::from(it) / 255.0 - mean) / deviation));
        }
        let input = NdTensor::from_data([1, 3, picture.height, picture.width], values);
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(&self.thread)));
        let output = self.model.run_one(input.into(), Some(options));
        output.map_err(self.fault())?.try_into().map_err(self.fault())
    }

    /// For `map_err`: blames this network.
    pub(crate) fn fault<C: std::fmt::Display>(&self) -> impl Fn(C) -> Error {
        Error::model(&self.path)
    }
}
