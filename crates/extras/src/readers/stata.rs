//! Stata's .dta. Labels become classes, and each of its missing values is missing.

use dta::stata::dta::{dta_reader::DtaReader, value::Value as Stored};
use hashbrown::HashMap;

use crate::{
    Frame,
    collecting::{Collector, Failure, Value, check_size, frame},
};

/// Stata counts from 1960.
const DAYS_TO_1970: f64 = 3_653.0;

pub fn read(bytes: &[u8]) -> Result<Frame, Failure> {
    let schema_reader = DtaReader::new().from_reader(std::io::Cursor::new(bytes)).read_header()?;
    let header = schema_reader.header();
    check_size(header.observation_count(), header.variable_count() as usize)?;
    let mut characteristics = schema_reader.read_schema()?;
    characteristics.skip_to_end()?;
    let mut records = characteristics.into_record_reader()?;
    let variables = records.schema().variables().to_vec();
    let mut columns: Vec<_> = variables.iter().map(|_| Collector::default()).collect();
    // A long text is stored after the rows, which hold only its key.
    let key = |variable: u32, observation: u64| format!("\0{variable},{observation}");
    while let Some(record) = records.read_record()? {
        for (column, stored) in columns.iter_mut().zip(record.values()) {
            let number = |number: Option<f64>| number.map_or(Value::Missing, Value::Number);
            match stored {
                Stored::Byte(it) => column.push(number(it.present().map(f64::from))),
                Stored::Int(it) => column.push(number(it.present().map(f64::from))),
                Stored::Long(it) => column.push(number(it.present().map(f64::from))),
                Stored::Float(it) => {
                    column.push(it.present().map_or(Value::Missing, Value::single))
                }
                Stored::Double(it) => column.push(number(it.present())),
                Stored::String(text) => column.push(Value::Text(text)),
                Stored::LongStringRef(it) => {
                    column.push(Value::Text(&key(it.variable(), it.observation())))
                }
            }
        }
    }

    let mut long_texts = records.into_long_string_reader()?;
    let encoding = long_texts.encoding();
    let mut texts = HashMap::new();
    while let Some(text) = long_texts.read_long_string()? {
        texts.insert(
            key(text.variable(), text.observation()),
            text.data_str(encoding).unwrap_or_default().trim_end_matches('\0').to_owned(),
        );
    }
    let mut label_sets = long_texts.into_value_label_reader()?;
    let mut labels = HashMap::new();
    while let Some(set) = label_sets.read_value_label_set()? {
        let entries: HashMap<_, _> =
            set.entries().iter().map(|entry| (entry.value(), entry.label().to_owned())).collect();
        labels.insert(set.name().to_owned(), entries);
    }

    frame(variables.iter().zip(columns).map(|(variable, column)| {
        let (labels, format) =
            (labels.get(variable.value_label_name()), variable.format().replace('-', ""));
        let column = column.finish().recoded(|value| match value {
            Value::Number(days) if format.starts_with("%td") || format.starts_with("%d") => {
                Value::Date(days.floor() - DAYS_TO_1970)
            }
            Value::Number(ticks) if format.to_lowercase().starts_with("%tc") => {
                Value::moment(ticks - DAYS_TO_1970 * 864e5, 1e3)
            }

            Value::Text(key) if key.starts_with('\0') => {
                texts.get(key).map_or(Value::Missing, |text| Value::Text(text))
            }
            _ => value,
        });
        let column = match labels {
            Some(labels) => column.finish().labelled(variable.name(), |value| match value {
                Value::Number(code) if code.fract() == 0.0 => {
                    labels.get(&(code as i32)).map(String::as_str)
                }
                _ => None,
            }),
            None => column,
        };
        (variable.name().to_owned(), Some(column))
    }))
}
