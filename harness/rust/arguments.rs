//! Converts plain values to the types that the function declares. What a reference points to is leaked.
use crate::{Returned, Value};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

pub trait Argument: Sized {
    /// `None` if the type cannot hold the value.
    fn read(value: Value) -> Option<Self>;

    /// For `&mut`, also what it points to, which can be read after the call.
    fn lend<'a>(value: Value) -> Option<(Self, Option<*const (dyn Returned + 'a)>)>
    where
        Self: 'a,
    {
        Some((Self::read(value)?, None))
    }
}

macro_rules! argument {
    ($([$($generics:tt)*] $type:ty = |$value:ident| $read:expr;)*) => {$(
        impl<$($generics)*> Argument for $type {
            fn read($value: Value) -> Option<Self> {
                $read
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        argument! {
            [] $type = |value| match value {
                Value::Integer(whole) => whole.try_into().ok(),
                Value::Huge(digits) => digits.parse().ok(),
                Value::Float(number) if number.fract() == 0.0 => format!("{number:.0}").parse().ok(),
                Value::Text(text) if Self::MAX as u128 == 255 && text.len() == 1 => Some(text.as_bytes()[0] as Self),
                _ => None,
            };
        }
    )*};
}

macro_rules! tuples {
    ($(($($type:ident $item:ident),*))*) => {$(
        argument! {
            [$($type: Argument),*] ($($type,)*) = |value| match value {
                Value::Items(b'[' | b'(', &[$($item),*]) => Some(($($type::read($item)?,)*)),
                _ => None,
            };
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
tuples!((A a) (A a, B b) (A a, B b, C c) (A a, B b, C c, D d) (A a, B b, C c, D d, E e) (A a, B b, C c, D d, E e, F f));

argument! {
    [] Value = |value| Some(value);
    [] bool = |value| if let Value::Boolean(truth) = value { Some(truth) } else { None };
    [] f64 = |value| value.number();
    [] f32 = |value| value.number().filter(|wide| wide.is_finite() == (*wide as f32).is_finite()).map(|wide| wide as f32);
    [] char = |value| <&str>::read(value)?.parse().ok();
    [] &str = |value| if let Value::Text(text) = value { Some(text) } else { None };
    [] String = |value| <&str>::read(value).map(String::from);
    [] Cow<'_, str> = |value| <&str>::read(value).map(Cow::from);
    [T: Argument] Option<T> = |value| if let Value::Null = value { Some(None) } else { T::read(value).map(Some) };
    [T: Argument] &T = |value| Some(Box::leak(Box::new(T::read(value)?)));
    [T: Argument] Box<T> = |value| T::read(value).map(Box::new);
    [T: Argument] Rc<T> = |value| T::read(value).map(Rc::new);
    [T: Argument] Arc<T> = |value| T::read(value).map(Arc::new);
    [T: Argument] RefCell<T> = |value| T::read(value).map(RefCell::new);
    [T: Argument] &[T] = |value| Some(Vec::read(value)?.leak());
    [T: Argument, const N: usize] [T; N] = |value| Vec::read(value)?.try_into().ok();
    [T: Argument] Vec<T> = |value| collect(items(value)?);
    [T: Argument] VecDeque<T> = |value| collect(items(value)?);
    [T: Argument] LinkedList<T> = |value| collect(items(value)?);
    [T: Argument + Ord] BinaryHeap<T> = |value| collect(items(value)?);
    [T: Argument + Ord] BTreeSet<T> = |value| collect(items(value)?);
    [T: Argument + Eq + Hash] HashSet<T> = |value| collect(items(value)?);
    [K: Argument + Ord, V: Argument] BTreeMap<K, V> = |value| entries(value);
    [K: Argument + Eq + Hash, V: Argument] HashMap<K, V> = |value| entries(value);
}

impl<T: Argument + Returned> Argument for &mut T {
    fn read(value: Value) -> Option<Self> {
        Some(Box::leak(Box::new(T::read(value)?)))
    }

    fn lend<'a>(value: Value) -> Option<(Self, Option<*const (dyn Returned + 'a)>)>
    where
        Self: 'a,
    {
        let held = Box::into_raw(Box::new(T::read(value)?));
        Some((unsafe { &mut *held }, Some(held)))
    }
}

impl<T: Argument + Returned> Argument for &mut [T] {
    fn read(value: Value) -> Option<Self> {
        Some(Vec::read(value)?.leak())
    }

    fn lend<'a>(value: Value) -> Option<(Self, Option<*const (dyn Returned + 'a)>)>
    where
        Self: 'a,
    {
        <&mut Vec<T>>::lend(value).map(|(items, held)| (items.as_mut_slice(), held))
    }
}

/// A text serves as its characters, and bytes as their numbers.
fn items(value: Value) -> Option<&'static [Value]> {
    match value {
        Value::Items(_, items) => Some(items),
        Value::Text(text) => Some(text.split_inclusive(|_| true).map(Value::Text).collect::<Vec<_>>().leak()),
        Value::Bytes(bytes) => Some(bytes.iter().map(|&byte| Value::Integer(byte.into())).collect::<Vec<_>>().leak()),
        _ => None,
    }
}

fn collect<T: Argument, All: FromIterator<T>>(items: &[Value]) -> Option<All> {
    let mut read = Vec::with_capacity(items.len());
    for &item in items {
        read.push(T::read(item)?);
    }
    Some(All::from_iter(read))
}

fn entries<K: Argument, V: Argument, All: FromIterator<(K, V)>>(value: Value) -> Option<All> {
    let mut read = Vec::new();
    for (key, item) in pairs(value)? {
        // JSON writes every key as text.
        let as_number = || K::read(Value::Integer(<&str>::read(key)?.parse().ok()?));
        read.push((K::read(key).or_else(as_number)?, V::read(item)?));
    }
    Some(All::from_iter(read))
}

fn pairs(value: Value) -> Option<Vec<(Value, Value)>> {
    if let Value::Items(b'{', pairs) = value {
        return collect(pairs);
    }
    None
}

/// The values of a struct's fields, from a list of them all or from a map. One that a map leaves out is null.
pub fn fields(value: Value, names: &[&str]) -> Option<std::vec::IntoIter<Value>> {
    let mut found = vec![Value::Null; names.len()];
    match value {
        Value::Items(b'[' | b'(', items) if items.len() == names.len() => found.copy_from_slice(items),
        _ => {
            for (key, item) in pairs(value)? {
                found[names.iter().position(|&name| Some(name) == <&str>::read(key))?] = item;
            }
        }
    }
    Some(found.into_iter())
}

/// Lets a struct of the sample be given and returned as a map.
#[macro_export]
macro_rules! record {
    ($type:ident { $($field:ident),* }) => {
        impl $crate::Argument for $type {
            fn read(value: $crate::Value) -> ::std::option::Option<Self> {
                let mut fields = $crate::fields(value, &[$(::std::stringify!($field)),*])?;
                ::std::option::Option::Some(Self { $($field: $crate::Argument::read(fields.next()?)?),* })
            }
        }
        impl $crate::Returned for $type {
            fn write(&self, out: &mut $crate::results::Writer) {
                out.map(&mut [$((&::std::stringify!($field) as _, &self.$field as _)),*].into_iter());
            }
        }
    };
}

/// Lets an enum of the sample whose variants hold nothing be given and returned by their names.
#[macro_export]
macro_rules! choice {
    ($type:ident { $($variant:ident),* }) => {
        impl $crate::Argument for $type {
            fn read(value: $crate::Value) -> ::std::option::Option<Self> {
                match <&str as $crate::Argument>::read(value)? {
                    $(::std::stringify!($variant) => ::std::option::Option::Some(Self::$variant),)*
                    _ => ::std::option::Option::None,
                }
            }
        }
        impl $crate::Returned for $type {
            fn write(&self, out: &mut $crate::results::Writer) {
                $crate::Returned::write(match self { $(Self::$variant => ::std::stringify!($variant)),* }, out);
            }
        }
    };
}
