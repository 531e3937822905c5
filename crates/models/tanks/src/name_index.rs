//! Finding a tank or a link by its name, without going through them all.

use sloshbox_kit::text::quote;
use sloshbox_kit::{Result, Subject, names, refuse};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct NameIndex {
    /// By the name with its signs, so that "A+" and "A-" are two parts.
    with_signs: BTreeMap<String, Subject>,
    /// By its letters and digits alone; `None` where several parts share those.
    without_signs: BTreeMap<String, Option<Subject>>,
}

impl NameIndex {
    pub fn insert(&mut self, name: &str, part: Subject) -> Result<()> {
        match self.with_signs.insert(names::fold_keeping_signs(name), part) {
            Some(Subject::Node(_)) if matches!(part, Subject::Node(_)) => {
                refuse!("two tanks are named {}", quote(name))
            }
            Some(_) => refuse!("the name {} is taken", quote(name)),
            None => {}
        }
        let entry = self.without_signs.entry(names::fold(name));
        entry.and_modify(|only| *only = None).or_insert(Some(part));
        Ok(())
    }

    /// A name's signs may be left out or mistyped, as long as only one part can be meant.
    pub fn find(&self, name: &str) -> Option<Subject> {
        let exact = self.with_signs.get(&names::fold_keeping_signs(name)).copied();
        exact.or_else(|| *self.without_signs.get(&names::fold(name))?)
    }

    /// "valve", or else "valve 2", "valve 3" and so on, from `number`.
    pub fn free_name(&self, noun: &str, number: usize) -> String {
        let numbered = |n| if n == 1 { noun.to_owned() } else { format!("{noun} {n}") };
        let is_free = |name: &String| !self.without_signs.contains_key(&names::fold(name));
        (number.max(1)..).map(numbered).find(is_free).unwrap_or_default()
    }
}
