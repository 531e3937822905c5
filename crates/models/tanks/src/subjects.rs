//! Finding and naming the network's parts. Tanks, pipes and machines are its nodes.

use crate::network::Network;
use sloshbox_kit::diagram::{Diagram, LINKS, NODES};
use sloshbox_kit::text::quote;
use sloshbox_kit::{Area, Edit, Group, Result, Spot, Subject, Subjects, names, refuse};

/// A mistyped name is compared with at most this many others.
pub const MOST_COMPARED: usize = 2000;

impl Network {
    pub fn nodes(&self) -> Group {
        Group::Nodes(self.plan.tanks.len() as u32)
    }

    pub fn links(&self) -> Group {
        Group::Links(self.plan.links.len() as u32)
    }

    /// The subject, if it is a part that this network has.
    pub fn existing(&self, subject: Subject) -> Option<Subject> {
        self.part_name(subject).map(|_| subject)
    }

    fn part_name(&self, subject: Subject) -> Option<&str> {
        match subject {
            Subject::Node(n) => Some(&self.plan.tanks.get(n as usize)?.name),
            Subject::Link(n) => Some(self.plan.link_names.get(n as usize)?),
            _ => None,
        }
    }
}

impl Subjects for Network {
    fn subject_at(&self, address: Area) -> Option<Subject> {
        let n = u32::try_from(address.x).ok()?;
        match address.y {
            NODES => self.existing(Subject::Node(n)),
            LINKS => self.existing(Subject::Link(n)),
            _ => None,
        }
    }

    fn address_of(&self, subject: Subject) -> Option<Area> {
        match self.existing(subject)? {
            Subject::Node(n) => Some(Area::of(Spot::new(n as i32, NODES))),
            Subject::Link(n) => Some(Area::of(Spot::new(n as i32, LINKS))),
            _ => None,
        }
    }

    fn name(&self, subject: Subject) -> String {
        self.part_name(subject).unwrap_or_default().to_owned()
    }

    fn id(&self, subject: Subject) -> String {
        self.name(subject)
    }

    fn find(&self, name: &str) -> Result<Subject> {
        if let Some(part) = self.plan.name_index.find(name) {
            return Ok(part);
        }
        let parts = self.nodes().subjects().chain(self.links().subjects()).take(MOST_COMPARED);
        match names::nearest(name, &mut parts.filter_map(|part| self.part_name(part))) {
            Some((near, _)) => {
                refuse!("nothing is named {}; the nearest is {}", quote(name), quote(near))
            }
            None => refuse!("nothing is named {}", quote(name)),
        }
    }

    fn group(&self, selected: Option<Subject>) -> Group {
        match selected {
            Some(Subject::Node(_)) => self.nodes(),
            Some(Subject::Link(_)) => self.links(),
            _ if self.plan.links.is_empty() => self.nodes(),
            _ => self.links(),
        }
    }

    fn notable(&self, most: usize) -> Vec<Subject> {
        let first_half = |group: Group| group.subjects().take(most / 2);
        first_half(self.links()).chain(first_half(self.nodes())).collect()
    }

    fn related(&self, subject: Subject) -> Vec<Subject> {
        let links = &self.plan.links;
        match self.existing(subject) {
            Some(Subject::Link(n)) => {
                let [from, to] = links[n as usize].ends;
                let is_backwards = self.pressure(to as usize) > self.pressure(from as usize);
                let ends = if is_backwards { [to, from] } else { [from, to] };
                ends.map(Subject::Node).into()
            }
            Some(Subject::Node(tank)) => {
                let joined = (0..).zip(links).filter(|(_, link)| link.ends.contains(&tank));
                joined.map(|(n, _)| Subject::Link(n)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Typing sets a part's first property.
    fn typed(&self, part: Subject, text: &str) -> Option<Edit> {
        let key = self.properties(part).into_iter().next()?.key;
        Some(Edit::Adjust { part: self.name(part), key, value: text.to_owned() })
    }
}
