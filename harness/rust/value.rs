//! A plain value. All that it refers to is leaked, so it can lend itself for any lifetime and be `Copy`.
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// It also stands for a type parameter of the function, so it has the traits that such functions usually ask for.
#[derive(Clone, Copy, Default)]
pub enum Value {
    #[default]
    Null,
    Boolean(bool),
    Integer(i128),
    /// The digits of an integer that `i128` cannot hold.
    Huge(&'static str),
    Float(f64),
    Text(&'static str),
    Bytes(&'static [u8]),
    /// The tag of a list, a tuple, a set or a map, and its items. Those of a map are pairs.
    Items(u8, &'static [Value]),
    /// Something that Rust has no type for.
    Foreign,
}

pub struct Reader(pub &'static [u8]);

impl Reader {
    fn take(&mut self, length: usize) -> &'static [u8] {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.take(4).try_into().unwrap()) as usize
    }

    pub fn sized(&mut self) -> &'static [u8] {
        let length = self.count();
        self.take(length)
    }

    pub fn value(&mut self) -> Value {
        match self.take(1)[0] {
            b'N' => Value::Null,
            tag @ (b'T' | b'F') => Value::Boolean(tag == b'T'),
            b'i' => Value::Integer(self.count() as i32 as i128),
            b'D' => {
                let digits = std::str::from_utf8(self.sized()).unwrap();
                digits.parse().map_or(Value::Huge(digits), Value::Integer)
            }
            b'g' => Value::Float(f64::from_le_bytes(self.take(8).try_into().unwrap())),
            b'u' => std::str::from_utf8(self.sized()).map_or(Value::Foreign, Value::Text),
            b's' => Value::Bytes(self.sized()),
            tag @ (b'[' | b'(' | b'<') => Value::Items(tag, (0..self.count()).map(|_| self.value()).collect::<Vec<_>>().leak()),
            b'{' => {
                let mut pairs = Vec::new();
                while self.0[0] != b'0' {
                    pairs.push(Value::Items(b'(', vec![self.value(), self.value()].leak()));
                }
                self.take(1);
                Value::Items(b'{', pairs.leak())
            }
            tag => {
                let length = if tag == b'y' { 16 } else { self.count() };
                self.take(length);
                Value::Foreign
            }
        }
    }
}

impl Value {
    pub fn number(self) -> Option<f64> {
        match self {
            Value::Integer(whole) => Some(whole as f64),
            Value::Float(number) => Some(number),
            _ => None,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        match (*self, *other) {
            (Value::Integer(a), Value::Integer(b)) => a.cmp(&b),
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::Items(_, a), Value::Items(_, b)) => a.cmp(b),
            (a, b) => match (a.number(), b.number()) {
                (Some(a), Some(b)) => a.partial_cmp(&b).unwrap_or_else(|| a.total_cmp(&b)),
                (None, None) => format!("{a:?}").cmp(&format!("{b:?}")),
                (a, b) => a.is_some().cmp(&b.is_some()),
            },
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Text(text) => text.hash(state),
            Value::Items(_, items) => items.hash(state),
            // The sum makes -0.0 into 0.0.
            other => other.number().map(|number| (number + 0.0).to_bits()).hash(state),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => out.write_str("None"),
            Value::Boolean(value) => value.fmt(out),
            Value::Integer(value) => value.fmt(out),
            Value::Huge(digits) => out.write_str(digits),
            Value::Float(value) => value.fmt(out),
            Value::Text(value) => value.fmt(out),
            Value::Bytes(value) => value.fmt(out),
            Value::Items(_, value) => value.fmt(out),
            Value::Foreign => out.write_str("such a value"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Text(text) => text.fmt(out),
            Value::Float(number) => number.fmt(out),
            other => fmt::Debug::fmt(other, out),
        }
    }
}
