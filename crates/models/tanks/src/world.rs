use crate::edit::NO_TILES;
use crate::layout::MOST_DRAWN;
use crate::link::{Kind, Link};
use crate::network::{Network, Repairs};
use crate::tank::Sort;
use crate::{TICKS_PER_SECOND, controls, draw, explain, plain, throughput};
use serde_json::{Value, json};
use sloshbox_kit::diagram::{Diagram, LINKS, NODES, Part, Property};
use sloshbox_kit::frame::{Frame, View};
use sloshbox_kit::text::quote;
use sloshbox_kit::{
    Area, Controls, Edit, Experiment, Explanation, Ledger, Precision, Report, Result, Spot,
    StateHasher, Study, Table, World, names, refuse,
};

/// In tiles. An adjustment touches one part, however large the network.
const ADJUSTMENT_WORK: u64 = 100;

/// What a spot stands for.
#[derive(Clone, Copy)]
pub enum Item {
    Link(usize),
    Tank(usize),
}

impl Network {
    pub fn item(&self, spot: Spot) -> Option<Item> {
        self.row(spot.y)
            .contains(spot)
            .then(|| if spot.y == LINKS { Item::Link } else { Item::Tank }(spot.x as usize))
    }
}

impl Diagram for Network {
    fn extent(&self) -> Area {
        self.plan.extent()
    }

    fn row(&self, y: i32) -> Area {
        Area::new(
            0,
            y,
            if y == LINKS { self.plan.links.len() } else { self.plan.tanks.len() } as i32,
            1,
        )
    }

    fn name(&self, spot: Spot) -> &str {
        match self.item(spot) {
            Some(Item::Link(n)) => &self.plan.link_names[n],
            Some(Item::Tank(n)) => &self.plan.tanks[n].name,
            None => "",
        }
    }

    fn parts(&self) -> Vec<Part> {
        let part = |spot, body, opens_on_tap| Part {
            spot,
            name: self.name(spot).to_owned(),
            body,
            opens_on_tap,
        };
        let links = self.plan.badges().into_iter().map(|(n, at)| {
            let link = &self.plan.links[n];
            part(
                Spot::new(n as i32, LINKS),
                Area::new(at.x - 3, at.y - 3, 6, 6),
                link.kind == Kind::Breach && !link.is_open,
            )
        });
        let tanks = (0..self.plan.tanks.len().min(MOST_DRAWN))
            .map(|n| part(Spot::new(n as i32, NODES), self.plan.body(n), false));
        tanks.chain(links).collect()
    }

    fn properties(&self, spot: Spot) -> Vec<Property> {
        match self.item(spot) {
            Some(Item::Link(n)) => controls::of_link(self, n),
            Some(Item::Tank(n)) => controls::of_tank(self, n),
            None => Vec::new(),
        }
    }

    fn reading(&self, spot: Spot) -> f64 {
        match self.item(spot) {
            Some(Item::Link(n)) => self.moved[n] * f64::from(TICKS_PER_SECOND) + 0.0,
            Some(Item::Tank(n)) => self.pressure(n),
            None => 0.0,
        }
    }

    fn partner(&self, spot: Spot) -> Option<Spot> {
        match self.item(spot)? {
            Item::Link(n) => Some(Spot::new(self.plan.links[n].ends[0] as i32, NODES)),
            Item::Tank(n) => self
                .plan
                .links
                .iter()
                .position(|link| link.ends.contains(&(n as u32)))
                .map(|link| Spot::new(link as i32, LINKS)),
        }
    }

    fn work(&self) -> u64 {
        (1 + 10 * (self.plan.links.len() + self.plan.tanks.len()) + 3 * self.pipes.amounts.len())
            as u64
    }

    fn find(&self, name: &str) -> Result<Spot> {
        if let Some(spot) = self.plan.directory.find(name) {
            return Ok(spot);
        }
        let all = [NODES, LINKS].into_iter().flat_map(|y| self.row(y).spots());
        match names::nearest(name, &mut all.take(2000).map(|spot| self.name(spot))) {
            Some((near, _)) => {
                refuse!("nothing is named {}; the nearest is {}", quote(name), quote(near))
            }
            None => refuse!("nothing is named {}", quote(name)),
        }
    }
}

impl World for Network {
    fn tick(&self) -> u32 {
        self.tick
    }

    fn step(&mut self) {
        self.advance(&mut |_, _, _| {});
    }

    /// The plain form knows no repairs.
    fn step_readably(&mut self) {
        if self.plan.repairs == Repairs::default() { plain::step(self) } else { self.step() }
    }

    fn still_since(&self) -> Option<u32> {
        (self.quiet_since < self.tick).then_some(self.quiet_since)
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        let numbers = 2 * (self.amounts.len() + self.pipes.amounts.len())
            + self.kelvins.len()
            + self.moved.len();
        // Later states share the plan, but each changed start has its own.
        size_of::<Self>()
            + 8 * numbers
            + if self.tick == 0 { 120 * (self.plan.links.len() + self.plan.tanks.len()) } else { 0 }
    }

    fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        self.amounts
            .iter()
            .chain(&self.kelvins)
            .chain(&self.pipes.amounts)
            .for_each(|number| hasher.bytes(&number.to_le_bytes()));
        hasher.finish()
    }

    fn area(&self) -> Area {
        Area::new(0, 0, self.row(LINKS).width.max(self.row(NODES).width).max(1), 2)
    }

    /// An edit names its part as the scene spells it.
    fn check(&self, edit: &Edit) -> Result<Edit> {
        let mut plain = edit.clone();
        match &mut plain {
            Edit::Adjust { part, key, value } => {
                *part = self.name(self.check_adjustment(part, key, value)?).to_owned()
            }
            Edit::Build { part, key, .. } if key != "add" => {
                *part = self.name(self.find(part)?).to_owned()
            }
            _ if edit.is_for_start() => {}
            _ => refuse!("{NO_TILES}"),
        }
        Ok(plain)
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        match edit {
            Edit::Adjust { part, key, value } => self.adjust(part, key, value)?,
            _ => *self = self.rebuilt(edit)?,
        }
        Ok(())
    }

    fn edit_work(&self, _: &Edit) -> Result<u64> {
        Ok(ADJUSTMENT_WORK)
    }

    /// Typing sets a part's first property.
    fn typed(&self, spot: Spot, text: &str) -> Edit {
        let key = self
            .properties(spot)
            .into_iter()
            .next()
            .map(|property| property.key)
            .unwrap_or_default();
        Edit::Adjust { part: self.name(spot).to_owned(), key, value: text.to_owned() }
    }

    fn mass(&self, spot: Spot) -> f32 {
        self.reading(spot) as f32
    }

    fn token(&self, spot: Spot) -> String {
        self.name(spot).to_owned()
    }

    fn ledger(&self) -> Ledger {
        self.books.ledger(self)
    }

    fn cautions(&self) -> Vec<String> {
        let (plan, mut cautions) = (&*self.plan, Vec::new());
        if plan.tanks.len().max(plan.links.len()) > MOST_DRAWN {
            cautions.push(format!(
                "Only the first {MOST_DRAWN} tanks and links are drawn. The table has them all."
            ));
        }
        let is_idle_wall = |link: &Link| link.kind == Kind::Wall && !plan.repairs.temperature;
        if let Some(n) = plan.links.iter().take(MOST_DRAWN).position(is_idle_wall) {
            cautions.push(format!(
                "{} passes heat only once Temperature is on.",
                quote(&plan.link_names[n])
            ));
        }
        cautions
    }

    fn controls(&self) -> Controls {
        controls::describe(self)
    }

    fn table(&self, _: &str, spots: &[Spot], precision: Precision) -> Table {
        explain::table(self, spots, precision)
    }

    fn explain(&self, spot: Spot, precision: Precision) -> Explanation {
        explain::item(self, spot, precision)
    }

    fn draw(&self, view: &View, frame: &mut Frame) {
        draw::picture(self, view, frame);
    }

    fn diagram(&self) -> Option<&dyn Diagram> {
        Some(self)
    }

    fn pack(&self) -> Vec<u8> {
        Value::Object(
            Network::write(self).into_iter().map(|(key, value)| (key.into(), value)).collect(),
        )
        .to_string()
        .into_bytes()
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl Study for Network {
    fn write(&self) -> Vec<(&'static str, Value)> {
        Network::write(self)
    }

    fn report_lazily(&self) -> Vec<(&'static str, Report<'_>)> {
        let tank = |n: usize| {
            let (tank, mut value) = (
                &self.plan.tanks[n],
                json!({"name": self.plan.tanks[n].name, "pressure": self.pressure(n)}),
            );
            value["contents"] = match tank.length {
                0 => self.contents_json(n, tank.sort == Sort::Tank),
                _ => json!({"fluid": self.pipes.of(n).iter().sum::<f64>()}),
            };
            (self.plan.repairs.temperature && tank.sort == Sort::Tank)
                .then(|| value["temperature"] = self.kelvins[n].into());
            value
        };
        let link = |spot| json!({"name": self.name(spot), "flow": self.reading(spot)});
        vec![
            ("tanks", Report::list((0..self.plan.tanks.len()).map(tank))),
            ("links", Report::list(self.row(LINKS).spots().map(link))),
        ]
    }

    fn has_spilled(&self) -> bool {
        self.books.has_leaked()
    }

    fn has_draws(&self) -> bool {
        false
    }

    fn experiment(&self) -> Option<Experiment> {
        throughput::run(self)
    }
}
