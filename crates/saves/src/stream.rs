//! Little-endian numbers and strings from a stream that only goes forward.

use sloshbox_kit::{Problem, ProblemKind, Result, refuse};
use std::io::{BufRead, ErrorKind};

/// Over three times the largest save that is known.
const MOST_BYTES: u64 = 1500 << 20;
/// In bytes. Names are far shorter.
const LONGEST_STRING: usize = 1 << 20;

pub struct Stream<'a> {
    source: &'a mut dyn BufRead,
    position: u64,
    /// The part of the save that is being read, for messages.
    pub part: &'static str,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn BufRead) -> Self {
        Self { source, position: 0, part: "header" }
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn damaged(&self, cause: &str) -> Problem {
        let message = format!("the save is damaged in its {}: {cause}", self.part);
        Problem::new(message).of_kind(ProblemKind::Damaged)
    }

    fn failure(&self, error: &std::io::Error) -> Problem {
        match error.kind() {
            ErrorKind::UnexpectedEof => {
                let message =
                    format!("the save was cut short: it ends in its {}. Copy it again", self.part);
                Problem::new(message).of_kind(ProblemKind::Damaged)
            }
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                self.damaged("it cannot be unpacked")
            }
            _ => Problem::new(format!("the save could not be read: {error}")),
        }
    }

    fn advance(&mut self, bytes: u64) -> Result<()> {
        self.position += bytes;
        if self.position > MOST_BYTES {
            refuse!(PastLimit: "the save unpacks to more than the limit of {} MB", MOST_BYTES >> 20);
        }
        Ok(())
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.advance(bytes.len() as u64)?;
        self.source.read_exact(bytes).map_err(|error| self.failure(&error))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    /// A count or a length, which may be at most `most`.
    pub fn count(&mut self, most: usize) -> Result<usize> {
        let count = self.i32()?;
        let fitting = usize::try_from(count).ok().filter(|&count| count <= most);
        fitting.ok_or_else(|| self.damaged(&format!("it gives {count} for a count or a length")))
    }

    /// A length, as the position at which what follows it ends.
    pub fn end(&mut self) -> Result<u64> {
        let length = self.count(usize::MAX)?;
        Ok(self.position + length as u64)
    }

    pub fn bytes(&mut self, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    /// A null one is empty.
    pub fn string(&mut self) -> Result<String> {
        let length = self.i32()?.max(0) as usize;
        if length > LONGEST_STRING {
            return Err(self.damaged(&format!("it gives {length} bytes for a name")));
        }
        Ok(String::from_utf8_lossy(&self.bytes(length)?).into_owned())
    }

    pub fn skip(&mut self, mut bytes: u64) -> Result<()> {
        self.advance(bytes)?;
        while bytes > 0 {
            let skipped = bytes.min(self.waiting()? as u64);
            if skipped == 0 {
                return Err(self.failure(&ErrorKind::UnexpectedEof.into()));
            }
            self.source.consume(skipped as usize);
            bytes -= skipped;
        }
        Ok(())
    }

    pub fn skip_to(&mut self, end: u64) -> Result<()> {
        match end.checked_sub(self.position) {
            Some(bytes) => self.skip(bytes),
            None => Err(self.damaged("something is longer than it says")),
        }
    }

    /// Reads on to the end.
    pub fn finish(&mut self) -> Result<()> {
        while let waiting @ 1.. = self.waiting()? {
            self.skip(waiting as u64)?;
        }
        Ok(())
    }

    /// The bytes that are at hand. None means the end.
    fn waiting(&mut self) -> Result<usize> {
        self.source.fill_buf().map(<[u8]>::len).map_err(|error| self.failure(&error))
    }
}
