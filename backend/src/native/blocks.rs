//! Block and set operations: straight code for a short constant count, and the routines that serve every other count.
//!
//! A run of bytes is covered by equal chunks, of which the last may overlap the one before.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Type, Value};
use kpa_middle::ir::{BlockOperation, SetOperation};
use kpa_middle::target::Architecture;
use smallvec::SmallVec;

use super::emitter::Emitter;

/// The most chunks that are written out in line. A move holds them all in registers.
const INLINE_CHUNKS: i64 = 8;
/// The bytes that one turn of a move or fill loop covers.
const STRIDE: i64 = 32;

type Chunks = SmallVec<[(Value, i32); 8]>;

impl Emitter<'_> {
    fn widest_chunk(&self) -> Type {
        if self.architecture() == Architecture::Riscv64 { I64 } else { I8X16 }
    }

    /// The type and offsets of the chunks that cover `count` bytes.
    fn cover(widest: Type, count: i64) -> (Type, impl Iterator<Item = i32> + use<>) {
        let size = (1 << count.max(1).ilog2()).min(i64::from(widest.bytes()));
        let chunk = Type::int_with_byte_size(size as u16).filter(|_| size <= 8).unwrap_or(widest);
        (chunk, (0..count).step_by(size as usize).map(move |offset| offset.min(count - size) as i32))
    }

    fn load_run(&mut self, address: Value, count: i64) -> Chunks {
        let (chunk, offsets) = Self::cover(self.widest_chunk(), count);
        offsets.map(|offset| (self.ins().load(chunk, MemFlagsData::new(), address, offset), offset)).collect()
    }

    fn store_run(&mut self, address: Value, chunks: &Chunks) {
        for &(value, offset) in chunks {
            self.ins().store(MemFlagsData::new(), value, address, offset);
        }
    }

    /// `count` copies of a byte.
    fn repeated(&mut self, byte: Value, count: i64) -> Chunks {
        let (chunk, offsets) = Self::cover(self.widest_chunk(), count);
        let byte = self.narrowed(byte, I8);
        let value = if let Some(byte) = self.constant_of(byte) {
            self.constant_chunk(chunk, byte as u8)
        } else if chunk.is_vector() {
            self.ins().splat(chunk, byte)
        } else if chunk == I8 {
            byte
        } else {
            let wide = self.ins().uextend(chunk, byte);
            self.ins().imul_imm_u(wide, (0x0101_0101_0101_0101_u64 >> (64 - chunk.bits())) as i64)
        };
        offsets.map(|offset| (value, offset)).collect()
    }

    fn constant_chunk(&mut self, chunk: Type, byte: u8) -> Value {
        if chunk.is_vector() {
            let constant = self.builder.func.dfg.constants.insert(vec![byte; 16].into());
            return self.ins().vconst(chunk, constant);
        }
        let word = self.integer(i64::from_le_bytes([byte; 8]));
        self.narrowed(word, chunk)
    }

    /// Loads a chunk so that its first byte is the most significant.
    fn load_key(&mut self, chunk: Type, address: Value, offset: i32) -> Value {
        let value = self.ins().load(chunk, MemFlagsData::new(), address, offset);
        if chunk == I8 || self.job.options.target.is_big_endian() { value } else { self.ins().bswap(value) }
    }

    /// -1, 0 or 1.
    fn order(&mut self, a: Value, b: Value) -> Value {
        let above = self.ins().icmp(IntCC::UnsignedGreaterThan, a, b);
        let below = self.ins().icmp(IntCC::UnsignedLessThan, a, b);
        let order = self.ins().isub(above, below);
        self.ins().sextend(I64, order)
    }

    pub fn is_short_block(&self, operation: BlockOperation, count: i64) -> bool {
        match operation {
            BlockOperation::Move | BlockOperation::Fill => {
                (0..=INLINE_CHUNKS * i64::from(self.widest_chunk().bytes())).contains(&count)
            }
            BlockOperation::Compare => (1..=16).contains(&count),
            BlockOperation::Search => false,
        }
    }

    /// The code for an operation that `is_short_block`.
    pub fn short_block(&mut self, operation: BlockOperation, a: Value, b: Value, count: i64) -> Option<Value> {
        let chunks = match operation {
            BlockOperation::Move => self.load_run(b, count),
            BlockOperation::Fill => self.repeated(b, count),
            BlockOperation::Compare => return self.short_compare(a, b, count),
            BlockOperation::Search => unreachable!("a search is never short"),
        };
        self.store_run(a, &chunks);
        None
    }

    fn short_compare(&mut self, a: Value, b: Value, count: i64) -> Option<Value> {
        let (chunk, offsets) = Self::cover(I64, count);
        let mut keys: Option<[Value; 2]> = None;
        for offset in offsets {
            let later = [a, b].map(|address| self.load_key(chunk, address, offset));
            keys = Some(keys.map_or(later, |earlier| {
                let same = self.ins().icmp(IntCC::Equal, earlier[0], earlier[1]);
                [0, 1].map(|side| self.ins().select(same, later[side], earlier[side]))
            }));
        }
        keys.map(|[a, b]| self.order(a, b))
    }

    pub fn set_operation(&mut self, operation: SetOperation, addresses: &[Value], size: i64) -> Option<Value> {
        let (destination, sources) = addresses.split_at(addresses.len() - 2);
        let (mut chunks, others) = (self.load_run(sources[0], size), self.load_run(sources[1], size));
        for ((a, _), (b, _)) in chunks.iter_mut().zip(others) {
            *a = match operation {
                SetOperation::Union => self.ins().bor(*a, b),
                SetOperation::Intersection => self.ins().band(*a, b),
                SetOperation::Difference | SetOperation::Subset => self.ins().band_not(*a, b),
                SetOperation::SymmetricDifference | SetOperation::Equal => self.ins().bxor(*a, b),
            };
        }
        if let Some(&destination) = destination.first() {
            self.store_run(destination, &chunks);
            return None;
        }
        let mut strays = chunks.iter().map(|&(chunk, _)| chunk).reduce(|a, b| self.ins().bor(a, b))?;
        if self.type_of(strays).is_vector() {
            strays = self.ins().vany_true(strays);
        }
        let holds = self.ins().icmp_imm_u(IntCC::Equal, strays, 0);
        Some(self.widened(holds, false))
    }

    /// The body of the routine for an operation, given its three parameters.
    pub fn block_routine(&mut self, operation: BlockOperation, [a, b, count]: [Value; 3]) {
        match operation {
            BlockOperation::Move => self.move_routine(a, b, count),
            BlockOperation::Fill => self.fill_routine(a, b, count),
            BlockOperation::Compare => self.compare_routine(a, b, count),
            BlockOperation::Search => self.search_routine(a, b, count),
        }
    }

    /// Emits `body`, which must return, for when the condition holds.
    fn when(&mut self, condition: Value, body: impl FnOnce(&mut Self)) {
        let [then, otherwise] = [(); 2].map(|()| self.builder.create_block());
        self.ins().brif(condition, then, &[], otherwise, &[]);
        self.builder.switch_to_block(then);
        body(self);
        self.builder.switch_to_block(otherwise);
    }

    fn block_with_index(&mut self) -> (Block, Value) {
        let block = self.builder.create_block();
        (block, self.builder.append_block_param(block, I64))
    }

    /// Runs `body` for `from`, `from + step` and so on while the index has not passed `last`. Gives the next index.
    fn each(&mut self, from: Value, last: Value, step: i64, body: impl FnOnce(&mut Self, Value)) -> Value {
        let passed = if step > 0 { IntCC::SignedGreaterThan } else { IntCC::SignedLessThan };
        let (turn, index) = self.block_with_index();
        let (done, next_index) = self.block_with_index();
        let test = |this: &mut Self, index: Value| {
            let is_done = this.ins().icmp(passed, index, last);
            this.ins().brif(is_done, done, &[BlockArg::Value(index)], turn, &[BlockArg::Value(index)]);
        };
        test(self, from);
        self.builder.switch_to_block(turn);
        body(self, index);
        let next = self.add_constant(index, step);
        test(self, next);
        self.builder.switch_to_block(done);
        next_index
    }

    /// Writes any count below `STRIDE` without a loop, and returns. `read(offset, size)` gives the bytes.
    fn write_few(&mut self, to: Value, count: Value, read: impl Fn(&mut Self, Value, i64) -> Chunks) {
        let is_few = self.ins().icmp_imm_s(IntCC::SignedLessThan, count, STRIDE);
        self.when(is_few, |this| {
            for size in [16, 8, 4, 1] {
                let is_enough = this.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, count, size);
                this.when(is_enough, |this| {
                    let middle = (size == 1).then(|| this.ins().ushr_imm_u(count, 1));
                    let ends = [this.integer(0), this.add_constant(count, -size)];
                    let offsets = ends.into_iter().chain(middle);
                    let runs: Vec<_> = offsets.map(|offset| (offset, read(this, offset, size))).collect();
                    for (offset, chunks) in runs {
                        this.store_at(to, offset, &chunks);
                    }
                    this.ins().return_(&[]);
                });
            }
            this.ins().return_(&[]);
        });
    }

    fn load_at(&mut self, address: Value, offset: Value, count: i64) -> Chunks {
        let address = self.ins().iadd(address, offset);
        self.load_run(address, count)
    }

    fn store_at(&mut self, address: Value, offset: Value, chunks: &Chunks) {
        let address = self.ins().iadd(address, offset);
        self.store_run(address, chunks);
    }

    fn move_routine(&mut self, to: Value, from: Value, count: Value) {
        self.write_few(to, count, |this, offset, size| this.load_at(from, offset, size));
        let first = self.integer(0);
        let last = self.add_constant(count, -STRIDE);
        // The far end is read first, because the loop may overwrite it.
        let copy = |this: &mut Self, start: Value, end: Value, step: i64| {
            let far_end = this.load_at(from, end, STRIDE);
            this.each(start, end, step, |this, offset| {
                let chunks = this.load_at(from, offset, STRIDE);
                this.store_at(to, offset, &chunks);
            });
            this.store_at(to, end, &far_end);
            this.ins().return_(&[]);
        };
        let distance = self.ins().isub(to, from);
        let overtakes = self.ins().icmp(IntCC::UnsignedLessThan, distance, count);
        self.when(overtakes, |this| copy(this, last, first, -STRIDE));
        copy(self, first, last, STRIDE);
    }

    fn fill_routine(&mut self, to: Value, byte: Value, count: Value) {
        self.write_few(to, count, |this, _, size| this.repeated(byte, size));
        let chunks = self.repeated(byte, STRIDE);
        let first = self.integer(0);
        let last = self.add_constant(count, -STRIDE);
        self.each(first, last, STRIDE, |this, offset| this.store_at(to, offset, &chunks));
        self.store_at(to, last, &chunks);
        self.ins().return_(&[]);
    }

    /// Runs `body` over `count` bytes, with each size of chunk in turn for as long as it fits.
    fn scan(&mut self, count: Value, chunks: &[Type], body: impl Fn(&mut Self, Type, Value)) {
        let mut offset = self.integer(0);
        let widest = self.widest_chunk();
        for &chunk in chunks.iter().filter(|chunk| chunk.bytes() <= widest.bytes()) {
            let size = i64::from(chunk.bytes());
            let last = self.add_constant(count, -size);
            offset = self.each(offset, last, size, |this, offset| body(this, chunk, offset));
        }
    }

    /// Returns what `result` makes of the index of the first true lane, if there is one.
    fn return_at_first(&mut self, lanes: Value, offset: Value, result: impl FnOnce(&mut Self, Value) -> Value) {
        let bits = self.ins().vhigh_bits(I32, lanes);
        self.when(bits, |this| {
            let lane = this.ins().ctz(bits);
            let lane = this.ins().uextend(I64, lane);
            let index = this.ins().iadd(offset, lane);
            let result = result(this, index);
            this.ins().return_(&[result]);
        });
    }

    fn compare_routine(&mut self, a: Value, b: Value, count: Value) {
        let keys = |this: &mut Self, chunk: Type, offset: Value| {
            [a, b].map(|address| {
                let address = this.ins().iadd(address, offset);
                this.load_key(chunk, address, 0)
            })
        };
        self.scan(count, &[I8X16, I32, I8], |this, chunk, offset| {
            if chunk.is_vector() {
                let [x, y] = [a, b].map(|address| this.load_at(address, offset, 16)[0].0);
                let differences = this.ins().icmp(IntCC::NotEqual, x, y);
                this.return_at_first(differences, offset, |this, index| {
                    let [x, y] = keys(this, I8, index);
                    this.order(x, y)
                });
            } else {
                let [x, y] = keys(this, chunk, offset);
                let differ = this.ins().icmp(IntCC::NotEqual, x, y);
                this.when(differ, |this| {
                    let order = this.order(x, y);
                    this.ins().return_(&[order]);
                });
            }
        });
        let same = self.integer(0);
        self.ins().return_(&[same]);
    }

    fn search_routine(&mut self, address: Value, byte: Value, count: Value) {
        self.scan(count, &[I8X16, I8], |this, chunk, offset| {
            let size = i64::from(chunk.bytes());
            let (wanted, found) = (this.repeated(byte, size)[0].0, this.load_at(address, offset, size)[0].0);
            let matches = this.ins().icmp(IntCC::Equal, found, wanted);
            if chunk.is_vector() {
                this.return_at_first(matches, offset, |_, index| index);
            } else {
                this.when(matches, |this| {
                    this.ins().return_(&[offset]);
                });
            }
        });
        let absent = self.integer(-1);
        self.ins().return_(&[absent]);
    }
}
