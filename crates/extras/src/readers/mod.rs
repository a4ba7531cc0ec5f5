//! One reader for each format, each around a library.

mod arrow;
mod json_lines;
mod parquet;
mod sas;
mod spss;
mod stata;
mod zstd_pages;

use std::panic::catch_unwind;

use evenhand_base::Problem;

use crate::{Format, Frame, collecting::Failure};

/// The libraries panic on some damaged files. In a browser that ends the module, and the worker says so.
pub fn read(format: Format, bytes: Vec<u8>) -> Result<Frame, Problem> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let read = catch_unwind(move || match format {
        Format::Parquet => parquet::read(bytes),
        Format::Arrow => arrow::read(&bytes),
        Format::Stata => stata::read(&bytes),
        Format::Spss => spss::read(&bytes),
        Format::SasTransport => sas::read(&bytes),
        Format::JsonLines => json_lines::read(&bytes),
    });
    std::panic::set_hook(hook);
    match read {
        Ok(Ok(frame)) => Ok(frame),
        Ok(Err(Failure::Refused(problem))) => Err(problem),
        Ok(Err(Failure::Damaged(cause))) => Err(format.damaged(cause)),
        Err(_) => Err(format.damaged("its reader gave up")),
    }
}
