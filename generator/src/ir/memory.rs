//! Arguments, pointers, loads and stores. Offsets are in bytes, and addresses are multiples of four.

use super::program::{Kernel, Parameter, Place, Scalar, Shape, Step, Transfer, Update, Value};

impl Kernel {
    fn parameter(&mut self, name: &str, kind: Parameter) -> Scalar {
        assert_eq!(self.scalars_in_use, self.parameters.len(), "declare arguments and buffers before other scalars");
        let follows_buffer = matches!(self.parameters.last(), Some((_, Parameter::Buffer(_))));
        assert!(!follows_buffer || matches!(kind, Parameter::Buffer(_)), "declare arguments before buffers");
        self.parameters.push((name.to_owned(), kind));
        self.new_scalar(self.parameters.len() - 1)
    }

    /// The next argument, a `*const u32`. A kernel takes at most eight.
    pub fn input(&mut self, name: &str) -> Scalar {
        self.parameter(name, Parameter::Input)
    }

    /// The next argument, a `*mut u32`. It overlaps no other unless [`Self::may_alias`] says so.
    pub fn output(&mut self, name: &str) -> Scalar {
        self.parameter(name, Parameter::Output)
    }

    /// The next argument, a `usize`.
    pub fn number(&mut self, name: &str) -> Scalar {
        self.parameter(name, Parameter::Number)
    }

    /// A pointer to scratch space on the stack.
    pub fn buffer(&mut self, bytes: usize) -> Scalar {
        self.parameter("buffer", Parameter::Buffer(bytes.next_multiple_of(16)))
    }

    /// Lets two arguments be the very same pointer. Loads and stores then keep their order where they meet.
    pub fn may_alias(&mut self, a: Scalar, b: Scalar) {
        self.aliases.extend([(a.region, b.region), (b.region, a.region)]);
    }

    /// `comparable` says that both offsets count from the same address.
    pub fn may_overlap(&self, a: Place, b: Place, comparable: bool) -> bool {
        let share_memory = a.base.region == b.base.region || self.aliases.contains(&(a.base.region, b.base.region));
        share_memory && (!comparable || a.offset < b.offset + b.bytes as i64 && b.offset < a.offset + a.bytes as i64)
    }

    /// A new scalar, `source + offset`. One made inside a loop lasts until that loop ends; armv7 has room for eleven.
    pub fn cursor(&mut self, source: Scalar, offset: i64) -> Scalar {
        let scalar = self.new_scalar(source.region);
        self.assign(scalar, source, offset);
        scalar
    }

    /// A new scalar that holds a number.
    pub fn counter(&mut self, value: i64) -> Scalar {
        let scalar = self.new_scalar(usize::MAX);
        self.steps.push(Step::Scalar(scalar, Update::Set(value)));
        scalar
    }

    /// `scalar = source + offset`, within one region.
    pub fn assign(&mut self, scalar: Scalar, source: Scalar, offset: i64) {
        assert_eq!(scalar.region, source.region, "a pointer stays in its region");
        self.steps.push(Step::Scalar(scalar, Update::Offset(source, offset)));
    }

    /// `scalar += amount`. It is cheapest after the last use of what was loaded through it.
    pub fn advance(&mut self, scalar: Scalar, amount: i64) {
        self.assign(scalar, scalar, amount);
    }

    pub fn advance_by(&mut self, scalar: Scalar, amount: Scalar) {
        self.steps.push(Step::Scalar(scalar, Update::Add(amount)));
    }

    fn read(&mut self, shape: Shape, base: Scalar, offset: i64, transfer: Transfer) -> Value {
        let bytes = if transfer == Transfer::Splat { 4 } else { shape.bytes() };
        let value = self.new_value(shape);
        self.steps.push(Step::Load(value, Place { base, offset, bytes }, transfer));
        value
    }

    fn write(&mut self, value: Value, base: Scalar, offset: i64, transfer: Transfer) {
        assert!(self.parameters[base.region].1 != Parameter::Input, "a store to an input");
        let (value, bytes) = (self.in_lower_half(value), value.shape.bytes());
        self.steps.push(Step::Store(value, Place { base, offset, bytes }, transfer));
    }

    pub fn load(&mut self, shape: Shape, base: Scalar, offset: i64) -> Value {
        self.read(shape, base, offset, Transfer::Whole)
    }

    /// Loads, and moves the pointer past the vector. On armv7 only this loads 128 bits in one instruction.
    pub fn load_next(&mut self, shape: Shape, base: Scalar) -> Value {
        self.read(shape, base, 0, Transfer::Advancing)
    }

    /// One 32-bit word in every lane.
    pub fn load_splat(&mut self, shape: Shape, base: Scalar, offset: i64) -> Value {
        assert_eq!(shape.lane_bits(), 32);
        self.read(shape, base, offset, Transfer::Splat)
    }

    pub fn store(&mut self, value: Value, base: Scalar, offset: i64) {
        self.write(value, base, offset, Transfer::Whole);
    }

    pub fn store_next(&mut self, value: Value, base: Scalar) {
        self.write(value, base, 0, Transfer::Advancing);
    }

    /// The low 32 bits of a scalar in every lane.
    pub fn splat(&mut self, shape: Shape, scalar: Scalar) -> Value {
        assert_eq!(shape.lane_bits(), 32);
        let value = self.new_value(shape);
        self.steps.push(Step::Splat(value, scalar));
        value
    }

    /// The same number in every lane.
    pub fn constant(&mut self, shape: Shape, value: i128) -> Value {
        self.constants(shape, &vec![value; shape.lanes()])
    }

    /// A number for each lane. Those that are no NEON immediate pass through a core register: load them where it counts.
    pub fn constants(&mut self, shape: Shape, lanes: &[i128]) -> Value {
        assert_eq!(lanes.len(), shape.lanes());
        if let Some(&known) = self.derived.constants.get(&(shape, lanes.to_vec())) {
            return known;
        }
        let value = self.new_value(shape);
        self.steps.push(Step::Constant(value, lanes.to_vec()));
        self.derived.constants.insert((shape, lanes.to_vec()), value);
        value
    }
}
