use crate::io::{file, link, report};
use crate::sim::Oni;
use serde_json::Value;
use sloshbox_kit::{Export, Report, only_in_jobs};

impl Export for Oni {
    fn write(&self) -> Vec<(&'static str, Value)> {
        only_in_jobs();
        file::write(self)
    }

    fn pack(&self) -> Vec<u8> {
        link::pack(self)
    }

    fn report(&self) -> Vec<(&'static str, Report<'_>)> {
        only_in_jobs();
        report::fields(self)
    }
}
