//! Writing JSON with its keys in a set order.

/// Something that can be a JSON value.
pub(crate) trait ToJson {
    fn json(&self) -> String;
}

/// JSON that is written already.
pub(crate) struct Raw(pub String);

pub(crate) type Members = Vec<(&'static str, String)>;

/// The members of an object: `members!["key": value, …]`.
macro_rules! members {
    ($($key:literal: $value:expr),* $(,)?) => {
        vec![$(($key, $crate::json::ToJson::json(&$value))),*]
    };
}
pub(crate) use members;

pub(crate) fn object<K: AsRef<str>>(members: impl IntoIterator<Item = (K, String)>) -> Raw {
    let members: Vec<String> = members
        .into_iter()
        .map(|(key, value)| format!("{}:{value}", key.as_ref().json()))
        .collect();
    Raw(format!("{{{}}}", members.join(",")))
}

pub(crate) fn array(values: impl IntoIterator<Item: ToJson>) -> Raw {
    let values: Vec<String> = values.into_iter().map(|value| value.json()).collect();
    Raw(format!("[{}]", values.join(",")))
}

macro_rules! to_json {
    ($($type:ty => |$value:ident| $json:expr;)*) => {
        $(impl ToJson for $type {
            fn json(&self) -> String {
                let $value = self;
                $json
            }
        })*
    };
}

to_json! {
    Raw => |raw| raw.0.clone();
    bool => |flag| flag.to_string();
    u64 => |number| crate::Count::from(*number).to_json();
    usize => |number| (*number as u64).json();
    str => |text| serde_json::Value::from(text).to_string();
    String => |text| text.as_str().json();
    crate::Count => |count| count.to_json();
    crate::Position => |position| position.to_json();
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn json(&self) -> String {
        T::json(self)
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn json(&self) -> String {
        self.as_ref().map_or("null".into(), T::json)
    }
}
