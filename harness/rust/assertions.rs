//! The macros that take the place of the standard assertions in test code. They say how each went.
use crate::frames::shorten;
use crate::tests;
use std::fmt::{Arguments, Debug};

/// An assertion in the test code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub source: &'static str,
    pub line: u32,
}

pub fn held(site: Site) {
    tests::note_success(site);
}

pub fn unmet(site: Site, message: Option<Arguments>) {
    let message = message.map(|message| message.to_string());
    let report = describe(site, "", message.as_deref().unwrap_or("it does not hold"));
    tests::note_failure(site, report, message.unwrap_or_else(|| format!("assertion failed: {}", site.source)));
}

/// A failed `assert_eq!` or `assert_ne!`. `sides` are the source and the value of each operand.
pub fn compared(site: Site, mut sides: [(&str, &dyn Debug); 2], message: Option<Arguments>) {
    if is_literal(sides[0].0) && !is_literal(sides[1].0) {
        sides.reverse();
    }
    let negation = if site.source.starts_with("assert_ne") { "not " } else { "" };
    let (actual, expected) = (format!("{:?}", sides[0].1), format!("{negation}{:?}", sides[1].1));
    let message = message.map_or(String::new(), |message| format!(": {message}"));
    tests::note_failure(site, describe(site, &expected, &actual), format!("assertion failed{message}"));
}

fn is_literal(source: &str) -> bool {
    let starts = ["true", "false", "vec!", "Some(", "None", "Ok(", "Err(", "String::"];
    !source.starts_with(char::is_alphabetic) || starts.iter().any(|start| source.starts_with(start))
}

fn describe(Site { source, line }: Site, expected: &str, actual: &str) -> String {
    let source = shorten(&source.replace('\n', " "));
    format!("{source} on line {line} of the tests\0{}\0{}", shorten(expected), shorten(actual))
}

#[macro_export]
macro_rules! assert {
    ($claim:expr $(, $($message:tt)*)?) => {{
        let site = $crate::Site { source: ::std::concat!("assert!(", ::std::stringify!($claim), ")"), line: ::std::line!() };
        match !$claim {
            false => $crate::held(site),
            true => $crate::unmet(site, $crate::message!($($($message)*)?)),
        }
    }};
}

#[macro_export]
macro_rules! assert_eq {
    ($($operands:tt)*) => { $crate::compare!("assert_eq", true, $($operands)*) };
}

#[macro_export]
macro_rules! assert_ne {
    ($($operands:tt)*) => { $crate::compare!("assert_ne", false, $($operands)*) };
}

#[macro_export]
macro_rules! compare {
    ($name:literal, $wanted:literal, $left:expr, $right:expr $(, $($message:tt)*)?) => {
        match (&$left, &$right) {
            (left, right) => {
                let source = ::std::concat!($name, "!(", ::std::stringify!($left), ", ", ::std::stringify!($right), ")");
                let site = $crate::Site { source, line: ::std::line!() };
                if (*left == *right) == $wanted {
                    $crate::held(site)
                } else {
                    let sides = [(::std::stringify!($left), &left as _), (::std::stringify!($right), &right as _)];
                    $crate::compared(site, sides, $crate::message!($($($message)*)?))
                }
            }
        }
    };
}

#[macro_export]
macro_rules! message {
    () => { ::std::option::Option::None };
    ($($message:tt)+) => { ::std::option::Option::Some(::std::format_args!($($message)+)) };
}
