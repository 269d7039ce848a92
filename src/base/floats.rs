//! Arithmetic on rows of 32 numbers, in the processor's vectors. Each step is rounded by itself, so every kernel gets
//! the same bits.

use std::marker::PhantomData;
use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};

use super::vector::Kernel;

/// How many numbers a row has.
pub(crate) const WIDTH: usize = 32;

/// Some numbers, as memory holds them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);
}

/// Work that is compiled once for each kernel.
pub(crate) trait RowWork {
    /// It must be marked `#[inline(always)]`.
    fn run<A: Arithmetic>(self);
}

/// Does `work` with the kernel in use.
#[inline(always)]
pub(crate) fn with_rows(work: impl RowWork) {
    match Kernel::active() {
        // SAFETY: `active` returns only a kernel whose processor features were detected.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => unsafe { x86::run_avx512(work) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => unsafe { x86::run_avx2(work) },
        _ => work.run::<Portable>(),
    }
}

/// What is done to each two numbers of two rows.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Add,
    Multiply,
    Least,
    Greatest,
    /// The first where the second is positive, and otherwise 0.
    Mask,
}

/// One kernel's instructions. Only [`with_rows`] can name a type that has this trait.
pub(crate) trait Arithmetic: Copy {
    fn apply(operation: Operation, left: Row, right: Row) -> Row;
}

/// A row that is being worked on by the kernel `A`.
#[derive(Clone, Copy)]
pub(crate) struct Wide<A>(pub Row, PhantomData<A>);

impl<A: Arithmetic> Wide<A> {
    pub const ZERO: Self = Wide(Row::ZERO, PhantomData);

    #[inline(always)]
    pub fn of(row: Row) -> Self {
        Wide(row, PhantomData)
    }

    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        Wide::of(A::apply(Operation::Least, self.0, other.0))
    }

    /// With 0 in place of what is negative.
    #[inline(always)]
    pub fn rectified(self) -> Self {
        Wide::of(A::apply(Operation::Greatest, self.0, Row::ZERO))
    }

    /// With 0 wherever `other` is not positive.
    #[inline(always)]
    pub fn where_positive(self, other: Self) -> Self {
        Wide::of(A::apply(Operation::Mask, self.0, other.0))
    }

    /// The sum of its numbers, taken by halves.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let Row(all) = self.0;
        let sixteen: [f32; 16] = std::array::from_fn(|at| all[at] + all[at + 16]);
        let eight: [f32; 8] = std::array::from_fn(|at| sixteen[at] + sixteen[at + 8]);
        let four: [f32; 4] = std::array::from_fn(|at| eight[at] + eight[at + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

impl<A: Arithmetic> Add for Wide<A> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Wide::of(A::apply(Operation::Add, self.0, other.0))
    }
}

impl<A: Arithmetic> Mul for Wide<A> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Wide::of(A::apply(Operation::Multiply, self.0, other.0))
    }
}

impl<A: Arithmetic> Mul<f32> for Wide<A> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Wide::of(Row([factor; WIDTH]))
    }
}

impl<A: Arithmetic> AddAssign<Wide<A>> for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Wide<A>) {
        *self = A::apply(Operation::Add, *self, other.0);
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Arithmetic for Portable {
    #[inline(always)]
    fn apply(operation: Operation, Row(mut left): Row, Row(right): Row) -> Row {
        for at in 0..WIDTH {
            let [one, other] = [left[at], right[at]];
            // A comparison that fails gives the second number, as it does in the vector instructions.
            left[at] = match operation {
                Operation::Add => one + other,
                Operation::Multiply => one * other,
                Operation::Least if one < other => one,
                Operation::Greatest if one > other => one,
                Operation::Least | Operation::Greatest => other,
                Operation::Mask if other > 0.0 => one,
                Operation::Mask => 0.0,
            };
        }
        Row(left)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Arithmetic, Operation, Row, RowWork};

    #[derive(Clone, Copy)]
    struct Avx512;

    #[derive(Clone, Copy)]
    struct Avx2;

    #[target_feature(enable = "avx512f,avx512cd,avx512bw,avx512vl,popcnt,lzcnt,bmi1,bmi2")]
    pub fn run_avx512(work: impl RowWork) {
        work.run::<Avx512>();
    }

    #[target_feature(enable = "avx2,popcnt,lzcnt,bmi1,bmi2")]
    pub fn run_avx2(work: impl RowWork) {
        work.run::<Avx2>();
    }

    impl Arithmetic for Avx512 {
        #[inline(always)]
        fn apply(operation: Operation, left: Row, right: Row) -> Row {
            let [mut left, right]: [[__m512; 2]; 2] = [cast(left), cast(right)];
            for at in 0..2 {
                // SAFETY: this type is named only by `run_avx512`, which has the feature.
                left[at] = unsafe {
                    match operation {
                        Operation::Add => _mm512_add_ps(left[at], right[at]),
                        Operation::Multiply => _mm512_mul_ps(left[at], right[at]),
                        Operation::Least => _mm512_min_ps(left[at], right[at]),
                        Operation::Greatest => _mm512_max_ps(left[at], right[at]),
                        Operation::Mask => {
                            let positive =
                                _mm512_cmp_ps_mask::<_CMP_GT_OQ>(right[at], _mm512_setzero_ps());
                            _mm512_maskz_mov_ps(positive, left[at])
                        }
                    }
                };
            }
            cast(left)
        }
    }

    impl Arithmetic for Avx2 {
        #[inline(always)]
        fn apply(operation: Operation, left: Row, right: Row) -> Row {
            let [mut left, right]: [[__m256; 4]; 2] = [cast(left), cast(right)];
            for at in 0..4 {
                // SAFETY: this type is named only by `run_avx2`, which has the feature.
                left[at] = unsafe {
                    match operation {
                        Operation::Add => _mm256_add_ps(left[at], right[at]),
                        Operation::Multiply => _mm256_mul_ps(left[at], right[at]),
                        Operation::Least => _mm256_min_ps(left[at], right[at]),
                        Operation::Greatest => _mm256_max_ps(left[at], right[at]),
                        Operation::Mask => {
                            let positive =
                                _mm256_cmp_ps::<_CMP_GT_OQ>(right[at], _mm256_setzero_ps());
                            _mm256_and_ps(positive, left[at])
                        }
                    }
                };
            }
            cast(left)
        }
    }
}
