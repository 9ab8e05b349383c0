//===-- ColossusInstrInfo.td -------------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The instructions themselves are generated from ipu/arch/tables. This file and
// those it includes add pseudo-instructions and selection patterns.

//===----------------------------------------------------------------------===//
// Nodes, described in ColossusISelLowering.h
//===----------------------------------------------------------------------===//

def SDT_CallSeqStart : SDCallSeqStart<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>;
def SDT_CallSeqEnd : SDCallSeqEnd<[SDTCisVT<0, i32>, SDTCisVT<1, i32>]>;
def SDT_TakesWord : SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>;

def callseq_start : SDNode<"ISD::CALLSEQ_START", SDT_CallSeqStart,
                           [SDNPHasChain, SDNPOutGlue]>;
def callseq_end : SDNode<"ISD::CALLSEQ_END", SDT_CallSeqEnd,
                         [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;

def colossus_address : SDNode<"ColossusISD::ADDRESS", SDTIntUnaryOp>;
def colossus_call
    : SDNode<"ColossusISD::CALL", SDT_TakesWord,
             [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def colossus_return : SDNode<"ColossusISD::RETURN", SDTNone,
                             [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def colossus_exit : SDNode<"ColossusISD::EXIT", SDT_TakesWord, [SDNPHasChain]>;
def colossus_check_stack : SDNode<"ColossusISD::CHECK_STACK", SDT_TakesWord,
                                  [SDNPHasChain, SDNPSideEffect]>;
def colossus_half_to_bits
    : SDNode<"ColossusISD::HALF_TO_BITS",
             SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<1, f16>]>>;
def colossus_half_from_bits
    : SDNode<"ColossusISD::HALF_FROM_BITS",
             SDTypeProfile<1, 1, [SDTCisVT<0, f16>, SDTCisVT<1, i32>]>>;

//===----------------------------------------------------------------------===//
// Immediates
//===----------------------------------------------------------------------===//

def imm_u12 : ImmLeaf<i32, [{ return isUInt<12>(Imm); }]>;
def imm_u16 : ImmLeaf<i32, [{ return isUInt<16>(Imm); }]>;
def imm_u20 : ImmLeaf<i32, [{ return isUInt<20>(Imm); }]>;
def imm_s16 : ImmLeaf<i32, [{ return isInt<16>(Imm); }]>;
def imm_hi12 : ImmLeaf<i32, [{ return (Imm & 0xfffff) == 0; }]>;
def imm_not_u12 : ImmLeaf<i32, [{ return isUInt<12>(~Imm); }]>;

// Computes an operand from the Bits of an integer or floating-point constant.
class FromBits<SDNode kind, string value> : SDNodeXForm<kind,
  "uint32_t Bits = getConstantBits(N);\n"
  "return CurDAG->getTargetConstant(" # value # ", SDLoc(N), MVT::i32);">;

def Low20 : FromBits<imm, "Bits & 0xfffff">;
def High12 : FromBits<imm, "Bits & 0xfff00000">;
def Inverted : FromBits<imm, "~Bits">;
def Successor : FromBits<imm, "Bits + 1">;

//===----------------------------------------------------------------------===//
// Pseudo-instructions
//===----------------------------------------------------------------------===//

class Pseudo<dag outs, dag ins, list<dag> pattern = []> : Instruction {
  let Namespace = "Colossus";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Pattern = pattern;
  let isPseudo = true;
  let isCodeGenOnly = true;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

let Defs = [M11], Uses = [M11], hasSideEffects = true in {
  def ADJCALLSTACKDOWN : Pseudo<(outs), (ins i32imm:$size, i32imm:$pushed),
                                [(callseq_start timm:$size, timm:$pushed)]>;
  def ADJCALLSTACKUP : Pseudo<(outs), (ins i32imm:$size, i32imm:$popped),
                              [(callseq_end timm:$size, timm:$popped)]>;
}

// The asm printer expands these, most of them because they hold a label.
let isCall = true, Defs = [M10], Uses = [M11] in {
  def CALL : Pseudo<(outs), (ins addr20x4:$callee)>;
  def CALL_INDIRECT : Pseudo<(outs), (ins MRCallee:$callee),
                             [(colossus_call i32:$callee)]>;
}
let isReturn = true, isTerminator = true, isBarrier = true in
def RETURN : Pseudo<(outs), (ins), [(colossus_return)]>;
// A debugger can resume past a `trap`, so this one branches back to itself.
let hasSideEffects = true, isTrap = true in
def TRAP_FOREVER : Pseudo<(outs), (ins), [(trap)]>;
let Defs = [M4, M5, M6], Uses = [M11], hasSideEffects = true in
def CHECK_STACK : Pseudo<(outs), (ins MR:$size),
                         [(colossus_check_stack i32:$size)]>;

// ADD_mms of -1, to the counter of a loop whose count rpt can hold.
let isNotDuplicable = true in
def LOOP_DEC : Pseudo<(outs MR:$d), (ins MR:$a, s16:$i)>;

// A rpt and the end of its body, as the branches that they stand for. The count
// is a register or a constant.
let isBranch = true, isTerminator = true, hasSideEffects = true in {
  def REPEAT : Pseudo<(outs), (ins unknown:$count, u8:$last, addr19x4:$skip)>;
  let isMeta = true in
  def REPEAT_END : Pseudo<(outs), (ins addr19x4:$body)>;
}

// Spills of a main pair, which take two instructions after allocation.
let mayLoad = true in
def LOAD_PAIR : Pseudo<(outs MRPair:$d), (ins MR:$a, MR:$b, u12:$i)>;
let mayStore = true in
def STORE_PAIR : Pseudo<(outs), (ins MRPair:$s, MR:$a, MR:$b, u12:$i)>;

let usesCustomInserter = true in {
  // The auxiliary file has no conditional move, so these become branches.
  def SELECT_A : Pseudo<(outs AR:$d), (ins MR:$c, AR:$t, AR:$f)>;
  def SELECT_PAIR : Pseudo<(outs ARPair:$d), (ins MR:$c, ARPair:$t, ARPair:$f)>;

  // The only way from a main register to an auxiliary one is through memory.
  def MTOA : Pseudo<(outs AR:$d), (ins MR:$s)>;
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

def : Pat<(colossus_call tglobaladdr:$f), (CALL tglobaladdr:$f)>;
def : Pat<(colossus_call texternalsym:$f), (CALL texternalsym:$f)>;

def : Pat<(colossus_exit i32:$status), (EXITNZ_m $status)>;
def : Pat<(colossus_exit (i32 (setne i32:$a, 0))), (EXITNZ_m $a)>;
def : Pat<(colossus_exit (i32 (seteq i32:$a, 0))), (EXITZ_m $a)>;
def : Pat<(colossus_exit 1), (EXITZ_m (i32 M15))>;

def : Pat<(br bb:$to), (BRI_t bb:$to)>;
def : Pat<(brind i32:$to), (BR_m $to)>;
def : Pat<(brcond (i32 (setlt i32:$a, 0)), bb:$to), (BRNEG_mt $a, bb:$to)>;
def : Pat<(brcond (i32 (setge i32:$a, 0)), bb:$to), (BRPOS_mt $a, bb:$to)>;
def : Pat<(brcond (i32 (setgt i32:$a, -1)), bb:$to), (BRPOS_mt $a, bb:$to)>;

def : Pat<(debugtrap), (TRAP_z 0)>;

// Branches and selections on a condition that holds when `test` is not zero.
// Despite its name, movz moves on a value other than zero.
multiclass IfNonZero<dag condition, dag test> {
  def : Pat<(brcond condition, bb:$to), (BRNZ_mt test, bb:$to)>;
  def : Pat<(select condition, i32:$t, i32:$f), (MOVZ_mmm $f, test, $t)>;
  def : Pat<(select condition, f32:$t, f32:$f), (SELECT_A test, $t, $f)>;
}

multiclass IfZero<dag condition, dag test> {
  def : Pat<(brcond condition, bb:$to), (BRZ_mt test, bb:$to)>;
  def : Pat<(select condition, i32:$t, i32:$f), (MOVZ_mmm $t, test, $f)>;
  def : Pat<(select condition, f32:$t, f32:$f), (SELECT_A test, $f, $t)>;
}

defm : IfNonZero<(i32 MR:$c), (i32 MR:$c)>;
defm : IfZero<(xor i32:$c, 1), (i32 MR:$c)>;

include "ColossusInstrInfoInteger.td"
include "ColossusInstrInfoFloat.td"
include "ColossusInstrInfoVector.td"
include "ColossusInstrInfoMemory.td"
