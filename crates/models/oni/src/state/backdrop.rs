/// What lies behind a tile, whatever is in it: a bit for fog, and a bit for space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Backdrop(pub u8);

impl Backdrop {
    /// Open to space, and seen. The only greater value is that with fog too.
    pub const SPACE: Self = Self::new(true, false);

    pub const fn new(is_space: bool, is_unseen: bool) -> Self {
        Self((is_space as u8) << 1 | is_unseen as u8)
    }

    #[inline(always)]
    pub fn is_space(self) -> bool {
        self.0 & 2 != 0
    }

    /// The player has not yet explored it.
    #[inline(always)]
    pub fn is_unseen(self) -> bool {
        self.0 & 1 != 0
    }
}
