//! Writes what a function returned as a plain value.
use crate::frames::shorten;
use crate::Value;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

pub trait Returned {
    fn write(&self, out: &mut Writer);
}

/// Its methods take trait objects, so that little is left to compile with each sample.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    fn tagged(&mut self, tag: u8, bytes: &[u8]) {
        self.0.push(tag);
        self.0.extend(bytes);
    }

    fn sized(&mut self, tag: u8, bytes: &[u8]) {
        self.tagged(tag, &(bytes.len() as u32).to_le_bytes());
        self.0.extend(bytes);
    }

    pub fn items(&mut self, tag: u8, items: &mut dyn ExactSizeIterator<Item = &dyn Returned>) {
        self.tagged(tag, &(items.len() as u32).to_le_bytes());
        items.for_each(|item| item.write(self));
    }

    pub fn map(&mut self, entries: &mut dyn Iterator<Item = (&dyn Returned, &dyn Returned)>) {
        self.0.push(b'{');
        for (key, item) in entries {
            key.write(self);
            item.write(self);
        }
        self.0.push(b'0');
    }

    fn foreign(&mut self, text: &str) {
        self.sized(b'?', shorten(text).as_bytes());
    }
}

macro_rules! returned {
    ($([$($generics:tt)*] $type:ty = |$value:pat_param, $out:ident| $write:expr;)*) => {$(
        impl<$($generics)*> Returned for $type {
            fn write(&self, $out: &mut Writer) {
                let $value = self;
                $write
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        returned! {
            [] $type = |&whole, out| match i32::try_from(whole) {
                Ok(small) => out.tagged(b'i', &small.to_le_bytes()),
                Err(_) => out.sized(b'D', whole.to_string().as_bytes()),
            };
        }
    )*};
}

macro_rules! tuples {
    ($(($($type:ident $item:ident),*))*) => {$(
        returned! {
            [$($type: Returned),*] ($($type,)*) = |($($item,)*), out| out.items(b'(', &mut [$($item as _),*].into_iter());
        }
    )*};
}

macro_rules! collections {
    ($($tag:literal $type:ty,)*) => {$(
        returned! { [T: Returned] $type = |all, out| out.items($tag, &mut all.iter().map(|item| item as _)); }
    )*};
}

macro_rules! pointers {
    ($($type:ty),*) => {$(
        returned! { [T: Returned + ?Sized] $type = |pointer, out| T::write(pointer, out); }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
tuples!((A a) (A a, B b) (A a, B b, C c) (A a, B b, C c, D d) (A a, B b, C c, D d, E e) (A a, B b, C c, D d, E e, F f));
collections!(b'[' [T], b'[' Vec<T>, b'[' VecDeque<T>, b'[' LinkedList<T>, b'[' BinaryHeap<T>, b'<' HashSet<T>, b'<' BTreeSet<T>,);
pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);

returned! {
    [] () = |_, out| out.0.push(b'N');
    [] bool = |&truth, out| out.0.push(if truth { b'T' } else { b'F' });
    [] f64 = |number, out| out.tagged(b'g', &number.to_le_bytes());
    // By its shortest decimal, so that 0.1 is 0.1.
    [] f32 = |number, out| number.to_string().parse::<f64>().unwrap().write(out);
    [] char = |character, out| character.to_string().write(out);
    [] str = |text, out| out.sized(b'u', text.as_bytes());
    [] String = |text, out| text.as_str().write(out);
    [] Ordering = |order, out| format!("{order:?}").write(out);
    [T: Returned + ToOwned + ?Sized] Cow<'_, T> = |held, out| T::write(held, out);
    [T: Returned] RefCell<T> = |cell, out| T::write(&cell.borrow(), out);
    [T: Returned, const N: usize] [T; N] = |items, out| items[..].write(out);
    [T: Returned] Option<T> = |option, out| match option {
        Some(value) => value.write(out),
        None => ().write(out),
    };
    [T: Returned, E: Debug] Result<T, E> = |result, out| match result {
        Ok(value) => value.write(out),
        Err(error) => out.foreign(&format!("Err({error:?})")),
    };
    [K: Returned, V: Returned] HashMap<K, V> = |map, out| out.map(&mut map.iter().map(|(key, item)| (key as _, item as _)));
    [K: Returned, V: Returned] BTreeMap<K, V> = |map, out| out.map(&mut map.iter().map(|(key, item)| (key as _, item as _)));
    [] Value = |&value, out| match value {
        Value::Null => ().write(out),
        Value::Boolean(truth) => truth.write(out),
        Value::Integer(whole) => whole.write(out),
        Value::Huge(digits) => out.sized(b'D', digits.as_bytes()),
        Value::Float(number) => number.write(out),
        Value::Text(text) => text.write(out),
        Value::Bytes(bytes) => out.sized(b's', bytes),
        Value::Items(b'{', pairs) => out.map(&mut pairs.iter().filter_map(|pair| match pair {
            Value::Items(_, [key, item]) => Some((key as _, item as _)),
            _ => None,
        })),
        Value::Items(tag, items) => out.items(tag, &mut items.iter().map(|item| item as _)),
        Value::Foreign => out.foreign("a value that Rust has no type for"),
    };
}

/// A result of any type. Of the traits below that have the same method, the compiler takes the one that applies to the type
/// and is implemented behind the most references.
pub struct Got<T>(Cell<Option<T>>);

impl<T> Got<T> {
    pub fn new(result: T) -> Self {
        Got(Cell::new(Some(result)))
    }

    fn take(&self) -> T {
        self.0.take().unwrap()
    }
}

macro_rules! ways {
    ($($way:ident for [$($generics:tt)*] $type:ty { fn $method:ident($got:ident $(, $out:ident)?) -> $gives:ty $body:block })*) => {$(
        pub trait $way<T> {
            fn $method(&self $(, $out: &mut Writer)?) -> $gives;
        }
        impl<$($generics)*> $way<T> for $type {
            fn $method(&self $(, $out: &mut Writer)?) -> $gives {
                let $got = self.take();
                $body
            }
        }
    )*};
}

ways! {
    ShownError for [T, E: Debug] &&Got<Result<T, E>> {
        fn unless_error(result) -> Result<T, String> { result.map_err(|error| format!("Err: {error:?}")) }
    }
    AnyError for [T, E] &Got<Result<T, E>> {
        fn unless_error(result) -> Result<T, String> { result.map_err(|_| format!("Err: {}", std::any::type_name::<E>())) }
    }
    NoError for [T] Got<T> {
        fn unless_error(result) -> Result<T, String> { Ok(result) }
    }
    Plain for [T: Returned] &&&Got<T> {
        fn write_to(result, out) -> () { result.write(out) }
    }
    Lazy for [Item: Returned, T: Iterator<Item = Item>] &&Got<T> {
        fn write_to(result, out) -> () { result.collect::<Vec<Item>>().write(out) }
    }
    Shown for [T: Debug] &Got<T> {
        fn write_to(result, out) -> () { out.foreign(&format!("{result:?}")) }
    }
    Opaque for [T] Got<T> {
        fn write_to(_result, out) -> () { out.foreign(std::any::type_name::<T>()) }
    }
}
