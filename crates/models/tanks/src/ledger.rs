//! The ledger: an account for each fluid, one for what is in pipes, and one for heat.

use crate::fluid::MOST_FLUIDS;
use crate::heat;
use crate::network::Network;
use sloshbox_kit::{Account, Ledger, MassLedger};
use std::sync::Arc;

/// A fluid's account has the fluid's index. These two follow them.
pub const PIPED: usize = MOST_FLUIDS;
pub const HEAT: usize = MOST_FLUIDS + 1;
/// A fluid has up to three causes, the pipes two and heat four.
pub const MOST_ENTRIES: usize = 3 * MOST_FLUIDS + 2 + 4;
/// The share of the turnover, or of the heat, that rounding may make or lose.
const TOLERANCE: f64 = 1e-10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Added,
    Taken,
    Vacuum,
    Produced,
    Consumed,
    Heaters,
}

impl sloshbox_kit::Cause for Cause {
    fn label(self) -> &'static str {
        match self {
            Self::Added => "Added by hand",
            Self::Taken => "Taken by hand",
            Self::Vacuum => "Lost to vacuum",
            Self::Produced => "Produced",
            Self::Consumed => "Consumed",
            Self::Heaters => "From heaters",
        }
    }

    fn rank(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Debug, Default)]
pub struct NetworkLedger {
    /// What has entered and left. The start is not in it, since that is kept tank by tank.
    pub sums: MassLedger<usize, Cause>,
    pub start_amounts: Arc<[f64]>,
    start_kelvins: Arc<[f64]>,
    /// All changes of amount, summed. Rounding grows with this, and not with what the tanks hold.
    pub turnover: f64,
}

impl NetworkLedger {
    pub fn new(start: &Network) -> Self {
        Self {
            start_amounts: start.amounts.as_slice().into(),
            start_kelvins: start.kelvins.as_slice().into(),
            ..Self::default()
        }
    }

    /// For a tank that was adjusted at tick 0.
    pub fn set_start(&mut self, tank: usize, contents: &[f64], kelvins: f64) {
        let amounts = Arc::make_mut(&mut self.start_amounts);
        amounts[tank * contents.len()..][..contents.len()].copy_from_slice(contents);
        Arc::make_mut(&mut self.start_kelvins)[tank] = kelvins;
    }

    /// Most tanks have nothing to record in most ticks, and so skip the search for their entry.
    #[inline(always)]
    pub fn record(&mut self, account: usize, cause: Cause, amount: f64) {
        if amount != 0.0 {
            self.sums.record(account, cause, amount);
        }
    }

    pub fn record_edit(&mut self, account: usize, amount: f64) {
        self.record(account, if amount > 0.0 { Cause::Added } else { Cause::Taken }, amount);
        if account != HEAT {
            self.turnover += amount.abs();
        }
    }

    fn account(&self, index: usize, name: &str, start: f64, now: f64) -> Account {
        let entries = self.sums.account(index, name, now).unwrap_or_default().entries;
        Account { name: name.to_owned(), start, now, entries }
    }

    /// Sets the sums against what `network` holds now.
    pub fn balance(&self, network: &Network) -> Ledger {
        let fluids = &network.plan.fluids;
        let recorded = |account: &Account| total(account.entries.iter().map(|entry| entry.amount));
        let mut accounts = Vec::new();
        let mut errors = Vec::new();
        for (n, fluid) in fluids.iter().enumerate() {
            let places = || (n..network.amounts.len()).step_by(fluids.len());
            let start = total(places().map(|at| self.start_amounts[at]));
            let now = total(places().map(|at| network.amounts[at]));
            let account = self.account(n, &fluid.name, start, now);
            // The change is taken tank by tank, so that a planet's total does not swallow a cabin's.
            let change =
                |at: usize| (network.amounts[at] - self.start_amounts[at]) + network.remainders[at];
            errors.push(total(places().map(change)) - recorded(&account));
            accounts.push(account);
        }
        let in_pipes = total(network.pipes.amounts.iter().copied());
        let piped = self.account(PIPED, "In pipes", 0.0, in_pipes);
        errors.push(in_pipes - recorded(&piped));
        accounts.push(piped);
        accounts.retain(|account| account.start + account.now > 0.0 || !account.entries.is_empty());

        let mut balanced = errors.iter().all(|error| error.abs() <= TOLERANCE * self.turnover);
        let mut aside = Vec::new();
        if network.plan.repairs.temperature {
            let start = heat::energy(network, &self.start_amounts, &self.start_kelvins);
            let now = heat::energy(network, &network.amounts, &network.kelvins);
            aside.push(self.account(HEAT, "Heat", start, now));
            balanced &= Ledger::new(aside.clone(), TOLERANCE).balanced;
        }
        Ledger { rounding: errors.iter().sum(), balanced, aside, ..Ledger::new(accounts, 0.0) }
    }
}

/// Unlike `sum`, it gives 0 and not -0 for no amounts.
pub fn total(amounts: impl Iterator<Item = f64>) -> f64 {
    amounts.fold(0.0, |sum, amount| sum + amount)
}
