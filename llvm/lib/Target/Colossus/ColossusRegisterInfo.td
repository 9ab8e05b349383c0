//===-- ColossusRegisterInfo.td ----------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The assembler and disassembler find a register in its class by its encoding,
// so each class holds every register, in any order.

let Namespace = "Colossus" in {
  def sub_lo : SubRegIndex<32>;
  def sub_hi : SubRegIndex<32, 32>;
  def sub_pair_lo : SubRegIndex<64>;
  def sub_pair_hi : SubRegIndex<64, 64>;
}

// A register, or a group of them. A group is encoded as its lowest number.
class ColossusReg<string name, int number, int dwarf>
    : Register<name>, DwarfRegNum<[dwarf]> {
  let Namespace = "Colossus";
  let HWEncoding = number;
}

class ColossusPair<string file, int low, int dwarf>
    : ColossusReg<"$" # !tolower(file) # low # ":" # !add(low, 1), low,
                  !add(dwarf, !div(low, 2))> {
  let SubRegs = [!cast<Register>(file # low),
                 !cast<Register>(file # !add(low, 1))];
  let SubRegIndices = [sub_lo, sub_hi];
  let CoveredBySubRegs = true;
}

// Graphcore's compiler gives DWARF number 15 to both $m15 and $a0. Here it is
// $a0, since a constant needs none.
foreach N = 0...14 in {
  def M#N : ColossusReg<"$m" # N, N, N>;
  def A#N : ColossusReg<"$a" # N, N, !add(N, 15)>;
}
let isConstant = true in {
  def M15 : ColossusReg<"$m15", 15, -1>;
  def A15 : ColossusReg<"$a15", 15, 31>;
}

// M0_1 is $m0:1, and so on.
foreach N = [0, 2, 4, 6, 8, 10] in
  def M#N#_#!add(N, 1) : ColossusPair<"M", N, 32>;
foreach N = [0, 2, 4, 6, 8, 10, 12, 14] in
  def A#N#_#!add(N, 1) : ColossusPair<"A", N, 40>;
foreach N = [0, 4, 8, 12] in
  def A#N#_#!add(N, 3)
      : ColossusReg<"$a" # N # ":" # !add(N, 3), N, !add(48, !div(N, 4))> {
    let SubRegs = [!cast<Register>("A" # N # "_" # !add(N, 1)),
                   !cast<Register>("A" # !add(N, 2) # "_" # !add(N, 3))];
    let SubRegIndices = [sub_pair_lo, sub_pair_hi];
    let CoveredBySubRegs = true;
  }

def MR : RegisterClass<"Colossus", [i32, v2i16], 32, (sequence "M%u", 0, 15)>;
// An indirect call puts its return address in $m10 before it branches.
def MRCallee : RegisterClass<"Colossus", [i32, v2i16], 32, (sub MR, M10)>;
def AR : RegisterClass<"Colossus", [f32, f16, v2f16], 32,
                       (sequence "A%u", 0, 15)> {
  let Size = 32;
}
def MRPair : RegisterClass<"Colossus", [v2i32, v4i16], 64,
                           (add M0_1, M2_3, M4_5, M6_7, M8_9, M10_11)>;
def ARPair : RegisterClass<"Colossus", [v2f32, v4f16], 64,
                           (add A0_1, A2_3, A4_5, A6_7, A8_9, A10_11, A12_13,
                                A14_15)>;
def ARQuad : RegisterClass<"Colossus", [v4f32, v8f16], 64,
                           (add A0_3, A4_7, A8_11, A12_15)>;
