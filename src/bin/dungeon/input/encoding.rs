//! Tells a file's kind from its first bytes, and turns any text into UTF-8.

use std::io::{self, BufReader, Read, Write};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::store::{Overflow, Spool, Store};
use crate::failure::Failure;

/// How much of a file `signature` wants to see.
pub const HEAD: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signature {
    Npy,
    Zip,
    Utf8,
    Utf32 { big_endian: bool },
    Other(&'static Encoding),
}

pub fn signature(head: &[u8]) -> Result<Signature, Failure> {
    let binary = |what: &str, help: &str| Err(Failure::usage(format!("this is {what}")).help(help));
    Ok(match head {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Signature::Npy,
        [b'P', b'K', 3, 4, ..] => Signature::Zip,
        [0x1f, 0x8b, ..] => {
            return binary("a compressed file", "unpack it, or pipe it in through zcat");
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return binary(
                "an old or encrypted Office file",
                "save it as .xlsx or CSV, with no password",
            );
        }
        // Without a byte-order mark, the zeros in the first characters tell the width and the order.
        [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, ..] => Signature::Utf32 { big_endian: false },
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => Signature::Utf32 { big_endian: true },
        [0xff, 0xfe, ..] => Signature::Other(UTF_16LE),
        [0xfe, 0xff, ..] => Signature::Other(UTF_16BE),
        _ if is_mostly_zero(head, 1) => Signature::Other(UTF_16LE),
        _ if is_mostly_zero(head, 0) => Signature::Other(UTF_16BE),
        _ if head.iter().filter(|&&byte| byte == 0).count() > 16 + head.len() / 1000 => {
            return binary(
                "binary data, not a grid",
                "dungeon reads text, .npy and .xlsx",
            );
        }
        _ => match std::str::from_utf8(head) {
            // Any older encoding writes digits and separators alike, and this is the commonest.
            Err(error) if error.error_len().is_some() && !head.starts_with(b"\xef\xbb\xbf") => {
                Signature::Other(WINDOWS_1252)
            }
            _ => Signature::Utf8,
        },
    })
}

/// Whether most pairs of bytes have a zero on that side, and on that side alone.
fn is_mostly_zero(head: &[u8], side: usize) -> bool {
    let pairs = head.as_chunks::<2>().0;
    let matching = pairs
        .iter()
        .filter(|pair| pair[side] == 0 && pair[1 - side] != 0);
    2 * matching.count() > pairs.len()
}

pub fn to_utf8(store: Store, signature: Signature, overflow: Overflow) -> io::Result<Store> {
    let mut spool = Spool::new(overflow);
    match signature {
        Signature::Other(encoding) => {
            let mut decoded = DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .build(store.reader());
            io::copy(&mut decoded, &mut spool)?;
        }
        Signature::Utf32 { big_endian } => {
            let (mut reader, mut unit) = (BufReader::new(store.reader()), [0; 4]);
            for _ in 0..store.len() / 4 {
                reader.read_exact(&mut unit)?;
                let code = if big_endian {
                    u32::from_be_bytes(unit)
                } else {
                    u32::from_le_bytes(unit)
                };
                write!(
                    spool,
                    "{}",
                    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
                )?;
            }
            if !store.len().is_multiple_of(4) {
                write!(spool, "{}", char::REPLACEMENT_CHARACTER)?;
            }
        }
        _ => return Ok(store),
    }
    spool.finish()
}
