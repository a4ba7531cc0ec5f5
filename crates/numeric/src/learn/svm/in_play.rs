//! The variables that SMO's steps choose among, in single precision and four at a time.

use wide::{CmpGt, f32x4};

const WIDTH: usize = 4;

/// One variable. A bar is 0 where there is room to move that way, and otherwise puts it out of reach.
#[derive(Clone, Copy)]
struct Lane {
    row: u32,
    slope: f32,
    rise_bar: f32,
    fall_bar: f32,
}

impl Lane {
    const SPARE: Self = Self::new(0, 0.0, [false; 2]);

    const fn new(row: u32, slope: f32, [can_rise, can_fall]: [bool; 2]) -> Self {
        let rise_bar = if can_rise { 0.0 } else { f32::NEG_INFINITY };
        Self { row, slope, rise_bar, fall_bar: if can_fall { 0.0 } else { f32::INFINITY } }
    }
}

struct Block {
    rows: [u32; WIDTH],
    slopes: f32x4,
    rise_bars: f32x4,
    fall_bars: f32x4,
    /// To the rising variable of the step under way.
    similar: f32x4,
}

impl Block {
    fn of(lanes: &[Lane]) -> Self {
        let lanes: [_; WIDTH] =
            std::array::from_fn(|at| lanes.get(at).copied().unwrap_or(Lane::SPARE));
        let all = |field: fn(Lane) -> f32| f32x4::new(lanes.map(field));
        Self {
            rows: lanes.map(|it| it.row),
            slopes: all(|it| it.slope),
            rise_bars: all(|it| it.rise_bar),
            fall_bars: all(|it| it.fall_bar),
            similar: f32x4::ZERO,
        }
    }

    fn lane(&self, at: usize) -> Lane {
        let [slope, rise_bar, fall_bar] =
            [self.slopes, self.rise_bars, self.fall_bars].map(|it| it.to_array()[at]);
        Lane { row: self.rows[at], slope, rise_bar, fall_bar }
    }

    #[inline]
    fn pick(&self, by_row: &[f32]) -> f32x4 {
        let at = |lane: usize| by_row[self.rows[lane] as usize];
        f32x4::new([at(0), at(1), at(2), at(3)])
    }
}

/// The largest value in each lane, and the block that it came from.
struct Largest {
    values: f32x4,
    blocks: f32x4,
    next: f32x4,
}

impl Largest {
    fn new() -> Self {
        Self { values: f32x4::splat(f32::NEG_INFINITY), blocks: f32x4::ZERO, next: f32x4::ZERO }
    }

    #[inline]
    fn include(&mut self, values: f32x4) {
        // Blocks come in rising order, so the larger number is the later one.
        self.blocks = self.blocks.fast_max(values.cmp_gt(self.values) & self.next);
        self.values = self.values.fast_max(values);
        self.next += f32x4::ONE;
    }

    /// With its place.
    fn overall(self) -> (f32, usize) {
        let (values, blocks) = (self.values.to_array(), self.blocks.to_array());
        let lane =
            (1..WIDTH).fold(0, |best, lane| if values[lane] > values[best] { lane } else { best });
        (values[lane], blocks[lane] as usize * WIDTH + lane)
    }
}

/// The steepest slope that can rise with its place, and the shallowest that can fall.
pub struct Extremes {
    pub rising: usize,
    pub top: f32,
    pub bottom: f32,
}

pub struct InPlay(Vec<Block>);

impl InPlay {
    /// Each row's slope, and whether it has room to rise and to fall.
    pub fn new(variables: impl Iterator<Item = (f32, [bool; 2])>) -> Self {
        Self::of(
            (0..).zip(variables).map(|(row, (slope, room))| Lane::new(row, slope, room)).collect(),
        )
    }

    fn of(lanes: Vec<Lane>) -> Self {
        Self(lanes.chunks(WIDTH).map(Block::of).collect())
    }

    pub fn row_and_slope(&self, place: usize) -> (usize, f32) {
        let Lane { row, slope, .. } = self.0[place / WIDTH].lane(place % WIDTH);
        (row as usize, slope)
    }

    pub fn set_room(&mut self, place: usize, room: [bool; 2]) {
        let (block, Lane { rise_bar, fall_bar, .. }) =
            (&mut self.0[place / WIDTH], Lane::new(0, 0.0, room));
        block.rise_bars.as_array_mut()[place % WIDTH] = rise_bar;
        block.fall_bars.as_array_mut()[place % WIDTH] = fall_bar;
    }

    pub fn extremes(&mut self) -> Extremes {
        self.extremes_after(|_| {})
    }

    #[inline]
    fn extremes_after(&mut self, change: impl Fn(&mut Block)) -> Extremes {
        let (mut tops, mut bottoms) = (Largest::new(), f32x4::splat(f32::INFINITY));
        for block in &mut self.0 {
            change(block);
            tops.include(block.slopes + block.rise_bars);
            bottoms = bottoms.fast_min(block.slopes + block.fall_bars);
        }
        let (top, rising) = tops.overall();
        Extremes {
            rising,
            top,
            bottom: bottoms.to_array().into_iter().fold(f32::INFINITY, f32::min),
        }
    }

    /// The place of the variable whose fall gains most, beside a rising one with this slope and these similarities.
    pub fn best_partner(&mut self, slope: f32, similar: &[f32]) -> usize {
        let mut gains = Largest::new();
        for block in &mut self.0 {
            block.similar = block.pick(similar);
            let lead = (slope - (block.slopes + block.fall_bars)).fast_max(f32x4::ZERO);
            gains.include(lead * lead / (1.0 - block.similar).fast_max(f32x4::splat(1e-9)));
        }
        gains.overall().1
    }

    /// Moves `change` to the rising variable from its partner, which has these similarities.
    pub fn shift(&mut self, change: f32, similar: &[f32]) -> Extremes {
        self.extremes_after(|block| block.slopes -= change * (block.similar - block.pick(similar)))
    }

    /// Sets aside variables that are pressed against a bound.
    pub fn shrink(&mut self, Extremes { top, bottom, .. }: Extremes) -> Extremes {
        let lanes = self.0.iter().flat_map(|block| (0..WIDTH).map(|at| block.lane(at)));
        let may_move =
            |it: &Lane| it.slope + it.rise_bar >= bottom || it.slope + it.fall_bar <= top;
        *self = Self::of(lanes.filter(may_move).collect());
        self.extremes()
    }
}
