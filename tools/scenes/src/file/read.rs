//! Reading objects: finds each key in any letter case, and refuses the unknown, the repeated and the missing.

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::{Choice, Keys, Record, Value, text};
use crate::error::{Error, Result, advice, nearest, quoted};

/// Parses `text`, which holds one value. The parser bounds the nesting, at 512 levels.
pub(super) fn document<T: Value>(text: &str) -> Result<T> {
    // Without its comma, `[1 -2]` could be two numbers or a subtraction.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let found = text.get(error.range().start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let place = if found.is_empty() { String::new() } else { format!(", at {}", quoted(found)) };
        let cause = error.kind().to_string().to_ascii_lowercase();
        Error::new(format!("not valid JSON: {cause} (column {}{place})", error.column_display()))
            .on_line(error.line_display())
    })?;
    let value = parsed.value.ok_or_else(|| Error::new("empty; a scene is a JSON object with the key \"bodies\""))?;
    T::read(Node { value: &value, text })
}

/// A parsed value, with the text in which to find its line.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) value: &'a ast::Value<'a>,
    pub(super) text: &'a str,
}

impl Node<'_> {
    /// Whether this is an object with `key`, in any letter case.
    pub(crate) fn has(self, key: &str) -> bool {
        let properties = self.value.as_object().map_or(&[][..], |object| &object.properties);
        properties.iter().any(|property| property.name.as_str().eq_ignore_ascii_case(key))
    }

    pub(super) fn error(self, cause: impl std::fmt::Display) -> Error {
        self.error_at(self.value, cause)
    }

    fn error_at(self, place: &impl Ranged, cause: impl std::fmt::Display) -> Error {
        Error::new(cause).on_line(text::line_after(&self.text.as_bytes()[..place.start()]))
    }

    pub(super) fn expected(self, what: &str) -> Error {
        let found = match self.value {
            ast::Value::StringLit(string) => format!("the text {}", quoted(&string.value)),
            ast::Value::NumberLit(number) => quoted(number.value).replace('"', ""),
            ast::Value::BooleanLit(boolean) => boolean.value.to_string(),
            ast::Value::Object(_) => "an object".to_owned(),
            ast::Value::Array(array) => format!("a list of {}", array.elements.len()),
            ast::Value::NullKeyword(_) => "null".to_owned(),
        };
        self.error(format!("expected {what}, found {found}"))
    }
}

pub(super) fn record<T: Record>(node: Node<'_>) -> Result<T> {
    let ast::Value::Object(object) = node.value else { return Err(node.expected("an object in braces")) };
    let mut reader = Reader { node, properties: &object.properties, known: Vec::with_capacity(16), missing: None };
    let mut record = T::blank();
    match record.keys(&mut reader).and_then(|()| reader.finish()) {
        Ok(()) => Ok(record),
        Err(error) if record.body_name().is_some() => Err(error.in_body(record.body_name())),
        Err(error) => Err(error),
    }
}

struct Reader<'a> {
    node: Node<'a>,
    properties: &'a [ast::ObjectProp<'a>],
    /// The keys that the record has asked for.
    known: Vec<&'static str>,
    /// Held back until the end, since a key is most often missing because it is misspelt.
    missing: Option<&'static str>,
}

impl<'a> Reader<'a> {
    fn find(&mut self, key: &'static str) -> Result<Option<Node<'a>>> {
        self.known.push(key);
        let mut matches = self.properties.iter().filter(|property| property.name.as_str().eq_ignore_ascii_case(key));
        match (matches.next(), matches.next()) {
            (_, Some(again)) => Err(self.node.error_at(again, "this key is repeated; keep one").under(key)),
            (found, None) => Ok(found.map(|property| Node { value: &property.value, ..self.node })),
        }
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        self.properties.iter().map(|property| property.name.as_str())
    }

    fn unknown(&self, property: &ast::ObjectProp<'_>) -> Error {
        let key = property.name.as_str();
        self.node.error_at(property, format!("unknown key {}; {}", quoted(key), advice(key, &self.known)))
    }

    fn finish(&self) -> Result<()> {
        let is_known = |name: &str| self.known.iter().any(|key| key.eq_ignore_ascii_case(name));
        if let Some(property) = self.properties.iter().find(|property| !is_known(property.name.as_str())) {
            return Err(self.unknown(property));
        }
        self.missing.map_or(Ok(()), |key| Err(self.node.error(format!("the key \"{key}\" is missing"))))
    }
}

impl Keys for Reader<'_> {
    fn required<T: Value>(&mut self, key: &'static str, field: &mut T) -> Result<()> {
        match self.find(key)? {
            Some(node) => *field = T::read(node).map_err(|error| error.under(key))?,
            None => self.missing = self.missing.or(Some(key)),
        }
        Ok(())
    }

    fn optional<T: Value>(&mut self, key: &'static str, field: &mut T, default: T) -> Result<()> {
        *field = self.find(key)?.map_or(Ok(default), T::read).map_err(|error| error.under(key))?;
        Ok(())
    }

    fn choice<T: Choice>(&mut self, key: &'static str, field: &mut T, default: T) -> Result<()> {
        *field = self.find(key)?.map_or(Ok(default), variant).map_err(|error| error.under(key))?;
        Ok(())
    }

    fn tag<T: Choice>(&mut self, key: &'static str, field: &mut T) -> Result<()> {
        if let Some(node) = self.find(key)? {
            *field = variant(node).map_err(|error| error.under(key))?;
            return Ok(());
        }
        if let Some(misspelt) = self.properties.iter().find(|property| nearest(property.name.as_str(), [key]).is_some())
        {
            return Err(self.unknown(misspelt));
        }
        let implied = T::implied(|key| self.names().any(|name| name.eq_ignore_ascii_case(key))).and_then(named);
        *field = implied.ok_or_else(|| {
            self.node.error(format!("the key \"{key}\" is missing; it is one of: {}", names::<T>().join(", ")))
        })?;
        Ok(())
    }
}

fn variant<T: Choice>(node: Node<'_>) -> Result<T> {
    let ast::Value::StringLit(string) = node.value else {
        return Err(node.expected(&format!("a name in quotes ({})", names::<T>().join(", "))));
    };
    let name = &string.value;
    named(name).ok_or_else(|| node.error(format!("unknown type {}; {}", quoted(name), advice(name, &names::<T>()))))
}

fn named<T: Choice>(name: &str) -> Option<T> {
    T::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, variant)| variant.clone())
}

fn names<T: Choice>() -> Vec<&'static str> {
    T::NAMES.iter().map(|&(name, _)| name).collect()
}
