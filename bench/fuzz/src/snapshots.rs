//! Reads the input as the body of a stored snapshot.

use serde::de::DeserializeOwned;
use surefoot::{Snapshot, Vec2, Vec3, World};
use twox_hash::XxHash3_64;

use crate::calls::look_round;
use crate::shapes::Dimension;

/// The seal is made to fit, or nearly every input would be refused unread.
pub fn read(input: &[u8]) {
    let Ok(((version, _), body)) = postcard::take_from_bytes::<(u32, u64)>(input) else { return };
    let mut stored = postcard::to_vec(&(version, XxHash3_64::oneshot(body))).unwrap();
    stored.extend(body);
    restore::<Vec2>(&stored);
    restore::<Vec3>(&stored);
}

fn restore<V: Dimension>(stored: &[u8])
where
    Snapshot<V>: DeserializeOwned,
{
    if let Ok(snapshot) = postcard::from_bytes(stored) {
        let mut world = World::<V>::new();
        world.restore(&snapshot);
        look_round(world);
    }
}
