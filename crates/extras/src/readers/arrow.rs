//! Arrow's files and streams, and the batches that other readers give.

use std::io::Cursor;

use arrow_array::{Array, ArrowPrimitiveType, RecordBatch, cast::AsArray, types::*};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::{ArrowError, DataType, Schema, TimeUnit};

use crate::{
    Frame,
    collecting::{Collector, Failure, Value, check_size, frame},
};

pub fn read(bytes: &[u8]) -> Result<Frame, Failure> {
    if bytes.starts_with(b"ARROW1") {
        let reader = FileReader::try_new(Cursor::new(bytes), None)?;
        frame(collect(&reader.schema(), reader)?)
    } else {
        let reader = StreamReader::try_new(bytes, None)?;
        frame(collect(&reader.schema(), reader)?)
    }
}

pub fn collect(
    schema: &Schema,
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>>,
) -> Result<Vec<(String, Option<Collector>)>, Failure> {
    let mut columns: Vec<_> = schema
        .fields()
        .iter()
        .map(|field| (field.name().clone(), Some(Collector::default())))
        .collect();
    let mut rows = 0;
    for batch in batches {
        let batch = batch?;
        rows += batch.num_rows() as u64;
        check_size(rows, columns.len())?;
        for ((_, column), array) in columns.iter_mut().zip(batch.columns()) {
            column
                .take_if(|column| append(array, &mut (0..array.len()).map(Some), column).is_none());
        }
    }
    Ok(columns)
}

type Rows<'a> = &'a mut dyn Iterator<Item = Option<usize>>;

/// None for a type that is no single value.
fn append(array: &dyn Array, rows: Rows, column: &mut Collector) -> Option<()> {
    let mut each = |push: &dyn Fn(&mut Collector, usize)| {
        for row in &mut *rows {
            match row.filter(|&row| array.is_valid(row)) {
                Some(row) => push(column, row),
                None => column.push(Value::Missing),
            }
        }
    };
    fn at<Type: ArrowPrimitiveType>(array: &dyn Array) -> impl Fn(usize) -> Type::Native {
        let array = array.as_primitive::<Type>();
        move |row| array.value(row)
    }
    macro_rules! with {
        ($type:ty, |$column:ident, $value:ident| $push:expr) => {{
            let value = at::<$type>(array);
            each(&|$column, row| {
                let $value = value(row);
                $push
            })
        }};
    }
    macro_rules! whole {
        ($type:ty) => {
            with!($type, |column, it| column.push_whole(it.into()))
        };
    }
    macro_rules! moments {
        ($type:ty, $ticks:expr) => {
            with!($type, |column, it| column.push(Value::moment(it as f64, $ticks)))
        };
    }
    match *array.data_type() {
        DataType::Null => each(&|column, _| column.push(Value::Missing)),
        DataType::Boolean => {
            each(&|column, row| column.push(Value::truth(array.as_boolean().value(row))))
        }
        DataType::Int8 => whole!(Int8Type),
        DataType::Int16 => whole!(Int16Type),
        DataType::Int32 => whole!(Int32Type),
        DataType::Int64 => whole!(Int64Type),
        DataType::UInt8 => whole!(UInt8Type),
        DataType::UInt16 => whole!(UInt16Type),
        DataType::UInt32 => whole!(UInt32Type),
        DataType::UInt64 => whole!(UInt64Type),
        DataType::Float16 => with!(Float16Type, |column, it| column.push(Value::single(it.into()))),
        DataType::Float32 => with!(Float32Type, |column, it| column.push(Value::single(it))),
        DataType::Float64 => with!(Float64Type, |column, it| column.push(Value::Number(it))),
        DataType::Decimal128(_, scale) => {
            with!(Decimal128Type, |column, it| column.push_decimal(it, scale.into()))
        }
        DataType::Date32 => with!(Date32Type, |column, it| column.push(Value::Date(it.into()))),
        DataType::Date64 => moments!(Date64Type, 1e3),
        DataType::Timestamp(TimeUnit::Second, _) => moments!(TimestampSecondType, 1.0),
        DataType::Timestamp(TimeUnit::Millisecond, _) => moments!(TimestampMillisecondType, 1e3),
        DataType::Timestamp(TimeUnit::Microsecond, _) => moments!(TimestampMicrosecondType, 1e6),
        DataType::Timestamp(TimeUnit::Nanosecond, _) => moments!(TimestampNanosecondType, 1e9),
        DataType::Utf8 => {
            let texts = array.as_string::<i32>();
            each(&|column, row| column.push(Value::Text(texts.value(row))))
        }
        DataType::LargeUtf8 => {
            let texts = array.as_string::<i64>();
            each(&|column, row| column.push(Value::Text(texts.value(row))))
        }
        DataType::Utf8View => {
            let texts = array.as_string_view();
            each(&|column, row| column.push(Value::Text(texts.value(row))))
        }
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let keys = if dictionary.values().is_empty() {
                Vec::new()
            } else {
                dictionary.normalized_keys()
            };
            let mut entries =
                rows.map(|row| keys.get(row.filter(|&row| array.is_valid(row))?).copied());
            return append(dictionary.values(), &mut entries, column);
        }
        _ => return None,
    }
    Some(())
}
