//! The ledger: an account for each fluid, one for what is in pipes, and one for heat.

use crate::fluid::MOST_FLUIDS;
use crate::heat;
use crate::network::Network;
use sloshbox_kit::{Account, Entry, Ledger};
use std::sync::Arc;

/// Accounts that follow those of the fluids.
pub const PIPED: usize = MOST_FLUIDS;
pub const ENERGY: usize = MOST_FLUIDS + 1;

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Added,
    Taken,
    Vacuum,
    Produced,
    Consumed,
    Heaters,
}

const LABELS: [&str; 6] =
    ["Added by hand", "Taken by hand", "Lost to vacuum", "Produced", "Consumed", "From heaters"];

#[derive(Clone, Debug, Default)]
pub struct Books {
    /// Every tank's amounts and temperature at the start.
    start: Arc<[f64]>,
    start_kelvins: Arc<[f64]>,
    /// By account and cause; what leaves is negative.
    lines: [[f64; LABELS.len()]; ENERGY + 1],
    /// All changes of amount, summed. Rounding grows with this, and not with what the tanks hold.
    pub turnover: f64,
}

impl Books {
    pub fn open(network: &Network) -> Self {
        Self {
            start: network.amounts.clone().into(),
            start_kelvins: network.kelvins.clone().into(),
            ..Self::default()
        }
    }

    /// For a tank that was adjusted at tick 0.
    pub fn restate_start(&mut self, tank: usize, contents: &[f64], kelvins: f64) {
        let first = tank * contents.len();
        Arc::make_mut(&mut self.start)[first..first + contents.len()].copy_from_slice(contents);
        Arc::make_mut(&mut self.start_kelvins)[tank] = kelvins;
    }

    #[inline(always)]
    pub fn record(&mut self, account: usize, cause: Cause, amount: f64) {
        self.lines[account][cause as usize] += amount;
    }

    pub fn record_edit(&mut self, account: usize, amount: f64) {
        self.record(account, if amount > 0.0 { Cause::Added } else { Cause::Taken }, amount);
        self.turnover += if account == ENERGY { 0.0 } else { amount.abs() };
    }

    pub fn has_leaked(&self) -> bool {
        self.lines.iter().any(|line| line[Cause::Vacuum as usize] != 0.0)
    }

    pub fn at_start(&self) -> &[f64] {
        &self.start
    }

    fn account(&self, number: usize, name: &str, start: f64, now: f64) -> Account {
        let entries = LABELS.into_iter().zip(self.lines[number]).filter(|line| line.1 != 0.0);
        Account {
            name: name.to_owned(),
            start,
            now,
            entries: entries.map(|(cause, amount)| Entry { cause, amount }).collect(),
        }
    }

    pub fn ledger(&self, network: &Network) -> Ledger {
        let (fluids, booked) =
            (&network.plan.fluids, |number: usize| self.lines[number].iter().sum::<f64>());
        let (mut accounts, mut errors) = (Vec::new(), Vec::new());
        for (n, fluid) in fluids.iter().enumerate() {
            let places = || (n..network.amounts.len()).step_by(fluids.len());
            let start = places().fold(0.0, |sum, at| sum + self.start[at]);
            accounts.push(self.account(
                n,
                &fluid.name,
                start,
                places().fold(0.0, |sum, at| sum + network.amounts[at]),
            ));
            // Tank by tank, so that a planet's total does not swallow a cabin's.
            errors.push(
                places()
                    .map(|at| (network.amounts[at] - self.start[at]) + network.carried[at])
                    .sum::<f64>()
                    - booked(n),
            );
        }
        let piped = network.pipes.amounts.iter().fold(0.0, |sum, amount| sum + amount);
        accounts.push(self.account(PIPED, "In pipes", 0.0, piped));
        errors.push(piped - booked(PIPED));
        accounts.retain(|account| account.start + account.now > 0.0 || !account.entries.is_empty());

        let mut balanced = errors.iter().all(|error| error.abs() <= 1e-10 * self.turnover);
        let mut aside = Vec::new();
        if network.plan.repairs.temperature {
            let start = heat::energy(network, &self.start, &self.start_kelvins);
            let now = heat::energy(network, &network.amounts, &network.kelvins);
            aside.push(self.account(ENERGY, "Heat", start, now));
            balanced &= Ledger::new(aside.clone(), 1e-10).balanced;
        }
        Ledger { rounding: errors.iter().sum(), balanced, aside, ..Ledger::new(accounts, 0.0) }
    }
}
