//===-- ControlRegisters.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What reading and writing each control register does.

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Transfers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static unsigned getExceptionType(const Tile &T, const Context &C) {
  bool IsPaused = !C.Stop && isExcepted(T.getState(C));
  return unsigned(IsPaused ? Exception::RBRK : C.Stop.Type);
}

static std::optional<uint32_t> readWorker(const Tile &T, const Context &C,
                                          unsigned Index) {
  switch (Index) {
  case wcsr::WSR:
    return wcsr::WSR_CTXTID_M1.make(C.Id - 1) |
           wcsr::WSR_ETYPE.make(getExceptionType(T, C)) |
           wcsr::WSR_ERPT.make(C.ExceptedInRepeat);
  case wcsr::VERTEX_BASE:
    return C.Regs[mreg::VertexBase];
  case wcsr::WORKER_BASE:
    return C.Regs[mreg::WorkerBase];
  case wcsr::REPEAT_COUNT:
    return C.RepeatCount;
  case wcsr::REPEAT_FIRST:
    return C.RepeatFirst;
  case wcsr::REPEAT_END:
    return C.RepeatEnd;
  case wcsr::FP_STS:
    return C.Float.Status;
  case wcsr::FP_CTL:
    return C.Float.Control;
  case wcsr::PRNG_0_0:
    return Lo_32(C.Float.Random.S0);
  case wcsr::PRNG_0_1:
    return Hi_32(C.Float.Random.S0);
  case wcsr::PRNG_1_0:
    return Lo_32(C.Float.Random.S1);
  case wcsr::PRNG_1_1:
    return Hi_32(C.Float.Random.S1);
  case wcsr::TAS:
    return C.Float.TAS;
  case wcsr::FP_NFMT:
    return C.Float.QuarterFormat;
  case wcsr::FP_SCL:
    return C.Float.QuarterScale;
  case wcsr::FP_CLR:
  case wcsr::PRNG_SEED:
    return 0;
  default:
    return std::nullopt;
  }
}

// The remaining registers of a worker have the supervisor's indices.
static_assert(wcsr::PC == scsr::PC && wcsr::COUNT_L == scsr::SCOUNT_L &&
              wcsr::COUNT_U == scsr::SCOUNT_U &&
              wcsr::DBG_DATA == scsr::DBG_DATA &&
              wcsr::DBG_BRK_ID == scsr::DBG_BRK_ID);

uint32_t Tile::readRegister(const Context &C, unsigned Index) const {
  if (C.isWorker())
    if (std::optional<uint32_t> Value = readWorker(*this, C, Index))
      return *Value;

  switch (Index) {
  case scsr::PC:
    return C.PC;
  case scsr::SSR:
    return Csr[Index] | scsr::SSR_ANS.make(Csr[scsr::ANS_DCOUNT] != 0) |
           scsr::SSR_ETYPE.make(getExceptionType(*this, C));
  case scsr::SCOUNT_L:
    return Lo_32(Cycle + CounterOffset);
  case scsr::SCOUNT_U:
    return Hi_32(Cycle + CounterOffset);
  case scsr::DBG_BRK_ID:
    return C.BreakChannel;
  case scsr::CTXT_STS: {
    uint32_t Status = Csr[Index];
    for (const Context &Each : Contexts)
      Status |= unsigned(getState(Each)) << 2 * Each.Id;
    return Status;
  }
  default:
    return Csr[Index];
  }
}

void Tile::putWorker(Context &C, unsigned Index, uint32_t Value) {
  FloatState &F = C.Float;
  RandomState &R = F.Random;
  switch (Index) {
  case wcsr::DBG_DATA:
    Csr[scsr::DBG_DATA] = Value;
    break;
  case wcsr::FP_CLR:
    F.Status &= ~Value;
    if (wcsr::FP_CLR_ZAACC.get(Value))
      C.setAccumulators({});
    break;
  case wcsr::FP_CTL:
    F.Control = Value;
    break;
  case wcsr::PRNG_0_0:
    R.S0 = Make_64(Hi_32(R.S0), Value);
    break;
  case wcsr::PRNG_0_1:
    R.S0 = Make_64(Value, Lo_32(R.S0));
    break;
  case wcsr::PRNG_1_0:
    R.S1 = Make_64(Hi_32(R.S1), Value);
    break;
  case wcsr::PRNG_1_1:
    R.S1 = Make_64(Value, Lo_32(R.S1));
    break;
  case wcsr::PRNG_SEED:
    R = getSeededState(Value);
    break;
  case wcsr::TAS:
    F.TAS = Value;
    break;
  case wcsr::FP_NFMT:
    F.QuarterFormat = Value;
    break;
  case wcsr::FP_SCL:
    F.QuarterScale = Value;
    break;
  }
}

bool Tile::checkMux(unsigned Index, uint32_t Value) {
  constexpr uint32_t NumExternalPorts = 0x40;
  if (Value >= Arch.ExternalMuxBase + NumExternalPorts && Value != Arch.IdleMux)
    raise(Exception::EXCONF,
          formatv("the mux value {0:x} selects neither a tile, an external "
                  "port nor nothing ({1:x})",
                  Value, Arch.IdleMux));
  else if (Index == scsr::INCOMING_MUXPAIR && Value < Arch.ExternalMuxBase &&
           MuxDistance.get(Csr[scsr::INCOMING_MUX]))
    raise(Exception::EXCONF, "a pair of tiles cannot listen to another IPU");
  else
    return true;
  return false;
}

bool Tile::putSupervisor(unsigned Index, uint32_t Value) {
  if (Index >= scsr::WORKER0_BASE && Index <= scsr::WORKER5_BASE) {
    Context &Worker = Contexts[Index - scsr::WORKER0_BASE + 1];
    if ((Live & Worker.mask()) && Value != Csr[Index]) {
      raise(Exception::INVALID_OP,
            formatv("the base of {0} cannot change while it is active",
                    getContextName(Worker.Id)));
      return false;
    }
    Worker.Regs[mreg::WorkerBase] = Value;
  }

  uint64_t Count = Cycle + CounterOffset;
  switch (Index) {
  case scsr::CR:
    if (scsr::CR_LC_CLR.get(Value))
      Csr[scsr::SSR] &= ~scsr::SSR_LC.mask();
    if (scsr::CR_LC_SET.get(Value))
      Csr[scsr::SSR] |= scsr::SSR_LC.mask();
    if (scsr::CR_ZCWEI.get(Value))
      Weights.edit() = {};
    return true;
  case scsr::SCOUNT_L:
    CounterOffset = Make_64(Hi_32(Count), Value) - Cycle;
    return true;
  case scsr::SCOUNT_U:
    CounterOffset = Make_64(Value, Lo_32(Count)) - Cycle;
    return true;
  case scsr::DBG_ECLR:
    clearExceptions(Value);
    return true;
  case scsr::INCOMING_MUX:
    if (!checkMux(Index, MuxTile.get(Value)))
      return false;
    Exchange.Input.select(*this, findSelected(*this, Value), Cycle);
    break;
  case scsr::INCOMING_MUXPAIR:
    if (!checkMux(Index, Value))
      return false;
    Csr[scsr::INCOMING_MUX] = getMuxFor(*this, Value);
    Exchange.Input.selectForPair(
        *this, findSelected(*this, Value ^ (Id & PartnerBit)), Cycle);
    break;
  case scsr::INCOMING_FORMAT:
    Exchange.Input.setWide(Value, Cycle);
    break;
  case scsr::DBG_CTL:
  case scsr::DBG_DBRK0_BASE:
  case scsr::DBG_DBRK0_SIDA:
    Csr[Index] = Value;
    updateWatchedPages(*this);
    return true;
  }
  Csr[Index] = Value;
  return true;
}

static const ControlRegister *find(Tile &T, const Context &C, unsigned Index) {
  const ControlRegister *Register = findControlRegister(
      T.Arch, C.isWorker() ? RegisterSpace::Worker : RegisterSpace::Supervisor,
      Index);
  if (!Register)
    T.raise(Exception::INVALID_OP,
            formatv("{0} has no control register {1:x} on {2}",
                    C.isWorker() ? "a worker" : "the supervisor", Index,
                    T.Arch.Name));
  return Register;
}

/// The way to other IPUs is the simulator's own, and no part of the chip's
/// tables.
static uint32_t getMask(const Context &C, const ControlRegister &Register,
                        unsigned Index) {
  bool IsMux = !C.isWorker() && Index == scsr::INCOMING_MUX;
  return Register.Mask | (IsMux ? MuxDistance.mask() : 0);
}

std::optional<uint32_t> Tile::get(const Context &C, unsigned Index) {
  const ControlRegister *Register = find(*this, C, Index);
  if (!Register)
    return std::nullopt;
  return readRegister(C, Index) & getMask(C, *Register, Index);
}

bool Tile::put(Context &C, unsigned Index, uint32_t Value) {
  const ControlRegister *Register = find(*this, C, Index);
  if (!Register)
    return false;
  if (Register->Access == RegisterAccess::ReadOnly)
    return true;
  Value &= getMask(C, *Register, Index);
  if (!C.isWorker())
    return putSupervisor(Index, Value);
  putWorker(C, Index, Value);
  return true;
}
