//===-- LoadStore.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Loads and stores, from the plain forms to those with three accesses.

#include "ipu/arch/PackedAddresses.h"
#include "ipu/sim/isa/Define.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using llvm::formatv;

using Word = uint32_t;
using Pair = uint64_t;
using Quad = Vec<Pair, 2>;

namespace {
/// An element in memory that a load copies to every lane of a word.
template <typename Element> struct Broadcast {
  Element Value;
  operator Word() const { return Value * (~0u / Element(~0u)); }
};

/// Hands out the addresses of a `pace` instruction in order, and steps each by
/// the stride that its two bits of the selector pick.
class Pacer {
public:
  Pacer(PackedAddresses &Addresses, Word Strides, Word Selectors)
      : Addresses(Addresses), Strides(Strides), Selectors(Selectors) {}

  Word take(PackedAddresses::Which W, unsigned Size) {
    Word Stride = getPackedStride(Strides, Selectors % 4);
    Selectors /= 4;
    Word Address = Addresses.get(W);
    Addresses.set(W, Address + Size * Stride);
    return Address;
  }

private:
  PackedAddresses &Addresses;
  Word Strides, Selectors;
};
} // namespace

template <typename Element, typename Result = Word>
static Result loadPlain(Issue &X, Word Base, Word Delta, Word Offset) {
  return X.load<Element>(Base + Delta + sizeof(Element) * Offset);
}

template <typename Element, typename Result = Word>
static Result loadStep(Issue &X, Word Base, Word &Delta, Word Step) {
  return X.load<Element>(Base +
                         std::exchange(Delta, Delta + sizeof(Element) * Step));
}

template <typename Element>
static void storePlain(Issue &X, Element S, Word Base, Word Delta,
                       Word Offset) {
  X.store(Base + Delta + sizeof S * Offset, S);
}

template <typename Element>
static void storeStep(Issue &X, Element S, Word Base, Word &Delta, Word Step) {
  X.store(Base + Delta, S);
  Delta += sizeof S * Step;
}

IPU_SLOW_PATH static void raiseConflict(Tile &T, Word A, Word B) {
  T.raise(Exception::CONFLICT,
          formatv("one instruction accesses {0:x} and {1:x}, which are both in "
                  "memory bank {2}",
                  A, B, T.Arch.bankOf(A)));
}

/// An address outside memory raises a higher exception elsewhere.
static void requireTwoBanks(Issue &X, Word A, Word B) {
  // Banks are interleaved only in aligned pairs.
  if (LLVM_LIKELY((A ^ B) >= 2 * BankSize) ||
      LLVM_LIKELY(X.Arch.bankOf(A) != X.Arch.bankOf(B)))
    return;
  raiseConflict(X.T, A, B);
  X.Failed = true;
}

IPU_SLOW_PATH static void raiseNotInterleaved(Tile &T, Word Address) {
  T.raise(Exception::INVALID_ADDR,
          formatv("the second load of ld2xst64pace, from {0:x}, is outside "
                  "interleaved memory ({1:x}-{2:x})",
                  Address, T.Arch.InterleavedBase, T.Arch.MemoryEnd - 1));
}

template <typename Element, typename Result = Word>
static Pair loadTwoPaced(Issue &X, Result &E, PackedAddresses &MP, Word Strides,
                         Word K) {
  Pacer P(MP, Strides, K);
  Word First = P.take(PackedAddresses::FirstLoad, 8);
  Word Second = P.take(PackedAddresses::SecondLoad, sizeof(Element));
  requireTwoBanks(X, First, Second);
  Pair D = X.load<Pair>(First);
  E = X.load<Element>(Second);
  return D;
}

/// Loads data through one half of \p Delta, and the next deltas from \p List.
template <typename Element, typename Result, typename Deltas = uint16_t>
static Result loadByDelta(Issue &X, Word &List, Word Base, Word &Delta) {
  Word Address = Base + (sizeof(Deltas) == 2 ? Delta & 0xffff : Delta >> 16);
  requireTwoBanks(X, Address, List);
  Result D = X.load<Element>(Address);
  Delta = X.load<Deltas>(List);
  List += sizeof(Deltas);
  return D;
}

template <size_t N> static void loadWeights(Issue &X, Word Index) {
  // Workers see the weights, and no AccessLog does.
  X.require(!X.RunsAhead);
  Word &Address = X.T.Csr[scsr::CCCSLOAD];
  auto Weights = X.load<Vec<Pair, N>>(Address);
  if (Index % N)
    X.fail(Exception::INVALID_OP,
           formatv("ld128putcs needs an even weight index, not {0}", Index));
  if (Index >= X.Arch.NumWeights)
    X.fail(Exception::INVALID_OP,
           formatv("there is no weight register {0}; {1} has {2}", Index,
                   X.Arch.Name, X.Arch.NumWeights));
  if (X.Failed)
    return;
  llvm::copy(Weights, &X.T.Weights.edit()[Index]);
  Address += sizeof Weights;
}

namespace {
struct LoadStore : Undefined {
  static constexpr auto LDZ8 = loadPlain<uint8_t>;
  static constexpr auto LDS8 = loadPlain<int8_t>;
  static constexpr auto LDB8 = loadPlain<Broadcast<uint8_t>>;
  static constexpr auto LDZ16 = loadPlain<uint16_t>;
  static constexpr auto LDS16 = loadPlain<int16_t>;
  static constexpr auto LDB16 = loadPlain<Broadcast<uint16_t>>;
  static constexpr auto LD32 = loadPlain<Word>;
  static constexpr auto LD64 = loadPlain<Pair, Pair>;
  static constexpr auto LD128 = loadPlain<Quad, Quad>;

  static constexpr auto LDZ8STEP = loadStep<uint8_t>;
  static constexpr auto LDS8STEP = loadStep<int8_t>;
  static constexpr auto LDB8STEP = loadStep<Broadcast<uint8_t>>;
  static constexpr auto LDZ16STEP = loadStep<uint16_t>;
  static constexpr auto LDS16STEP = loadStep<int16_t>;
  static constexpr auto LDB16STEP = loadStep<Broadcast<uint16_t>>;
  static constexpr auto LD32STEP = loadStep<Word>;
  static constexpr auto LD64STEP = loadStep<Pair, Pair>;
  static constexpr auto LD128STEP = loadStep<Quad, Quad>;

  static constexpr auto ST32 = storePlain<Word>;
  static constexpr auto ST64 = storePlain<Pair>;
  static constexpr auto ST32STEP = storeStep<Word>;
  static constexpr auto ST64STEP = storeStep<Pair>;

  static void STM32(Issue &X, Word S, Word Base, Word Offset) {
    storePlain(X, S, Base, 0, Offset);
  }
  static void STM32STEP(Issue &X, Word S, Word &Base, Word Step) {
    storeStep(X, S, 0, Base, Step);
  }

  static constexpr auto LD64PUTCS = loadWeights<1>;
  static constexpr auto LD128PUTCS = loadWeights<2>;

  static PackedAddresses TAPACK(Word S, Word T, Word U) {
    PackedAddresses MP{};
    MP.set(PackedAddresses::FirstLoad, S);
    MP.set(PackedAddresses::SecondLoad, T);
    MP.set(PackedAddresses::Store, U);
    return MP;
  }

  static constexpr auto LD2X64PACE = loadTwoPaced<Pair, Pair>;
  static constexpr auto LD64A32PACE = loadTwoPaced<Word>;
  static constexpr auto LD64B16PACE = loadTwoPaced<Broadcast<uint16_t>>;

  static void ST64PACE(Issue &X, Pair S, PackedAddresses &MP, Word Strides,
                       Word K) {
    X.store(Pacer(MP, Strides, K).take(PackedAddresses::Store, 8), S);
  }

  static Pair LDST64PACE(Issue &X, Pair S, PackedAddresses &MP, Word Strides,
                         Word K) {
    Pacer P(MP, Strides, K);
    Word From = P.take(PackedAddresses::FirstLoad, 8);
    Word To = P.take(PackedAddresses::Store, 8);
    requireTwoBanks(X, From, To);
    Pair D = X.load<Pair>(From);
    X.store(To, S);
    return D;
  }

  static Quad LD2XST64PACE(Issue &X, Pair S, PackedAddresses &MP, Word Strides,
                           Word K) {
    Pacer P(MP, Strides, K);
    Word First = P.take(PackedAddresses::FirstLoad, 8);
    Word Second = P.take(PackedAddresses::SecondLoad, 8);
    Word To = P.take(PackedAddresses::Store, 8);
    requireTwoBanks(X, First, Second);
    requireTwoBanks(X, First, To);
    requireTwoBanks(X, Second, To);
    Quad D = {X.load<Pair>(First), X.load<Pair>(Second)};
    if (Second < X.Arch.InterleavedBase) {
      raiseNotInterleaved(X.T, Second);
      X.Failed = true;
    }
    X.store(To, S);
    return D;
  }

  static constexpr auto LDD16A32 = loadByDelta<Word, Word>;
  static constexpr auto LDD16A64 = loadByDelta<Pair, Pair>;
  static constexpr auto LDD16B16 = loadByDelta<Broadcast<uint16_t>, Word>;
  static constexpr auto LDD16V2A32 = loadByDelta<Word, Word, Word>;

  static Quad LD64A32(Issue &X, Word &Dense, Word Base, Word Delta) {
    Word Sparse = Base + (Delta & 0xffff);
    requireTwoBanks(X, Sparse, Dense);
    // The first word of the destination keeps its value.
    Quad D = {llvm::Make_64(X.load<Word>(Sparse), X.C.Regs[X.I.Source[0]]),
              X.load<Pair>(Dense)};
    Dense += 8;
    return D;
  }
};
} // namespace

void sim::defineLoadStore(Definitions &Table) { define<LoadStore>(Table); }
