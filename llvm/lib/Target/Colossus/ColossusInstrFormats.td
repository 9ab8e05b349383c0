//===-- ColossusInstrFormats.td ----------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The classes of the records that emit_tables.py makes from ipu/arch/tables.

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

// An MCOperand holds what the field stands for: a signed number, a whole 32-bit
// constant or a byte address. ColossusBaseInfo.h defines the operand types.
class Immediate<ValueType type, string kind, int width> : Operand<type> {
  let OperandNamespace = "ColossusOp";
  let OperandType = "makeType(ColossusOp::" # kind # ", " # width # ")";
  let PrintMethod = "printImmediate";
}

foreach Width = [1, 2, 3, 4, 6, 7, 8, 11, 12, 13, 14, 16, 18, 19, 20] in
  def u#Width : Immediate<i32, "Unsigned", Width>;
foreach Width = [8, 16] in
  def s#Width : Immediate<i32, "Signed", Width> {
    let DecoderMethod = "decodeSigned<" # Width # ">";
  }
def hi12 : Immediate<i32, "High", 12>;
def addr19x4 : Immediate<OtherVT, "Address", 19>;
def addr20x4 : Immediate<i32, "Address", 20>;

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

class Contains<list<string> names, string name> {
  bit Value = !not(!empty(!filter(N, names, !eq(N, name))));
}

// Where a form or a control register exists, as ColossusBaseInfo.h reads it.
class Availability<string mode, list<string> archs> {
  bits<2> Modes = {!ne(mode, "worker"), !ne(mode, "supervisor")};
  bits<3> Archs = {Contains<archs, "ipu21">.Value,
                   Contains<archs, "ipu2">.Value,
                   Contains<archs, "ipu1">.Value};
}

// One encoding of one mnemonic. Its operands are the registers it writes, then
// everything it reads, each in assembly order. A register that it updates is
// there twice, as $x_wb and $x.
class Form<string mnemonic, string syntax, string lane, string mode,
           list<string> archs, string role, string formula, list<string> flags,
           dag outs, dag ins>
    : Instruction, Availability<mode, archs> {
  field bits<32> Inst;
  field bits<32> SoftFail = 0;
  Instruction Opcode = !cast<Instruction>(NAME);
  string Mnemonic = mnemonic;
  string Syntax = syntax;

  let Namespace = "Colossus";
  let Size = 4;
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = mnemonic # " " # !subst("{", "${", syntax);

  defvar IsControl = Contains<flags, "control">.Value;
  defvar IsSystem = Contains<flags, "system">.Value;
  let TSFlags{0} = !eq(lane, "aux");
  let TSFlags{1} = Contains<flags, "coissue">.Value;
  let TSFlags{2} = IsControl;
  let TSFlags{3} = IsSystem;
  let TSFlags{5-4} = Modes;
  let TSFlags{8-6} = Archs;

  let mayLoad = Contains<flags, "load">.Value;
  let mayStore = Contains<flags, "store">.Value;
  defvar IsJump = Contains<["jump", "jump-indirect"], role>.Value;
  let isBranch = !or(IsJump, !eq(role, "branch"));
  let isIndirectBranch = !eq(role, "jump-indirect");
  let isCall = !eq(role, "call");
  let isReturn = !eq(role, "exit");
  let isTerminator = !or(isBranch, isReturn);
  let isBarrier = !or(isReturn, IsJump);
  // The forms that make a constant or the address of a stack slot.
  let isReMaterializable =
      Contains<["SETZI_mz", "SETZI_az", "ADD_mms", "OR_mmh", "OR_aah"],
               NAME>.Value;
  let isAsCheapAsAMove = !eq(formula, "constant");

  // Accumulators, weights and the random generator are not operands.
  let hasSideEffects = !or(IsSystem, isReturn, !eq(role, "repeat"),
                           Contains<flags, "state">.Value);
}

// sendpicp is no row of the table: it sets bit 31 without being a bundle, and a
// data word follows it.
class SendPicP<string data, dag data_ins>
    : Form<"sendpicp", "{n}, {w}, {c}, {k}" # data, "main", "supervisor",
           ["ipu1", "ipu2", "ipu21"], "exchange", "", ["system", "load"], (outs),
           !con((ins u6:$n, u18:$w, u3:$c, u1:$k), data_ins)> {
  bits<6> n;
  bits<18> w;
  bits<3> c;
  bits<1> k;
  let Inst{31-28} = 0b1111;
  let Inst{27} = k;
  let Inst{26-21} = n;
  let Inst{20-3} = w;
  let Inst{2-0} = c;
}

// The first word alone, for source that writes the data word with .long.
def SENDPICP_zzzz : SendPicP<"", (ins)>;

// Both words. The encoder and decoder have their own code for the second.
let Size = 8, isCodeGenOnly = true in
def SENDPICP_zzzzzz : SendPicP<", {s}, {p}", (ins u14:$s, u18:$p)>;

def Forms : GenericTable {
  let FilterClass = "Form";
  let CppTypeName = "FormSyntax";
  let Fields = ["Mnemonic", "Syntax", "Opcode"];
}

//===----------------------------------------------------------------------===//
// Control register names
//===----------------------------------------------------------------------===//

class ControlName<string name, int value, string mode, list<string> archs>
    : Availability<mode, archs> {
  string Name = name;
  bits<8> Value = value;
}

// The weights, which ld64putcs and ld128putcs fill.
foreach N = 0...15 in
  foreach K = 0...3 in
    def : ControlName<"CWEI_" # N # "_" # K, !add(!mul(N, 4), K), "supervisor",
                      !if(!lt(N, 8), ["ipu1", "ipu2", "ipu21"],
                          ["ipu2", "ipu21"])>;

def ControlNames : GenericTable {
  let FilterClass = "ControlName";
  let Fields = ["Name", "Value", "Modes", "Archs"];
}
