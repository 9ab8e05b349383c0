//===-- ColossusInstrInfoVector.td -------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Vectors of one word or two. What has no pattern here is done lane by lane.

// The words of a pair, and a pair made of two words.
def LowWord : OutPatFrag<(ops node:$pair), (EXTRACT_SUBREG $pair, sub_lo)>;
def HighWord : OutPatFrag<(ops node:$pair), (EXTRACT_SUBREG $pair, sub_hi)>;
def MainPair : OutPatFrag<(ops node:$lo, node:$hi),
                          (REG_SEQUENCE MRPair, $lo, sub_lo, $hi, sub_hi)>;
def AuxPair : OutPatFrag<(ops node:$lo, node:$hi),
                         (REG_SEQUENCE ARPair, $lo, sub_lo, $hi, sub_hi)>;

//===----------------------------------------------------------------------===//
// Reinterpretation
//===----------------------------------------------------------------------===//

multiclass FreeCasts<ValueType a, ValueType b, RegisterClass file> {
  def : Pat<(a (bitconvert b:$v)), (COPY_TO_REGCLASS $v, file)>;
  def : Pat<(b (bitconvert a:$v)), (COPY_TO_REGCLASS $v, file)>;
}
defm : FreeCasts<i32, v2i16, MR>;
defm : FreeCasts<f32, v2f16, AR>;
defm : FreeCasts<v2i32, v4i16, MRPair>;
defm : FreeCasts<v2f32, v4f16, ARPair>;

foreach Main = [i32, v2i16] in
  foreach Aux = [f32, v2f16] in {
    def : Pat<(Main (bitconvert Aux:$v)), (ATOM_ma $v)>;
    def : Pat<(Aux (bitconvert Main:$v)), (MTOA $v)>;
  }

def PairToMain : OutPatFrag<(ops node:$v),
                            (MainPair (i32 (ATOM_ma (f32 (LowWord $v)))),
                                      (i32 (ATOM_ma (f32 (HighWord $v)))))>;
def PairToAux : OutPatFrag<(ops node:$v),
                           (AuxPair (f32 (MTOA (i32 (LowWord $v)))),
                                    (f32 (MTOA (i32 (HighWord $v)))))>;
foreach Main = [v2i32, v4i16] in
  foreach Aux = [v2f32, v4f16] in {
    def : Pat<(Main (bitconvert Aux:$v)), (PairToMain $v)>;
    def : Pat<(Aux (bitconvert Main:$v)), (PairToAux $v)>;
  }

//===----------------------------------------------------------------------===//
// Lanes
//===----------------------------------------------------------------------===//

multiclass WordLanes<ValueType lane, ValueType type, OutPatFrag pair> {
  def : Pat<(lane (vector_extract type:$v, 0)), (LowWord $v)>;
  def : Pat<(lane (vector_extract type:$v, 1)), (HighWord $v)>;
  def : Pat<(type (build_vector lane:$a, lane:$b)), (pair $a, $b)>;
}
defm : WordLanes<i32, v2i32, MainPair>;
defm : WordLanes<f32, v2f32, AuxPair>;

// A 16-bit lane is taken out with anything above it.
multiclass HalfWordLanes<ValueType lane, ValueType two, ValueType four,
                         RegisterClass file, OutPatFrag pair, Instruction join,
                         Instruction roll> {
  def : Pat<(lane (vector_extract two:$v, 0)), (COPY_TO_REGCLASS $v, file)>;
  def : Pat<(lane (vector_extract two:$v, 1)), (roll $v, $v)>;
  def : Pat<(two (build_vector lane:$a, lane:$b)), (join $a, $b)>;

  foreach First = [0, 2] in {
    defvar Word = (two (EXTRACT_SUBREG $v, !if(First, sub_hi, sub_lo)));
    def : Pat<(lane (vector_extract four:$v, First)),
              (COPY_TO_REGCLASS Word, file)>;
    def : Pat<(lane (vector_extract four:$v, !add(First, 1))),
              (roll Word, Word)>;
    def : Pat<(two (extract_subvector four:$v, (i32 First))), Word>;
  }
  def : Pat<(four (build_vector lane:$a, lane:$b, lane:$c, lane:$d)),
            (pair (two (join $a, $b)), (two (join $c, $d)))>;
  def : Pat<(four (concat_vectors two:$a, two:$b)), (pair $a, $b)>;
  def : Pat<(insert_subvector four:$v, two:$a, (i32 0)),
            (INSERT_SUBREG $v, $a, sub_lo)>;
  def : Pat<(insert_subvector four:$v, two:$a, (i32 2)),
            (INSERT_SUBREG $v, $a, sub_hi)>;
}
defm : HalfWordLanes<i32, v2i16, v4i16, MR, MainPair, SORT4X16LO_mmm,
                     ROLL16_mmm>;
defm : HalfWordLanes<f16, v2f16, v4f16, AR, AuxPair, SORT4X16LO_aaa,
                     ROLL16_aaa>;

//===----------------------------------------------------------------------===//
// Selection and logic
//===----------------------------------------------------------------------===//

def : Pat<(select i32:$c, v2i16:$t, v2i16:$f), (MOVZ_mmm $f, $c, $t)>;
def : Pat<(select i32:$c, v2f16:$t, v2f16:$f), (SELECT_A $c, $t, $f)>;
foreach Type = [v2f32, v4f16] in
  def : Pat<(select i32:$c, Type:$t, Type:$f), (SELECT_PAIR $c, $t, $f)>;
foreach Type = [v2i32, v4i16] in
  def : Pat<(select i32:$c, Type:$t, Type:$f),
            (MainPair
                (i32 (MOVZ_mmm (i32 (LowWord $f)), $c, (i32 (LowWord $t)))),
                (i32 (MOVZ_mmm (i32 (HighWord $f)), $c, (i32 (HighWord $t)))))>;

multiclass VectorLogic<SDNode op, Instruction inst> {
  def : BinaryPat<op, inst, v2i16>;
  foreach Type = [v2i32, v4i16] in
    def : Pat<(op Type:$a, Type:$b),
              (MainPair (i32 (inst (i32 (LowWord $a)), (i32 (LowWord $b)))),
                        (i32 (inst (i32 (HighWord $a)), (i32 (HighWord $b)))))>;
}
defm : VectorLogic<and, AND_mmm>;
defm : VectorLogic<or, OR_mmm>;
defm : VectorLogic<xor, XOR_mmm>;

//===----------------------------------------------------------------------===//
// Floating point
//===----------------------------------------------------------------------===//

multiclass VectorArithmetic<SDNode op, string name> {
  def : BinaryPat<op, !cast<Instruction>("F16V2" # name # "_aaa"), v2f16>;
  def : BinaryPat<op, !cast<Instruction>("F16V4" # name # "_ppp"), v4f16>;
  def : BinaryPat<op, !cast<Instruction>("F32V2" # name # "_ppp"), v2f32>;
}
defm : VectorArithmetic<fadd, "ADD">;
defm : VectorArithmetic<fsub, "SUB">;
defm : VectorArithmetic<fmul, "MUL">;
defm : VectorArithmetic<fminnum, "MIN">;
defm : VectorArithmetic<fmaxnum, "MAX">;

def fexp : SDNode<"ISD::FEXP", SDTFPUnaryOp>;
def flog : SDNode<"ISD::FLOG", SDTFPUnaryOp>;

// These have an instruction for one word alone.
multiclass Transcendental<SDNode op, string name> {
  defvar Float = !cast<Instruction>("F32" # name # "_aa");
  defvar Half2 = !cast<Instruction>("F16V2" # name # "_aa");
  def : UnaryPat<op, Float, f32>;
  def : UnaryPat<op, Half2, v2f16>;
  def : Pat<(op f16:$a), (Half2 (v2f16 (SORT4X16LO_aaa $a, $a)))>;
  def : Pat<(op v2f32:$a), (AuxPair (f32 (Float (f32 (LowWord $a)))),
                                    (f32 (Float (f32 (HighWord $a)))))>;
  def : Pat<(op v4f16:$a), (AuxPair (f32 (Half2 (f32 (LowWord $a)))),
                                    (f32 (Half2 (f32 (HighWord $a)))))>;
}
defm : Transcendental<fexp, "EXP">;
defm : Transcendental<fexp2, "EXP2">;
defm : Transcendental<flog, "LN">;
defm : Transcendental<flog2, "LOG2">;
defm : Transcendental<ftanh, "TANH">;

// The first operand can be a scalar, which stands for every lane.
multiclass Broadcast<SDNode op, string name> {
  def : Pat<(op (v2f16 (build_vector f16:$a, f16:$a)), v2f16:$b),
            (!cast<Instruction>("F16V2" # name # "_ala") $a, $b)>;
  def : Pat<(op (v4f16 (build_vector f16:$a, f16:$a, f16:$a, f16:$a)),
                v4f16:$b),
            (!cast<Instruction>("F16V4" # name # "_plp") $a, $b)>;
  def : Pat<(op (v2f32 (build_vector f32:$a, f32:$a)), v2f32:$b),
            (!cast<Instruction>("F32V2" # name # "_pbp") $a, $b)>;
}
defm : Broadcast<fadd, "ADD">;
defm : Broadcast<fsub, "SUB">;
defm : Broadcast<fmul, "MUL">;

defvar HalfSigns = (f32 (OR_aah HalfSign, 0x80000000));
defm : SignOperations<v2f16, HalfSigns>;
defm : SignOperations<v4f16, (v4f16 (AuxPair HalfSigns, HalfSigns)), ANDC64_ppp,
                      OR64_ppp>;
defm : SignOperations<v2f32, (v2f32 (AuxPair FloatSign, FloatSign)), ANDC64_ppp,
                      OR64_ppp>;

class VectorCopySign<ValueType type, dag signs, string width>
    : Pat<(fcopysign type:$a, type:$b),
          (!cast<Instruction>("OR" # width)
               (type (!cast<Instruction>("ANDC" # width) $a, signs)),
               (type (!cast<Instruction>("AND" # width) $b, signs)))>;
def : VectorCopySign<v2f16, HalfSigns, "_aaa">;
def : VectorCopySign<v4f16, (v4f16 (AuxPair HalfSigns, HalfSigns)), "64_ppp">;
def : VectorCopySign<v2f32, (v2f32 (AuxPair FloatSign, FloatSign)), "64_ppp">;

// Chooses between lanes by a mask, which holds `condition`.
class Blend<ValueType type, dag condition, dag mask, string width>
    : Pat<(type (vselect condition, type:$t, type:$f)),
          (!cast<Instruction>("OR" # width)
               (type (!cast<Instruction>("AND" # width) $t, (type mask))),
               (type (!cast<Instruction>("ANDC" # width) $f, (type mask))))>;

def : Blend<v2f16, (v2i16 MR:$c), (MTOA $c), "_aaa">;
def : Blend<v4f16, (v4i16 MRPair:$c), (PairToAux $c), "64_ppp">;
def : Blend<v2f32, (v2i32 MRPair:$c), (PairToAux $c), "64_ppp">;

foreach Holds = FloatConditions in {
  defvar Half2 = !cast<Instruction>("F16V2" # Holds.Suffix # "_aaa");
  defvar Half4 = !cast<Instruction>("F16V4" # Holds.Suffix # "_ppp");
  defvar Float2 = !cast<Instruction>("F32V2" # Holds.Suffix # "_ppp");
  def : Pat<(v2i16 (Holds v2f16:$a, v2f16:$b)),
            (ATOM_ma (v2f16 (Half2 $a, $b)))>;
  def : Pat<(v4i16 (Holds v4f16:$a, v4f16:$b)),
            (PairToMain (v4f16 (Half4 $a, $b)))>;
  def : Pat<(v2i32 (Holds v2f32:$a, v2f32:$b)),
            (PairToMain (v2f32 (Float2 $a, $b)))>;
  def : Blend<v2f16, (v2i16 (Holds v2f16:$a, v2f16:$b)), (Half2 $a, $b),
              "_aaa">;
  def : Blend<v4f16, (v4i16 (Holds v4f16:$a, v4f16:$b)), (Half4 $a, $b),
              "64_ppp">;
  def : Blend<v2f32, (v2i32 (Holds v2f32:$a, v2f32:$b)), (Float2 $a, $b),
              "64_ppp">;
}

def : Pat<(v2f32 (fpextend v2f16:$a)), (F16V2TOF32_pa $a)>;
def : Pat<(v2f16 (fpround v2f32:$a)), (F32V2TOF16_ap $a)>;
