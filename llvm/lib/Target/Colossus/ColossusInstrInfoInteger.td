//===-- ColossusInstrInfoInteger.td ------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Constants and addresses
//===----------------------------------------------------------------------===//

def : Pat<(i32 imm:$i), (OR_mmh (SETZI_mz (Low20 $i)), (High12 $i))>;
def : Pat<(i32 imm_hi12:$i), (OR_mmh (i32 M15), (High12 $i))>;
def : Pat<(i32 imm_s16:$i), (ADD_mms (i32 M15), imm:$i)>;
let AddedComplexity = 1 in
def : Pat<(i32 imm_u20:$i), (SETZI_mz imm:$i)>;

// All of tile memory lies below 2^20.
foreach Kind = [tglobaladdr, texternalsym, tblockaddress, tjumptable,
                tconstpool] in
  def : Pat<(i32 (colossus_address Kind:$symbol)), (SETZI_mz Kind:$symbol)>;

//===----------------------------------------------------------------------===//
// Arithmetic and logic
//===----------------------------------------------------------------------===//

class UnaryPat<SDPatternOperator op, Instruction inst, ValueType type = i32>
    : Pat<(type (op type:$a)), (inst $a)>;
class BinaryPat<SDPatternOperator op, Instruction inst, ValueType type = i32>
    : Pat<(type (op type:$a, type:$b)), (inst $a, $b)>;
class ImmediatePat<SDPatternOperator op, Instruction inst, ImmLeaf range>
    : Pat<(i32 (op i32:$a, range:$i)), (inst $a, imm:$i)>;

// An operation that takes a register, or a signed or unsigned 16-bit constant.
multiclass Arithmetic<SDPatternOperator op, string name> {
  def : BinaryPat<op, !cast<Instruction>(name # "_mmm")>;
  def : ImmediatePat<op, !cast<Instruction>(name # "_mmz"), imm_u16>;
  // The assembler too prefers the signed form.
  let AddedComplexity = 1 in
  def : ImmediatePat<op, !cast<Instruction>(name # "_mms"), imm_s16>;
}

// An operation that takes a register or an unsigned 12-bit constant.
multiclass Logic<SDPatternOperator op, string name> {
  def : BinaryPat<op, !cast<Instruction>(name # "_mmm")>;
  def : ImmediatePat<op, !cast<Instruction>(name # "_mmz"), imm_u12>;
}

defm : Arithmetic<add, "ADD">;
defm : Arithmetic<smin, "MIN">;
defm : Arithmetic<smax, "MAX">;

def : BinaryPat<sub, SUB_mmm>;
def : Pat<(sub imm_u16:$i, i32:$a), (SUB_mzm imm:$i, $a)>;
let AddedComplexity = 1 in
def : Pat<(sub imm_s16:$i, i32:$a), (SUB_msm imm:$i, $a)>;

def : BinaryPat<mul, MUL_mmm>;
def : ImmediatePat<mul, MUL_mms, imm_s16>;

defm : Logic<and, "AND">;
defm : Logic<or, "OR">;
defm : Logic<shl, "SHL">;
defm : Logic<srl, "SHR">;
defm : Logic<sra, "SHRS">;
def : BinaryPat<xor, XOR_mmm>;

def : Pat<(or i32:$a, imm_hi12:$i), (OR_mmh $a, (High12 $i))>;
def : Pat<(and i32:$a, imm_not_u12:$i), (ANDC_mmz $a, (Inverted $i))>;
def : Pat<(and i32:$a, 0xffff), (SORT4X16LO_mmm $a, (i32 M15))>;
def : Pat<(and i32:$a, (not i32:$b)), (ANDC_mmm $a, $b)>;
def : Pat<(not (xor i32:$a, i32:$b)), (XNOR_mmm $a, $b)>;
def : Pat<(not i32:$a), (XNOR_mmm $a, (i32 M15))>;

def : UnaryPat<ctlz, CLZ_mm>;
def : UnaryPat<ctpop, POPC_mm>;

def : Pat<(bswap i32:$a), (SWAP8_mm (ROLL16_mmm $a, $a))>;
def : Pat<(bitreverse i32:$a), (BITREV8_mm (SWAP8_mm (ROLL16_mmm $a, $a)))>;

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

// `test` gives 1 where `holds` does, and 0 where its opposite `fails` does.
multiclass Comparison<dag holds, dag fails, dag test> {
  def : Pat<(i32 holds), test>;
  def : Pat<(i32 fails), (CMPEQ_mms test, 0)>;
  defm : IfZero<(i32 fails), test>;
}

multiclass CompareImmediate<PatFrag holds, PatFrag fails, Instruction inst,
                            ImmLeaf range>
    : Comparison<(holds i32:$a, range:$i), (fails i32:$a, range:$i),
                 (inst $a, imm:$i)>;

multiclass CompareOrder<PatFrag lt, PatFrag ge, PatFrag gt, PatFrag le,
                        Instruction inst> {
  defm : Comparison<(lt i32:$a, i32:$b), (ge i32:$a, i32:$b), (inst $a, $b)>;
  defm : Comparison<(gt i32:$a, i32:$b), (le i32:$a, i32:$b), (inst $b, $a)>;
}

def : BinaryPat<seteq, CMPEQ_mmm>;
def : BinaryPat<setne, CMPNE_mmm>;
defm : CompareImmediate<seteq, setne, CMPEQ_mmz, imm_u16>;
let AddedComplexity = 1 in
defm : CompareImmediate<seteq, setne, CMPEQ_mms, imm_s16>;

defm : CompareOrder<setlt, setge, setgt, setle, CMPSLT_mmm>;
defm : CompareOrder<setult, setuge, setugt, setule, CMPULT_mmm>;
defm : CompareImmediate<setlt, setge, CMPSLT_mms, imm_s16>;
defm : CompareImmediate<setult, setuge, CMPULT_mmz, imm_u16>;

// a > i is the opposite of a < i + 1.
def imm_before_s16 : ImmLeaf<i32, [{ return isInt<16>(Imm + 1); }]>;
def imm_before_u16 : ImmLeaf<i32, [{ return Imm >= 0 && Imm < 0xffff; }]>;
defm : IfZero<(i32 (setgt i32:$a, imm_before_s16:$i)),
              (CMPSLT_mms $a, (Successor $i))>;
defm : IfZero<(i32 (setugt i32:$a, imm_before_u16:$i)),
              (CMPULT_mmz $a, (Successor $i))>;

let AddedComplexity = 2 in {
  def : Pat<(i32 (setne i32:$a, 0)), (CMPNE_mmm $a, (i32 M15))>;
  defm : IfZero<(i32 (seteq i32:$a, 0)), (i32 MR:$a)>;
  defm : IfNonZero<(i32 (setne i32:$a, 0)), (i32 MR:$a)>;
}
