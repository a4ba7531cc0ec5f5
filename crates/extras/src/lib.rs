//! Typed formats into frames, and tables into a workbook. In a browser these are a module of their
//! own, so that a first audit does not wait for them.

#[cfg(feature = "included")]
mod collecting;
mod format;
mod frame;
#[cfg(feature = "included")]
mod readers;
#[cfg(feature = "included")]
mod workbook;

use std::sync::OnceLock;

use evenhand_base::{
    Problem,
    wire::{pack, unpack},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use format::Format;
pub use frame::{Frame, Values};

/// The sheets of a workbook, from the tables of a saved result.
#[derive(Serialize, Deserialize)]
pub struct Sheets {
    pub tables: Vec<String>,
    /// A table, and the fields that mark a row which another sheet repeats: each holds this text, or with None any.
    pub repeated: (String, Vec<(String, Option<String>)>),
}

#[derive(Serialize, Deserialize)]
enum Errand {
    Read(Format),
    Write(Sheets),
}

/// Takes an errand and its input to the module, and brings back its answer. None if the module crashed.
pub type Courier = fn(&[u8], Vec<u8>) -> Result<Option<Vec<u8>>, Problem>;

/// A worker sets it, since it does not include the work itself.
pub static COURIER: OnceLock<Courier> = OnceLock::new();

pub fn read(format: Format, bytes: Vec<u8>) -> Result<Frame, Problem> {
    #[cfg(feature = "included")]
    if COURIER.get().is_none() {
        return readers::read(format, bytes);
    }
    send(&Errand::Read(format), bytes)?.ok_or_else(|| format.damaged("its reader gave up"))
}

pub fn workbook(json: String, sheets: Sheets) -> Result<Vec<u8>, Problem> {
    #[cfg(feature = "included")]
    if COURIER.get().is_none() {
        return workbook::write(json, &sheets);
    }
    send(&Errand::Write(sheets), json.into())?
        .ok_or_else(|| Problem::new("The workbook could not be made: it does not fit in memory."))
}

fn send<T: DeserializeOwned>(errand: &Errand, input: Vec<u8>) -> Result<Option<T>, Problem> {
    let courier = COURIER.get().ok_or_else(evenhand_base::wire::misunderstood)?;
    courier(&pack(errand)?, input)?.map(|answer| unpack::<Result<T, Problem>>(&answer)?).transpose()
}

/// The module's side of `send`.
#[cfg(feature = "included")]
pub fn answer(errand: &[u8], input: Vec<u8>) -> Vec<u8> {
    let answer = unpack(errand).and_then(|errand| match errand {
        Errand::Read(format) => pack(&readers::read(format, input)),
        Errand::Write(sheets) => {
            pack(&workbook::write(String::from_utf8(input).unwrap_or_default(), &sheets))
        }
    });
    answer.unwrap_or_default()
}
