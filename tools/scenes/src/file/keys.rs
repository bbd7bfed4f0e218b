//! The parts from which the objects of a file are declared.

use serde::de::{DeserializeOwned, Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::names::keys_of;
use crate::error::{Error, Result, advice};

/// Declares the keys of an object, in the order in which they are written.
///
/// This serves where a key's default, or whether it is allowed at all, depends on another key. Serde's tagged enums and
/// `flatten` would buffer the object, and so lose the line and the path of a fault inside it.
macro_rules! keys {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($key:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Default, serde::Deserialize, serde::Serialize)]
        #[serde(default, deny_unknown_fields)]
        $visibility struct $name {
            $(#[serde(skip_serializing_if = "crate::file::Key::is_absent")] $key: crate::file::Key<$type>,)+
        }

        impl crate::file::Keys for $name {
            fn states(&self) -> impl AsRef<[(&'static str, crate::file::State)]> {
                [$((stringify!($key), self.$key.state())),+]
            }
        }
    };
}

pub(crate) use keys;

/// One key of an object. Unlike an `Option`, it does not take `null` for an absent value.
#[derive(Default)]
pub(crate) enum Key<T> {
    #[default]
    Absent,
    Given(T),
    /// The object has asked for this key, so it is one that its `type` allows.
    Taken,
}

pub(crate) type State = Key<()>;

impl<T> Key<T> {
    /// A key that is written only if it differs from its default.
    pub(crate) fn unless(value: T, default: T) -> Self
    where
        T: PartialEq,
    {
        if value == default { Self::Absent } else { Self::Given(value) }
    }

    pub(crate) fn take(&mut self) -> Option<T> {
        match std::mem::replace(self, Self::Taken) {
            Self::Given(value) => Some(value),
            Self::Absent | Self::Taken => None,
        }
    }

    pub(crate) fn or(&mut self, default: T) -> T {
        self.take().unwrap_or(default)
    }

    pub(crate) fn required(&mut self, key: &str) -> Result<T> {
        self.take().ok_or_else(|| missing(key))
    }

    pub(crate) fn is_absent(&self) -> bool {
        !matches!(self, Self::Given(_))
    }

    pub(crate) fn state(&self) -> State {
        match self {
            Self::Absent => Key::Absent,
            Self::Given(_) => Key::Given(()),
            Self::Taken => Key::Taken,
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::Given)
    }
}

impl<T: Serialize> Serialize for Key<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Given(value) => value.serialize(serializer),
            Self::Absent | Self::Taken => serializer.serialize_none(),
        }
    }
}

/// Takes a setting, if the object's `type` has a use for it.
pub(crate) fn take_if<T>(is_used: bool, key: &mut Key<Option<T>>) -> Option<T> {
    if is_used { key.or(None) } else { None }
}

/// The reverse of [`take_if`].
pub(crate) fn give_if<T: PartialEq>(is_used: bool, value: Option<T>) -> Key<Option<T>> {
    Key::unless(value.filter(|_| is_used), None)
}

/// The refusal of an object that does not say which of the variants of `T` it is.
pub(crate) fn missing_type<T: DeserializeOwned>() -> Error {
    Error::new(format!("{}; it is one of: {}", missing("type"), keys_of::<T>().join(", ")))
}

pub(super) fn missing(key: &str) -> Error {
    Error::new(format!("the key \"{key}\" is missing"))
}

/// A struct that [`keys!`] has declared.
pub(crate) trait Keys {
    fn states(&self) -> impl AsRef<[(&'static str, State)]>;

    /// The keys that have been taken.
    fn taken(&self) -> Vec<&'static str> {
        let states = self.states();
        let taken = states.as_ref().iter().filter(|(_, state)| matches!(state, Key::Taken));
        taken.map(|(key, _)| key.trim_start_matches("r#")).collect()
    }

    /// Refuses a key that was given and never taken, because it belongs to another `type`.
    fn refuse_the_rest(&self) -> Result<()> {
        match self.states().as_ref().iter().find(|(_, state)| !state.is_absent()) {
            Some((key, _)) => Err(Error::new(format!("unknown key \"{key}\"; {}", advice(key, &self.taken())))),
            None => Ok(()),
        }
    }
}

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The one version of the format that there is.
pub(crate) struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match u64::deserialize(deserializer) {
            Ok(1) => Ok(Self),
            _ => Err(D::Error::invalid_value(Unexpected::Unit, &"1, the only version that this Talux reads")),
        }
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_u64(1)
    }
}
