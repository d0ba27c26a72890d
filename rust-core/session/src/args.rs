//! A call's arguments, with errors that name the call and what it takes.

use std::time::Duration;

use desktop::{Error, Result, suggest};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tree::Pattern;

pub struct Args<'a> {
    pub call: &'a str,
    pub handle: usize,
    /// The handle was made with `foreground: true`.
    pub foreground: bool,
    /// The first argument is a function's source.
    pub is_function: bool,
    values: &'a Value,
}

impl<'a> Args<'a> {
    pub fn new(call: &'a str, params: &'a Value) -> Self {
        let handle = params["app"].as_u64().and_then(|handle| handle.try_into().ok()).unwrap_or(usize::MAX);
        let (foreground, is_function) = (params["foreground"] == true, params["isFunction"] == true);
        Self { call, handle, foreground, is_function, values: &params["args"] }
    }

    /// Null where the script gave nothing.
    pub fn get(&self, position: usize) -> &'a Value {
        &self.values[position]
    }

    pub fn all(&self) -> &'a [Value] {
        self.values.as_array().map_or(&[], Vec::as_slice)
    }

    pub fn string(&self, position: usize, what: &str) -> Result<&'a str> {
        self.get(position).as_str().ok_or_else(|| {
            Error::invalid(format!(
                "{} needs {what} as a string, and got {}.",
                self.call,
                kind(self.get(position))
            ))
        })
    }

    /// The options at `position`, which must be the last argument.
    pub fn options(&self, position: usize, known: &[&[&str]]) -> Result<Options<'a>> {
        if self
            .values
            .as_array()
            .is_some_and(|all| all.iter().skip(position + 1).any(|extra| !extra.is_null()))
        {
            return Err(Error::invalid(format!("{0} got too many arguments. See help(\"{0}\").", self.call)));
        }
        Options::new(self.call, "option", self.get(position), known)
    }
}

/// An object whose keys are all known.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    call: &'a str,
    value: &'a Value,
}

impl<'a> Options<'a> {
    pub fn new(call: &'a str, noun: &str, value: &'a Value, known: &[&[&str]]) -> Result<Self> {
        let known = known.concat();
        let listed = || if known.is_empty() { "none".into() } else { known.join(", ") };
        if !value.is_null() && !value.is_object() {
            let got = kind(value);
            return Err(Error::invalid(format!(
                "{call} got {got} where it takes an object of {noun}s: {}.",
                listed()
            )));
        }
        let mut keys = value.as_object().into_iter().flat_map(|object| object.keys());
        if let Some(unknown) = keys.find(|key| !known.contains(&key.as_str())) {
            let near = suggest::nearest(unknown, known.iter().copied(), 1);
            let hint = near.first().map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
            let unknown = tree::quote(unknown, 40);
            return Err(Error::invalid(format!(
                "Unknown {noun} {unknown} for {call}.{hint} Known: {}.",
                listed()
            )));
        }
        Ok(Self { call, value })
    }

    pub fn raw(&self, name: &str) -> &'a Value {
        &self.value[name]
    }

    /// `expected` completes "… must be".
    pub fn get<T: DeserializeOwned>(&self, name: &str, expected: &str) -> Result<Option<T>> {
        Option::<T>::deserialize(self.raw(name)).map_err(|_| self.wrong(name, expected))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.get(name, "true or false")
    }

    pub fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.flag(name)?.unwrap_or(false))
    }

    pub fn emits(&self) -> Result<bool> {
        Ok(self.flag("emit")?.unwrap_or(true))
    }

    pub fn count(&self, name: &str, range: std::ops::RangeInclusive<usize>) -> Result<Option<usize>> {
        let expected = match *range.end() {
            usize::MAX => format!("a whole number from {}", range.start()),
            end => format!("a whole number from {} to {end}", range.start()),
        };
        match self.get(name, &expected)? {
            Some(count) if !range.contains(&count) => Err(self.wrong(name, &expected)),
            count => Ok(count),
        }
    }

    pub fn duration(&self, name: &str, default: Duration) -> Result<Duration> {
        const EXPECTED: &str = "a number of milliseconds, 0 or more";
        match self.get::<f64>(name, EXPECTED)? {
            None => Ok(default),
            Some(ms) if ms >= 0.0 => Ok(Duration::from_millis((ms as u64).min(state::MAX_TIMEOUT_MS))),
            Some(_) => Err(self.wrong(name, EXPECTED)),
        }
    }

    pub fn pattern(&self, name: &str) -> Result<Option<Pattern>> {
        match self.raw(name) {
            Value::Null => Ok(None),
            value => pattern(value)?.map(Some).ok_or_else(|| self.wrong(name, "a string or a RegExp")),
        }
    }

    pub fn wrong(&self, name: &str, expected: &str) -> Error {
        Error::invalid(format!("In {}, {name} must be {expected}.", self.call))
    }
}

/// `None` for a value that is not text, a number or a RegExp.
pub fn pattern(value: &Value) -> Result<Option<Pattern>> {
    match value {
        Value::String(text) => Ok(Some(Pattern::words(text))),
        Value::Number(number) => Ok(Some(Pattern::words(&number.to_string()))),
        _ => {
            let flags = value["flags"].as_str().unwrap_or_default();
            value["$regex"].as_str().map(|source| Pattern::regex(source, flags)).transpose()
        }
    }
}

/// Names a value's type and not its content, which may be a password.
pub fn kind(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}
