//! JSON that is worked out as it is written. Held whole, a large map's takes hundreds of megabytes.

use serde_json::Value;

#[non_exhaustive]
pub enum Report<'a> {
    Whole(Value),
    List(Box<dyn Iterator<Item = Report<'a>> + 'a>),
    Object(Vec<(&'static str, Report<'a>)>),
}

impl<'a> Report<'a> {
    pub fn whole(value: impl Into<Value>) -> Self {
        Self::Whole(value.into())
    }

    /// A list whose items are made one at a time.
    pub fn list(items: impl Iterator<Item = Value> + 'a) -> Self {
        Self::List(Box::new(items.map(Self::Whole)))
    }

    pub fn into_value(self) -> Value {
        match self {
            Self::Whole(value) => value,
            Self::List(items) => items.map(Self::into_value).collect(),
            Self::Object(fields) => {
                fields.into_iter().map(|(key, field)| (key, field.into_value())).collect()
            }
        }
    }

    /// Writes the very bytes that [`Report::into_value`] would print as.
    pub fn write(self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        match self {
            Self::Whole(value) => Ok(serde_json::to_writer(out, &value)?),
            Self::List(items) => {
                out.write_all(b"[")?;
                for (n, item) in items.enumerate() {
                    out.write_all(if n == 0 { b"" } else { b"," })?;
                    item.write(out)?;
                }
                out.write_all(b"]")
            }
            Self::Object(fields) => {
                // As in JSON's own map, keys are sorted and the last of a name stands.
                let fields: std::collections::BTreeMap<_, _> = fields.into_iter().collect();
                out.write_all(b"{")?;
                for (n, (key, field)) in fields.into_iter().enumerate() {
                    write!(out, "{}\"{key}\":", if n == 0 { "" } else { "," })?;
                    field.write(out)?;
                }
                out.write_all(b"}")
            }
        }
    }
}
