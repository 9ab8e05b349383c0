//===-- Define.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_DEFINE_H
#define IPU_SIM_ISA_DEFINE_H

// Turns plain functions into handlers. A group of instructions is a struct,
// derived from Undefined, with a static function for each mnemonic:
//
//   static uint32_t ADD(uint32_t S, uint32_t T) { return S + T; }
//
// One function serves every form of its mnemonic. Its parameters are the
// operands in assembly order, after an optional Issue. The result goes to the
// first operand, and any other that is written is taken by reference. The
// instruction table says whether each is a register, a broadcast or a constant.
//
// With IPU_BITCODE the same functions become what the translator inlines.

#include "ipu/sim/isa/Issue.h"
#include <tuple>

namespace ipu::sim {

template <typename Element, size_t N> using Vec = std::array<Element, N>;

struct Undefined {
#define IPU_MNEMONIC(Mnemonic) static constexpr std::nullptr_t Mnemonic{};
#include "ipu/arch/Instructions.inc"
};

inline bool isDenormal(float X) {
  return 2 * llvm::bit_cast<uint32_t>(X) - 1 < 0x00ffffff;
}

IPU_SLOW_PATH float getZeroLike(float X);

/// Single-precision denormals count as zero. A branch keeps the test out of the
/// chain of results, and LLVM drops it for a value that it has tested before.
inline float flush(float X) {
  return LLVM_UNLIKELY(isDenormal(X)) ? getZeroLike(X) : X;
}

/// Hands the instruction in hand from translated code to the interpreter.
[[noreturn]] void leaveTranslation() __asm__("ipu.leave");

namespace detail {

#define GET_INSTRUCTION_TABLES
#include "ipu/arch/Instructions.inc"

template <typename Value> Value prepare(Value V) { return V; }
inline float prepare(float V) { return flush(V); }
template <size_t N> Vec<float, N> prepare(Vec<float, N> V) {
  for (float &Element : V)
    Element = flush(Element);
  return V;
}

template <typename Value, const OperandInfo *Operands, size_t N>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value readOperand(const Context &C, const Op &I) {
  constexpr OperandInfo Info = Operands[N];
  if constexpr (!Info.IsRead) {
    return {};
  } else if constexpr (Info.numRegisters() == 0) {
    return Info.extract(I.Word);
  } else if constexpr (Info.Kind < OperandKind::ABroadcast) {
    static_assert(sizeof(Value) == 4 * Info.numRegisters());
    Value V;
    std::memcpy(&V, &C.Regs[I.Source[N]], sizeof V);
    return prepare(V);
  } else {
    uint32_t Word = C.Regs[I.Source[N]];
    if (Info.Kind == OperandKind::ABroadcastLow)
      Word = (Word & 0xffff) * 0x10001;
    if (Info.Kind == OperandKind::ABroadcastHigh)
      Word = (Word >> 16) * 0x10001;
    Vec<uint32_t, sizeof(Value) / 4> Words;
    Words.fill(Word);
    return prepare(llvm::bit_cast<Value>(Words));
  }
}

template <const OperandInfo *Operands, size_t N, typename Value>
LLVM_ATTRIBUTE_ALWAYS_INLINE void writeOperand(Context &C, const Op &I,
                                               const Value &V) {
  if constexpr (Operands[N].IsWritten) {
    static_assert(sizeof V == 4 * Operands[N].numRegisters());
    std::memcpy(&C.Regs[I.Destination[N]], &V, sizeof V);
  }
}

/// What a definition's type says about it.
template <typename Result, typename First, typename... Rest> struct Signature {
  static constexpr bool TakesIssue =
      std::is_base_of_v<Issue, std::decay_t<First>>;
  static constexpr bool HasResult = !std::is_void_v<Result>;
  using IssueType = std::conditional_t<TakesIssue, std::decay_t<First>, Issue>;
  using Values = std::conditional_t<
      TakesIssue, std::tuple<std::decay_t<Rest>...>,
      std::tuple<std::decay_t<First>, std::decay_t<Rest>...>>;
};

template <typename Result, typename... Parameters>
Signature<Result, Parameters...> getSignature(Result (*)(Parameters...));

template <typename Sig, auto Fn, typename... Values>
LLVM_ATTRIBUTE_ALWAYS_INLINE auto call(typename Sig::IssueType &X,
                                       Values &...V) {
  if constexpr (Sig::TakesIssue)
    return Fn(X, V...);
  else
    return Fn(V...);
}

/// Reads the operands, calls \p Fn and, unless it fails, writes the results.
template <typename Sig, auto Fn, const OperandInfo *Operands, size_t... N>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool execute(typename Sig::IssueType &X,
                                          std::index_sequence<N...>) {
  using Values = typename Sig::Values;
  [[maybe_unused]] Values V{
      readOperand<std::tuple_element_t<N, Values>, Operands,
                  N + Sig::HasResult>(X.C, X.I)...};
  if constexpr (Sig::HasResult) {
    auto Result = call<Sig, Fn>(X, std::get<N>(V)...);
    if (!X.finish())
      return false;
    writeOperand<Operands, 0>(X.C, X.I, Result);
  } else {
    call<Sig, Fn>(X, std::get<N>(V)...);
    if (!X.finish())
      return false;
  }
  (writeOperand<Operands, N + Sig::HasResult>(X.C, X.I, std::get<N>(V)), ...);
  return true;
}

template <Opcode Code, const OperandInfo *Operands, auto Fn>
[[gnu::flatten]] uint64_t run(Tile &T, Context &C, const Op *I, uint64_t Fuel) {
  using Sig = decltype(getSignature(Fn));
  constexpr bool InWorker = Forms[unsigned(Code)].is(InstructionForm::Worker);
  constexpr bool InSupervisor =
      Forms[unsigned(Code)].is(InstructionForm::Supervisor);
  constexpr size_t NumValues = std::tuple_size_v<typename Sig::Values>;

  const Op *Next = I + 1;
  {
    typename Sig::IssueType X(T, C, *I,
                              {T.Arch, C.isWorker(), T.Accesses.isOn()});
    if (LLVM_UNLIKELY(!(C.isWorker() ? InWorker : InSupervisor) ||
                      (X.NeedsSlot && T.InBurst) ||
                      !(execute<Sig, Fn, Operands>(
                          X, std::make_index_sequence<NumValues>())))) {
      C.PC = I->PC;
      return Fuel;
    }
    --Fuel;
    if (X.Jumps) {
      if (LLVM_UNLIKELY(!Fuel || !X.TargetOp || T.YieldsAtJumps)) {
        C.PC = X.Target;
        C.Jumped = true;
        return Fuel;
      }
      Next = X.TargetOp;
    } else if (LLVM_UNLIKELY(!Fuel)) {
      C.PC = Next->PC;
      return 0;
    }
  }
  [[clang::musttail]] return Next->Run(T, C, Next, Fuel);
}

/// Returns the next PC. The interpreter has issued the same instruction in the
/// same kind of context, so it is known to be allowed.
template <Opcode Code, const OperandInfo *Operands, auto Fn>
[[gnu::used, gnu::flatten, clang::annotate("ipu.instruction.", unsigned(Code))]]
uint32_t runTranslated(Tile &T, Context &C, const Op &I,
                       const Architecture &Arch, bool IsWorker, bool RunsAhead,
                       bool RoundsToEven, bool IsInFrame, uint8_t *Frame) {
  using Sig = decltype(getSignature(Fn));
  constexpr size_t NumValues = std::tuple_size_v<typename Sig::Values>;
  typename Sig::IssueType X(T, C, I,
                            {Arch, IsWorker, RunsAhead, /*IsTranslated=*/true,
                             RoundsToEven, IsInFrame, Frame});
  if (X.NeedsSlot ||
      !execute<Sig, Fn, Operands>(X, std::make_index_sequence<NumValues>()))
    leaveTranslation();
  return X.Jumps ? X.Target : X.next();
}

template <Opcode Code, const OperandInfo *Operands, size_t NumOperands, auto Fn>
void defineForm(Definitions &Table) {
  using Sig = decltype(getSignature(Fn));
  static_assert(std::tuple_size_v<typename Sig::Values> + Sig::HasResult ==
                NumOperands);
#ifdef IPU_BITCODE
  (void)&runTranslated<Code, Operands, Fn>;
#else
  Table[unsigned(Code)] = run<Code, Operands, Fn>;
#endif
}

} // namespace detail

/// Enters every form of each mnemonic that \p Group defines into \p Table.
template <typename Group> void define(Definitions &Table) {
#define IPU_OPCODE(Name, Mnemonic)                                             \
  if constexpr (!std::is_null_pointer_v<decltype(Group::Mnemonic)>)            \
    detail::defineForm<Opcode::Name, detail::Name, std::size(detail::Name),    \
                       Group::Mnemonic>(Table);
#include "ipu/arch/Instructions.inc"
}

} // namespace ipu::sim

#endif // IPU_SIM_ISA_DEFINE_H
