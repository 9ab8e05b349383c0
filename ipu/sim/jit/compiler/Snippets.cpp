//===-- Snippets.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What translations need besides instructions. This is compiled to bitcode.

#include "ipu/sim/guard/Guards.h"
#include "ipu/sim/isa/Define.h"
#include "ipu/sim/jit/Region.h"

using namespace ipu::sim;

// LLVM's names, which Snippets.h repeats, have dots.
uint32_t endTurn(Tile &, Context &, uint32_t, uint32_t) __asm__("ipu.end-turn");
void commitBundle(Tile &, Context &, const Op &,
                  unsigned) __asm__("ipu.commit-bundle");
const uint8_t *findFrame(Tile &, Context &, uint32_t,
                         bool) __asm__("ipu.find-frame");
void finish(Tile &, Context &, uint64_t) __asm__("ipu.finish");
bool keepsRounding(Tile &, Context &) __asm__("ipu.keeps-rounding");
using SlowJump = decltype(&InstructionCounter::jumpSlowly);
void countJump(Tile &, Context &, uint32_t, uint32_t, uint32_t,
               SlowJump) __asm__("ipu.count-jump");

uint32_t endTurn(Tile &, Context &C, uint32_t First, uint32_t End) {
  return C.endTurn(First, End);
}

void commitBundle(Tile &, Context &C, const Op &Aux, unsigned ResultWords) {
  if (ResultWords == 1)
    commitResult<1>(C, Aux);
  else
    commitResult<2>(C, Aux);
}

/// The \p Size bytes from $sp on.
const uint8_t *findFrame(Tile &T, Context &C, uint32_t Size, bool ForStores) {
  uint32_t SP = C.Regs[ipu::mreg::SP];
  const uint8_t *Bytes = T.Mem.findReadable<jit::StackAlignment>(SP);
  if (!Bytes || SP % PageSize + Size > PageSize ||
      (ForStores && !T.Mem.findWritable<jit::StackAlignment>(SP)))
    leaveTranslation();
  return Bytes;
}

void finish(Tile &T, Context &, uint64_t Bundles) { T.Retired += Bundles; }

[[gnu::flatten]] bool keepsRounding(Tile &, Context &C) {
  return jit::roundsToEven(C);
}

/// The instruction \p Word, which ends at \p End, has led to \p Next.
[[gnu::flatten]] void countJump(Tile &T, Context &C, uint32_t End,
                                uint32_t Next, uint32_t Word, SlowJump Slowly) {
  InstructionCounter &Counts = T.Profile.Counts;
  if (Next != End && LLVM_UNLIKELY(!Counts.jumpQuickly(C.Id, End, Next)))
    Slowly(Counts, C.Id, End, Next, Word, C.Regs[ipu::mreg::LR]);
}

template <unsigned Index>
[[gnu::used, gnu::flatten, clang::annotate("ipu.guard.", Index)]] static void
passGuard(Tile &T, Context &C, const Op &I, GuardCheck Check) {
  using Guard = std::tuple_element_t<Index, guard::All>;
  if (!Guard::passQuickly(T, C, I) && !Check(T, C, I))
    leaveTranslation();
}

template <size_t... Indices>
constexpr auto listGuards(std::index_sequence<Indices...>) {
  return std::array{passGuard<Indices>...};
}
[[maybe_unused]] constexpr auto Guards =
    listGuards(std::make_index_sequence<std::tuple_size_v<guard::All>>());
