//! Calls the function with each list of arguments.
use crate::frames::{print, send, shorten, take_input};
use crate::results::Writer;
use crate::value::Reader;
use crate::{panics, Argument, Returned, Value};
use std::os::raw::c_long;
use std::panic::{self, AssertUnwindSafe};

pub struct Call {
    given: &'static [Value],
    /// Each argument so far, or for `&mut` what it points to.
    current: Vec<*const dyn Returned>,
    started: f64,
    pub result: Writer,
}

/// Why the arguments do not fit the signature.
struct Misfit(String);

impl Call {
    pub fn argument<T: Argument + 'static>(&mut self) -> T {
        let given = &self.given[self.current.len()];
        match T::lend(*given) {
            Some((argument, lent)) => {
                self.current.push(lent.unwrap_or(given));
                argument
            }
            None => refuse(given, std::any::type_name::<T>()),
        }
    }

    pub fn start_clock(&mut self) {
        self.started = cpu_seconds();
    }

    pub fn stop_clock(&mut self) {
        self.result.0.extend((cpu_seconds() - self.started).to_le_bytes());
    }

    fn send_arguments(&self) {
        let unread = self.given[self.current.len()..].iter().map(|value| value as &dyn Returned);
        // The call is over, and its result has been written, so nothing else refers to them.
        let all: Vec<_> = self.current.iter().map(|&pointer| unsafe { &*pointer }).chain(unread).collect();
        let mut out = Writer::default();
        out.items(b'[', &mut all.into_iter());
        send("A", &out.0);
    }
}

fn refuse(given: &Value, type_name: &str) -> ! {
    // "alloc::vec::Vec<i32>" is "Vec<i32>" to its author.
    let short: String = type_name.split_inclusive([' ', '<', '(', '[', '&']).map(|part| part.rsplit("::").next().unwrap()).collect();
    panic::resume_unwind(Box::new(Misfit(format!("{:.200} is not a value of type {short}", format!("{given:?}")))))
}

fn cpu_seconds() -> f64 {
    extern "C" {
        fn clock() -> c_long;
    }
    unsafe { clock() as f64 / 1e6 }
}

/// `function` is the closure that `serve!` makes.
pub fn serve(arity: usize, function: fn(&mut Call) -> Result<(), String>) {
    let mut input = Reader(take_input());
    let marker = std::fs::read("assize-observe").ok();
    panics::record();
    print(marker.as_deref().unwrap_or_default());
    send("L", b"");
    while !input.0.is_empty() {
        let given = if let Value::Items(_, items) = Reader(input.sized()).value() { items } else { &[] };
        let mut call = Call { given, current: Vec::new(), started: 0.0, result: Writer::default() };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            if given.len() != arity {
                panic::resume_unwind(Box::new(Misfit(format!("the function does not take {} of them", given.len()))));
            }
            function(&mut call).map_err(|error| shorten(&error))
        }));
        if let Some(marker) = &marker {
            print(marker);
            call.send_arguments();
        }
        let outcome = outcome.unwrap_or_else(|payload| match payload.downcast_ref() {
            Some(Misfit(why)) => Err(format!("the arguments do not fit the signature: {why}")),
            None => Err(panics::caught(&*payload).text),
        });
        match outcome {
            Ok(()) => send("V", &call.result.0),
            Err(text) => send("E", text.as_bytes()),
        }
    }
}

/// `serve!((a: _, b: _) add(a, b))`. The compiler infers the types of the arguments from the call.
#[macro_export]
macro_rules! serve {
    (($($name:ident: $type:ty),*) $call:expr) => {
        $crate::calls::serve(<[&str]>::len(&[$(::std::stringify!($name)),*]), |call| {
            $(let $name: $type = call.argument();)*
            call.start_clock();
            let result = $call;
            call.stop_clock();
            {
                use $crate::results::*;
                let value = (&&&Got::new(result)).unless_error()?;
                (&&&&Got::new(value)).write_to(&mut call.result);
            }
            ::std::result::Result::Ok(())
        })
    };
}
