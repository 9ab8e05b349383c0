//===-- Rig.h ---------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_SIM_RIG_H
#define IPU_TEST_UNIT_SIM_RIG_H

#include "ipu/arch/Instructions.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu::test {

/// Each form as a function from its operands to its word: ADD_mmz(0, 1, 7).
struct Encoder {
  template <typename... Ts> uint32_t operator()(Ts... Operands) const {
    return encode(Op, {uint32_t(Operands)...});
  }
  Opcode Op;
};
#define IPU_OPCODE(Name, Mnemonic) inline constexpr Encoder Name{Opcode::Name};
#include "ipu/arch/Instructions.inc"

using Words = std::vector<uint32_t>;

constexpr uint32_t Entry = 0x4c000, Kernel = 0x4e000, Data = 0x90000;
/// The address of a word of the supervisor's code, or of the workers'.
constexpr uint32_t inEntry(unsigned N) { return Entry + 4 * N; }
constexpr uint32_t inKernel(unsigned N) { return Kernel + 4 * N; }

constexpr unsigned Zero = mreg::Zero;
constexpr unsigned Supervisor = 0, Worker0 = 1, Worker1 = 2;
inline const uint32_t Nop = SETZI_mz(14, 0), FNop = SETZI_az(13, 0);
/// Marks either half of a bundle.
constexpr uint32_t paired(uint32_t Word) { return Word | BundleBit; }

/// Supervisors that start one worker or all six at Kernel, and wait.
inline const Words RunOne = {SETZI_mz(0, Kernel), RUN_mmz(0, Zero, 0),
                             SYNC_z(SyncZone::LOCAL)};
inline const Words RunAll = {SETZI_mz(0, Kernel), SETZI_mz(1, Data),
                             RUNALL_mmz(0, 1, 64), SYNC_z(SyncZone::LOCAL)};

/// A simulated ipu21, driven as a debugger would. Calls act on the tile that
/// was last chosen with `on`.
class Rig {
public:
  explicit Rig(unsigned TilesPerIPU = 1, unsigned IPUs = 1,
               Simulator::Engine Engine = Simulator::Engine::Sim,
               unsigned Threads = 1);

  Rig &on(unsigned Number) {
    Tile = Number;
    return *this;
  }

  /// Adds `trap 0` to the supervisor's code and an exit to the workers'.
  static std::shared_ptr<const Image> link(Words ForSupervisor,
                                           const Words &ForWorkers = {});
  void load(std::shared_ptr<const Image> Program) {
    llvm::cantFail(Sim->load(Tile, std::move(Program)));
  }
  /// Loads the code and lets the supervisor go.
  void start(const Words &ForSupervisor, const Words &ForWorkers = {}) {
    load(link(ForSupervisor, ForWorkers));
    resume();
  }
  void resume(unsigned Contexts = AllContexts) {
    write(tdi::DBG_RBRK, read(tdi::DBG_RBRK) & ~Contexts);
    write(tdi::DBG_ECLR, Contexts);
  }
  /// Runs every tile for one epoch.
  void advance(uint64_t Cycles = 100000);
  void run(const Words &ForSupervisor, const Words &ForWorkers = {}) {
    start(ForSupervisor, ForWorkers);
    advance();
  }

  uint32_t read(unsigned Index);
  void write(unsigned Index, uint32_t Value);
  /// Returns TDI_STS.
  uint32_t inject(unsigned Context, uint32_t Word);

  uint32_t m(unsigned Context, unsigned N);
  uint32_t a(unsigned Context, unsigned N);
  uint32_t get(unsigned Context, unsigned Index);
  /// To a register of the supervisor.
  void put(unsigned Index, uint32_t Value);
  uint32_t pc(unsigned Context) { return get(Context, scsr::PC); }
  Exception exception(unsigned Context) {
    return Exception(get(Context, scsr::SSR) >> 4 & 15);
  }
  ContextState state(unsigned Context) {
    return getContextState(read(tdi::CTXT_STS), Context);
  }
  std::string cause(unsigned Context) {
    return Sim->getFaultCause(Tile, Context);
  }
  uint64_t cycles() { return Sim->getCounters(Tile).Cycles; }

  Words memory(uint32_t Address, unsigned Count);
  void setMemory(uint32_t Address, const Words &Values);

  std::unique_ptr<Simulator> Sim;
  unsigned Tile = 0;

private:
  /// Injects \p ToM0, and puts $m0 back afterwards.
  uint32_t readThroughM0(unsigned Context, uint32_t ToM0);
  void setM0(unsigned Context, uint32_t Value);
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_SIM_RIG_H
