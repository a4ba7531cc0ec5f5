//! An object on each line. A field that a line lacks is missing.

use hashbrown::HashMap;
use serde_json::{Deserializer, Map, Value as Json};

use crate::{
    Frame,
    collecting::{Collector, Failure, Value, check_size, frame},
};

pub fn read(bytes: &[u8]) -> Result<Frame, Failure> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut columns: Vec<(String, Option<Collector>)> = Vec::new();
    let mut places = HashMap::new();
    let mut rows = 0;
    let fill_to = |rows: usize, column: &mut Collector| {
        (column.len()..rows).for_each(|_| column.push(Value::Missing))
    };
    for object in Deserializer::from_slice(bytes).into_iter::<Map<String, Json>>() {
        for (name, value) in object? {
            let place = *places.entry(name).or_insert_with_key(|name: &String| {
                columns.push((name.clone(), Some(Collector::default())));
                columns.len() - 1
            });
            check_size(rows as u64, columns.len())?;
            let Some(column) = &mut columns[place].1 else { continue };
            fill_to(rows, column);
            match value {
                Json::Null => column.push(Value::Missing),
                Json::Bool(is_true) => column.push(Value::truth(is_true)),
                Json::Number(number) => match number.as_i128() {
                    Some(whole) => column.push_whole(whole),
                    None => column.push(number.as_f64().map_or(Value::Missing, Value::Number)),
                },
                Json::String(text) => column.push(Value::Text(&text)),
                Json::Array(_) | Json::Object(_) => columns[place].1 = None,
            }
        }
        rows += 1;
    }
    columns.iter_mut().flat_map(|(_, column)| column).for_each(|column| fill_to(rows, column));
    frame(columns)
}
