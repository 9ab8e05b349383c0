//===-- ColossusInstrInfoFloat.td --------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Scalar floats and halves. Only workers have these types.

//===----------------------------------------------------------------------===//
// Constants, moves and signs
//===----------------------------------------------------------------------===//

def FloatLow20 : FromBits<fpimm, "Bits & 0xfffff">;
def FloatHigh12 : FromBits<fpimm, "Bits & 0xfff00000">;
def fpimm_hi12 : FPImmLeaf<f32, [{
  return Imm.bitcastToAPInt().countr_zero() >= 20;
}]>;

def : Pat<(f32 fpimm:$i),
          (OR_aah (f32 (SETZI_az (FloatLow20 $i))), (FloatHigh12 $i))>;
def : Pat<(f32 fpimm_hi12:$i), (OR_aah (f32 A15), (FloatHigh12 $i))>;
def : Pat<(f16 fpimm:$i), (SETZI_az (FloatLow20 $i))>;

def : Pat<(i32 (colossus_half_to_bits f16:$a)), (ATOM_ma $a)>;
def : Pat<(f16 (colossus_half_from_bits i32:$a)), (MTOA $a)>;

def : Pat<(select i32:$c, f16:$t, f16:$f), (SELECT_A $c, $t, $f)>;

// Arithmetic would flush denormals and lose a NaN's sign, so these work on the
// bits. There is no exclusive or in the auxiliary pipeline.
multiclass SignOperations<ValueType type, dag sign, Instruction andc = ANDC_aaa,
                          Instruction or = OR_aaa> {
  def : Pat<(fabs type:$a), (andc $a, sign)>;
  def : Pat<(fneg type:$a),
            (or (type (andc $a, sign)), (type (andc sign, $a)))>;
}
defvar FloatSign = (f32 (OR_aah (f32 A15), 0x80000000));
defvar HalfSign = (f32 (SETZI_az 0x8000));
defm : SignOperations<f32, FloatSign>;
defm : SignOperations<f16, HalfSign>;
let AddedComplexity = 1 in
def : Pat<(fabs f32:$a), (ANDC_aah $a, 0x80000000)>;

// The sign may come from a value of the other width.
multiclass CopySign<ValueType type, ValueType other, dag sign> {
  defvar Magnitude = (f32 (ANDC_aaa $a, sign));
  def : Pat<(fcopysign type:$a, type:$b),
            (OR_aaa Magnitude, (f32 (AND_aaa $b, sign)))>;
  def : Pat<(fcopysign type:$a, other:$b),
            (OR_aaa Magnitude,
                    (f32 (AND_aaa (f32 (ROLL16_aaa $b, $b)), sign)))>;
}
defm : CopySign<f32, f16, FloatSign>;
defm : CopySign<f16, f32, HalfSign>;

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

def : BinaryPat<fadd, F32ADD_aaa, f32>;
def : BinaryPat<fsub, F32SUB_aaa, f32>;
def : BinaryPat<fmul, F32MUL_aaa, f32>;
def : BinaryPat<fdiv, F32DIV_aaa, f32>;
def : BinaryPat<fminnum, F32MIN_aaa, f32>;
def : BinaryPat<fmaxnum, F32MAX_aaa, f32>;
def : UnaryPat<fsqrt, F32SQRT_aa, f32>;

def approximate_fdiv : PatFrag<(ops node:$a, node:$b), (fdiv node:$a, node:$b), [{
  return N->getFlags().hasApproximateFuncs();
}]>;
def fpimm_one : FPImmLeaf<f32, [{ return Imm.isExactlyValue(1); }]>;
def : Pat<(approximate_fdiv fpimm_one, (fsqrt f32:$a)), (F32OORX_aa $a)>;

// The modes of f32int.
defvar ToNearestEven = 0;
defvar Upward = 1;
defvar Downward = 2;
defvar TowardZero = 3;
defvar ToNearestAway = 4;

foreach Op = [frint, fnearbyint, froundeven] in
  def : Pat<(Op f32:$a), (F32INT_aaz $a, ToNearestEven)>;
def : Pat<(fceil f32:$a), (F32INT_aaz $a, Upward)>;
def : Pat<(ffloor f32:$a), (F32INT_aaz $a, Downward)>;
def : Pat<(ftrunc f32:$a), (F32INT_aaz $a, TowardZero)>;
def : Pat<(fround f32:$a), (F32INT_aaz $a, ToNearestAway)>;

// A scalar half is the low lane of its register, and the other lane holds
// anything. Both lanes are given the same operands, so that the unused one
// cannot raise an exception of its own.
class OnHalves<string name> {
  dag Value = (!cast<Instruction>("F16V2" # name # "_ala")
                   $a, (v2f16 (SORT4X16LO_aaa $b, $b)));
}
def : Pat<(fadd f16:$a, f16:$b), OnHalves<"ADD">.Value>;
def : Pat<(fsub f16:$a, f16:$b), OnHalves<"SUB">.Value>;
def : Pat<(fmul f16:$a, f16:$b), OnHalves<"MUL">.Value>;

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

// The conditions that have an instruction. The others are built from these.
class FloatCondition<string suffix, PatFrag exact, PatFrag no_nans>
    : PatFrags<(ops node:$a, node:$b),
               [(exact node:$a, node:$b), (no_nans node:$a, node:$b)]> {
  string Suffix = suffix;
}
def float_eq : FloatCondition<"CMPEQ", setoeq, seteq>;
def float_ne : FloatCondition<"CMPNE", setune, setne>;
def float_lt : FloatCondition<"CMPLT", setolt, setlt>;
def float_le : FloatCondition<"CMPLE", setole, setle>;
def float_gt : FloatCondition<"CMPGT", setogt, setgt>;
def float_ge : FloatCondition<"CMPGE", setoge, setge>;
defvar FloatConditions =
    [float_eq, float_ne, float_lt, float_le, float_gt, float_ge];

// The result is all ones or all zeros, in an auxiliary register.
multiclass FloatComparison<dag condition, dag mask> {
  def : Pat<(i32 condition), (AND_mmz (i32 (ATOM_ma (f32 mask))), 1)>;
  defm : IfNonZero<(i32 condition), (i32 (ATOM_ma (f32 mask)))>;
  defm : IfZero<(xor (i32 condition), 1), (i32 (ATOM_ma (f32 mask)))>;
}

foreach Holds = FloatConditions in {
  defm : FloatComparison<
      (Holds f32:$a, f32:$b),
      (!cast<Instruction>("F32" # Holds.Suffix # "_aaa") $a, $b)>;
  defm : FloatComparison<(Holds f16:$a, f16:$b), OnHalves<Holds.Suffix>.Value>;
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

def : Pat<(f32 (fpextend f16:$a)), (F16TOF32_aa $a)>;
def : Pat<(f16 (fpround f32:$a)), (F32TOF16_aa $a)>;
def : Pat<(f32 (f16_to_fp i32:$a)), (F16TOF32_aa (f16 (MTOA $a)))>;
def : Pat<(i32 (fp_to_f16 f32:$a)),
          (SHR_mmz (i32 (ATOM_ma (f16 (F32TOF16_aa $a)))), 16)>;

// The instructions that make an integer round it, where C truncates.
multiclass IntegerConversions<SDNode to_int, Instruction to, SDNode from_int,
                              Instruction from> {
  def : Pat<(i32 (to_int f32:$a)),
            (ATOM_ma (f32 (to (f32 (F32INT_aaz $a, TowardZero)))))>;
  def : Pat<(f32 (from_int i32:$a)), (from (f32 (MTOA $a)))>;
}
defm : IntegerConversions<fp_to_sint, F32TOI32_aa, sint_to_fp, F32FROMI32_aa>;
defm : IntegerConversions<fp_to_uint, F32TOUI32_aa, uint_to_fp, F32FROMUI32_aa>;
