//! The idealised vents, bottles, pumps and doors of one tile. Those with a rate act once a second.

use super::{add, fall, least, push_out};
use crate::sim::Oni;
use crate::sim::trace::{Act, Refusal, Rule};
use crate::state::{Cause, Door, Loose, Machine, Matter, Pump, Side, TICKS_PER_SECOND, VentLimits};
use sloshbox_elements::Element;

pub fn act(world: &mut Oni) {
    for slot in 0..world.machines.len() {
        let (tile, machine) = world.machines[slot];
        match machine {
            Machine::Drip { element, kg_a_second, kelvin } => {
                if kg_a_second > 0.0 && is_packet_due(world) {
                    let packet = world.with_kelvin(Matter::new(element, kg_a_second), kelvin);
                    add::from_outside(world, Rule::Ledger(Cause::Dripped), tile, packet);
                }
            }
            Machine::Vent { element, kg_a_second, kelvin } => {
                vent(world, tile, world.with_kelvin(Matter::new(element, kg_a_second), kelvin));
            }
            Machine::Bottle { element, kg, kelvin } => {
                let load = world.with_kelvin(Matter::new(element, kg), kelvin);
                add::from_outside(world, Rule::Ledger(Cause::Poured), tile, load);
            }
            Machine::Pump { kind, line } => pump(world, tile, kind, line),
            Machine::Outlet { .. } => {}
            Machine::Door(door) => open_or_close(world, tile, door),
        }
    }
    world.machines.retain(|(_, machine)| !matches!(machine, Machine::Bottle { .. }));
}

/// Only a machine with work to do asks this, so the scene is active even between two packets.
fn is_packet_due(world: &mut Oni) -> bool {
    world.mark_active();
    world.tick.is_multiple_of(TICKS_PER_SECOND)
}

/// A vent feels only the mass in its own tile, of whatever element. Infinite storage rests on that.
fn vent(world: &mut Oni, tile: usize, packet: Matter) {
    if packet.kg <= 0.0 {
        return;
    }
    let rule = Rule::Ledger(Cause::Vented);
    let limit = VentLimits::of(packet.element).stops_at_kg;
    if world.grid.kg(tile) >= limit {
        world.report(|| {
            Act::into_tile(rule, tile, packet.element, limit).refused(Some(Refusal::Overpressure))
        });
    } else if is_packet_due(world) {
        put_out(world, rule, tile, packet);
    }
}

/// Liquid leaves a vent as a droplet, unless a floor or a mesh tile is just below. Only then is it
/// a tile of the grid, and can fall on as a bead.
pub fn put_out(world: &mut Oni, rule: Rule, tile: usize, packet: Matter) {
    let grid = &world.grid;
    let is_in_the_air = grid.element(tile).is_open() && !grid.bars_solids(tile - grid.stride);
    if !packet.element.is_liquid() || !is_in_the_air || !fall::may_drip(world, packet) {
        return add::from_outside(world, rule, tile, packet);
    }
    if let Rule::Ledger(cause) = rule {
        world.record_gain(tile, cause, packet);
    }
    world.report(|| Act::into_tile(rule, tile, packet.element, packet.kg).at(packet.kelvin));
    world.report(|| Act::out_of_tile(Rule::Droplet, tile, packet.element, packet.kg));
    world.droplets.push(Loose { tile, matter: packet });
}

/// A packet is of one element: the first found in the pump's tile or the four beside it.
fn pump(world: &mut Oni, tile: usize, kind: Pump, line: Option<char>) {
    let [down, left, right, up] = Side::ALL.map(|side| world.grid.next(tile, side));
    let reach = [tile, down, left, right, up];
    let in_reach = reach.map(|tile| world.grid.element(tile));
    let Some(element) = in_reach.into_iter().find(|&element| kind.takes(element)) else { return };
    let rule = if line.is_some() { Rule::Piped } else { Rule::Ledger(Cause::Pumped) };
    let outlet = line.and_then(|line| free_outlet(world, line, element));
    if line.is_some() && outlet.is_none() {
        return world.report(|| {
            Act::out_of_tile(rule, tile, element, 0.0).refused(Some(Refusal::NoOutlet))
        });
    }
    if !is_packet_due(world) {
        return;
    }
    let mut packet = Matter::new(element, 0.0);
    for from in reach {
        let kg = least(world.grid.live.kg_of(element, from), kind.kg_a_second() - packet.kg);
        if kg > 0.0 {
            world.report(|| Act::out_of_tile(rule, from, element, kg));
            packet = packet.joined_by(world.take(from, kg));
            if outlet.is_none() {
                world.note_piped(from, element, -kg);
            }
        }
    }
    match outlet {
        Some(outlet) => put_out(world, rule, outlet, packet),
        None => world.record(Cause::Pumped, packet.with_kg(-packet.kg)),
    }
}

fn free_outlet(world: &Oni, line: char, element: Element) -> Option<usize> {
    let limit = VentLimits::of(element).stops_at_kg;
    world.machines.iter().find_map(|&(tile, machine)| {
        (machine == Machine::Outlet { line } && world.grid.kg(tile) < limit).then_some(tile)
    })
}

fn open_or_close(world: &mut Oni, tile: usize, door: Door) {
    if matches!(door, Door::Timer { .. }) {
        world.mark_active();
    }
    // A closed door of a save is of its own material. Sand may bury an open one.
    let held = world.grid.element(tile);
    let is_closed = held.is_solid() && !held.falls();
    let will_be_closed = door.is_closed_at(world.tick + 1);
    if will_be_closed && !is_closed {
        push_out::or_crush(world, tile);
        world.put(tile, Matter::CLOSED_DOOR);
    } else if is_closed && !will_be_closed {
        world.put(tile, Matter::VACUUM);
    }
}
