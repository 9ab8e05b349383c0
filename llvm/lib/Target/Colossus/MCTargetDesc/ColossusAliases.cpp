//===-- ColossusAliases.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/ColossusAliases.h"
#include "MCTargetDesc/ColossusMCTargetDesc.h"

using namespace llvm;
using namespace llvm::Colossus;

using Slot = Alias::Slot;

static constexpr Slot reg(unsigned Reg) { return {Slot::Register, Reg}; }
static constexpr Slot imm(unsigned Value) { return {Slot::Constant, Value}; }

static constexpr Slot X{Slot::Written, 0}, Y{Slot::Written, 1},
    Z{Slot::Written, 2}, W{Slot::Written, 3};

static constexpr Alias Aliases[] = {
    {"nop", SETZI_mz, true, {reg(M14), imm(0)}},
    {"fnop", SETZI_az, true, {reg(A13), imm(0)}},
    {"zero", OR_mmm, true, {X, reg(M15), reg(M15)}},
    {"zero", OR_aaa, true, {X, reg(A15), reg(A15)}},
    {"zero", OR64_ppp, true, {X, reg(A14_15), reg(A14_15)}},
    {"mov", OR_mmz, true, {X, Y, imm(0)}},
    {"mov", OR_aaz, true, {X, Y, imm(0)}},
    {"mov", OR_mmh, true, {X, Y, imm(0)}},
    {"mov", OR_aah, true, {X, Y, imm(0)}},
    {"mov", ATOM_ma, true, {X, Y}},
    {"mov", OR64_ppp, true, {X, Y, reg(A14_15)}},
    {"movnz", MOVZ_mmm, true, {X, Y, Z}},
    {"get", UGET_az, true, {X, Y}},
    {"put", UPUT_za, true, {X, Y}},
    {"swap16", ROLL16_mmm, true, {X, Y, Y}},
    {"swap16", ROLL16_aaa, true, {X, Y, Y}},
    {"strap", PUT_zm, true, {imm(255), reg(M15)}},
    {"adds", ADD_mms, false, {X, Y, Z}},
    {"addz", ADD_mmz, false, {X, Y, Z}},
    {"cmpeqs", CMPEQ_mms, false, {X, Y, Z}},
    {"cmpeqz", CMPEQ_mmz, false, {X, Y, Z}},
    {"maxs", MAX_mms, false, {X, Y, Z}},
    {"maxz", MAX_mmz, false, {X, Y, Z}},
    {"mins", MIN_mms, false, {X, Y, Z}},
    {"minz", MIN_mmz, false, {X, Y, Z}},
    {"subs", SUB_msm, false, {X, Y, Z}},
    {"subz", SUB_mzm, false, {X, Y, Z}},
    {"f16v4sisov2amp", F16V4SISOAMP_pppz, false, {X, Y, Z, W}},
    {"f16v4sisov2slic", F16V4SISOSLIC_pppz, false, {X, Y, Z, W}},
};

unsigned Alias::getNumWritten() const {
  unsigned Count = 0;
  for (const Slot &S : Slots)
    if (S.Kind == Slot::Written)
      Count = std::max(Count, S.Value + 1);
  return Count;
}

ArrayRef<Alias> Colossus::aliases() { return Aliases; }
