//! Parquet's flat columns.

use std::sync::Arc;

use bytes::Bytes;
use evenhand_base::limits;
use parquet::{
    basic::{Compression, ConvertedType, LogicalType, TimeUnit},
    column::{
        page::PageReader,
        reader::{ColumnReader, ColumnReaderImpl, get_column_reader},
    },
    data_type::DataType,
    file::{
        metadata::{ColumnChunkMetaData, ParquetMetaDataReader},
        serialized_reader::SerializedPageReader,
    },
    schema::types::ColumnDescriptor,
};

use super::zstd_pages::ZstdPages;
use crate::{
    Frame,
    collecting::{Collector, Failure, Value, check_size, frame},
};

const ROWS_AT_ONCE: usize = 8_192;

/// What a column's stored values stand for.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Plain,
    Unsigned,
    Decimal { scale: i32 },
    Date,
    Moment { ticks_a_second: f64 },
    Text,
}

impl Meaning {
    /// None for a part of a list or a record, and for bytes.
    fn of(column: &ColumnDescriptor) -> Option<Self> {
        use parquet::basic::Type::{BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY};
        if column.path().parts().len() > 1 || column.max_rep_level() > 0 {
            return None;
        }
        Some(match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(time)), _) if time.unit == TimeUnit::NANOS => {
                Self::Moment { ticks_a_second: 1e9 }
            }
            (Some(LogicalType::Timestamp(time)), _) if time.unit == TimeUnit::MICROS => {
                Self::Moment { ticks_a_second: 1e6 }
            }
            (_, ConvertedType::TIMESTAMP_MICROS) => Self::Moment { ticks_a_second: 1e6 },
            (Some(LogicalType::Timestamp(_)), _) | (_, ConvertedType::TIMESTAMP_MILLIS) => {
                Self::Moment { ticks_a_second: 1e3 }
            }
            (_, ConvertedType::DATE) => Self::Date,
            (_, ConvertedType::DECIMAL) => Self::Decimal { scale: column.type_scale() },
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Self::Unsigned,
            (_, ConvertedType::UTF8 | ConvertedType::ENUM) => Self::Text,
            _ if matches!(column.physical_type(), BYTE_ARRAY | FIXED_LEN_BYTE_ARRAY) => {
                return None;
            }
            _ => Self::Plain,
        })
    }

    fn push_whole(self, column: &mut Collector, signed: i64, unsigned: u64) {
        match self {
            Self::Plain | Self::Text => column.push_whole(signed.into()),
            Self::Unsigned => column.push_whole(unsigned.into()),
            Self::Decimal { scale } => column.push_decimal(signed.into(), scale),
            Self::Date => column.push(Value::Date(signed as f64)),
            Self::Moment { ticks_a_second } => {
                column.push(Value::moment(signed as f64, ticks_a_second))
            }
        }
    }

    fn push_bytes(self, column: &mut Collector, bytes: &[u8]) {
        let Self::Decimal { scale } = self else {
            return column.push(Value::Text(&String::from_utf8_lossy(bytes)));
        };
        let sign = -i128::from(bytes.first().is_some_and(|&first| first >= 0x80));
        column.push_decimal(
            bytes.iter().fold(sign, |digits, &byte| digits << 8 | i128::from(byte)),
            scale,
        );
    }
}

pub fn read(bytes: Vec<u8>) -> Result<Frame, Failure> {
    let file = Arc::new(Bytes::from(bytes));
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file)?;
    let schema = metadata.file_metadata().schema_descr();
    let groups = || metadata.row_groups().iter();
    let total = |sizes: &mut dyn Iterator<Item = i64>| {
        sizes.map(|size| size as u64).fold(0, u64::saturating_add)
    };
    check_size(total(&mut groups().map(|it| it.num_rows())), schema.num_columns())?;
    let unpacked =
        total(&mut groups().flat_map(|it| it.columns()).map(|it| it.uncompressed_size()));
    limits::check_size("unpacked table", unpacked, limits::FRAME_BYTES)
        .map_err(Failure::Refused)?;

    let mut columns: Vec<(String, Option<Collector>)> = Vec::new();
    for (index, descriptor) in schema.columns().iter().enumerate() {
        let name = descriptor.path().parts().first().cloned().unwrap_or_default();
        let mut column = Meaning::of(descriptor).map(|meaning| (meaning, Collector::default()));
        if let Some((meaning, column)) = &mut column {
            for group in groups() {
                let rows = group.num_rows() as usize;
                append(
                    get_column_reader(descriptor.clone(), pages(&file, group.column(index), rows)?),
                    rows,
                    *meaning,
                    column,
                )?;
            }
        }
        // A record is several columns of one name.
        if column.is_some() || columns.last().is_none_or(|(last, _)| *last != name) {
            columns.push((name, column.map(|(_, column)| column)));
        }
    }
    frame(columns)
}

fn pages(
    file: &Arc<Bytes>,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>, Failure> {
    let pages = |chunk: &ColumnChunkMetaData| {
        SerializedPageReader::new(file.clone(), chunk, rows, None).map(Box::new)
    };
    if !matches!(chunk.compression(), Compression::ZSTD(_)) {
        return Ok(pages(chunk)?);
    }
    let packed =
        pages(&chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?)?;
    Ok(Box::new(ZstdPages { packed, bytes_left: chunk.uncompressed_size() as u64 }))
}

fn append(
    reader: ColumnReader,
    rows: usize,
    meaning: Meaning,
    column: &mut Collector,
) -> Result<(), Failure> {
    match reader {
        ColumnReader::BoolColumnReader(it) => {
            each(it, rows, column, |column, &value| column.push(Value::truth(value)))
        }
        ColumnReader::Int32ColumnReader(it) => each(it, rows, column, |column, &value| {
            meaning.push_whole(column, value.into(), (value as u32).into())
        }),
        ColumnReader::Int64ColumnReader(it) => {
            each(it, rows, column, |column, &value| meaning.push_whole(column, value, value as u64))
        }
        ColumnReader::Int96ColumnReader(it) => each(it, rows, column, |column, value| {
            column.push(Value::moment(value.to_seconds() as f64, 1.0))
        }),
        ColumnReader::FloatColumnReader(it) => {
            each(it, rows, column, |column, &value| column.push(Value::single(value)))
        }
        ColumnReader::DoubleColumnReader(it) => {
            each(it, rows, column, |column, &value| column.push(Value::Number(value)))
        }
        ColumnReader::ByteArrayColumnReader(it) => {
            each(it, rows, column, |column, value| meaning.push_bytes(column, value.data()))
        }
        ColumnReader::FixedLenByteArrayColumnReader(it) => {
            each(it, rows, column, |column, value| meaning.push_bytes(column, value.data()))
        }
    }
}

fn each<Type: DataType>(
    mut reader: ColumnReaderImpl<Type>,
    mut rows: usize,
    column: &mut Collector,
    push: impl Fn(&mut Collector, &Type::T),
) -> Result<(), Failure> {
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    while rows > 0 {
        levels.clear();
        values.clear();
        let (read, ..) =
            reader.read_records(rows.min(ROWS_AT_ONCE), Some(&mut levels), None, &mut values)?;
        if read == 0 {
            return Err(Failure::Damaged("a column has fewer rows than it declares".into()));
        }
        let mut present = values.iter();
        // A column that allows no gaps has no levels.
        for row in 0..read {
            match (levels.get(row) != Some(&0)).then(|| present.next()).flatten() {
                Some(value) => push(column, value),
                None => column.push(Value::Missing),
            }
        }
        rows = rows.saturating_sub(read);
    }
    Ok(())
}
