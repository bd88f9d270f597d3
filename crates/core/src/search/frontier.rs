//! Breadth-first frontier search: one layer at a time, forgetting the layers behind.

use super::limits::{MemoryQuota, Monitor, Stop};
use super::space::{Code, Space};
use super::symmetry::Renaming;

/// All positions at one distance from some sources.
///
/// Its memory grows with the width of a layer, and not with how far it has come. The exception is the
/// plain frontier under one-way rules.
pub(super) trait Frontier: Sized {
    /// A frontier of no positions, which holds the tables for `space`.
    fn new(space: Space) -> Self;

    /// A frontier with the same tables, at distance 0 from the sorted `sources`.
    fn start_from(&self, sources: &[Code]) -> Self;

    /// Moves on to the next layer, reporting what it allocates to `quota`.
    fn advance(&mut self, quota: &MemoryQuota) -> Result<(), Stop>;

    /// Advances within the monitor's limits, while `other_bytes` are held elsewhere.
    fn advance_within(&mut self, monitor: &mut Monitor, other_bytes: u64) -> Result<(), Stop> {
        monitor.layer(self.width(), self.bytes() + other_bytes, |quota| self.advance(quota))
    }

    /// The number of positions in the layer.
    fn width(&self) -> u64;

    /// The memory that the frontier holds.
    fn bytes(&self) -> u64;

    /// How many positions one that is stored stands for, at most.
    fn symmetries(&self) -> u64 {
        1
    }

    /// Before an advance, takes over the memory that `other` needs only for `codes` and
    /// `mirror_intersection`. It cannot answer those again until it has advanced.
    fn take_room_from(&mut self, _other: &mut Self) {}

    /// The layer's positions, in order.
    fn codes(&self) -> Vec<Code>;

    /// The positions in both layers, in order. Their depths may not add up to more than the distance
    /// between their sources.
    fn intersection(&self, other: &Self) -> Vec<Code>;

    /// The positions that `view` turns into ones of this layer, or of the one before, in order.
    /// The depths are limited in the same way.
    fn mirror_intersection(&self, view: Renaming, is_with_previous: bool) -> Vec<Code>;
}
