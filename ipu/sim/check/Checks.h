//===-- Checks.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_CHECKS_H
#define IPU_SIM_CHECK_CHECKS_H

// All that a tile knows of its checkers.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace ipu {
enum class CheckKind : uint8_t;
struct TileChecks;
} // namespace ipu

namespace ipu::sim {

class Checker;
struct Context;
struct Op;
class Tile;

/// Which bits of a word on the exchange were never written, and their origin.
struct SentShadow;

/// A tile's checkers, as a value: a copy shares pages of shadow memory until
/// one side changes them. It is false while every checker is off.
///
/// A finding that stops the tile gives RBRK to every context that is about to
/// issue, before the instruction at fault. No slot is lost, so a run has the
/// same cycles whether or not it stops. In a `rpt` body it waits for the end.
class Checks {
public:
  struct Stop {
    /// Among the tile's findings.
    unsigned Index;
    CheckKind Kind;
    std::string Problem;
    /// The instruction at fault is the context's next.
    bool IsBefore;
  };

  Checks();
  Checks(const Checks &Other);
  Checks &operator=(const Checks &Other);
  ~Checks();

  explicit operator bool() const { return bool(Self); }

  /// Runs the checkers in the mask \p Kinds from now on. \p Number is that of
  /// \p T in its device.
  void enable(const Tile &T, unsigned Number, unsigned Kinds);
  /// Whether a new finding stops the tile. It is recorded in any case.
  void setStopping(bool Stops);

  /// Whether the checker \p Kind is on, and has what it needs.
  bool covers(CheckKind Kind) const;
  TileChecks describe() const;
  /// The finding for which \p Context has stopped, only once.
  std::optional<Stop> takeStop(unsigned Context);

  /// Notes that the host has written these.
  void defineRegister(unsigned Context, unsigned Place);
  void defineMemory(uint32_t Address, uint32_t Size);

  /// Makes these the checkers of \p T, which has gone back in its history to
  /// replace \p Old. They keep its findings, and otherwise start afresh.
  void restart(const Tile &T, const Tile &Old);
  /// \p T has reached the end of its history, where it had left \p Present.
  /// Those go on, unless more have been enabled on the way.
  void rejoin(const Tile &T, Checks &Present);
  /// Whether it has done so with more, and is to stop there. Says so only once.
  bool takeEndOfReplay();

  // The rest need a checker to be on.

  Checker &get() const { return *Self; }
  /// A replay cannot hold a context, so it asks this before each single slot.
  bool stopsBefore(Tile &T, Context &C);

  /// These stand in for a handler, in a burst and in a single slot.
  uint64_t run(Tile &T, Context &C, uint64_t Fuel);
  uint64_t issue(Tile &T, Context &C, const Op *I);
  /// \p I has been injected, and has retired.
  void injected(const Tile &T, const Context &C, const Op &I);
  /// Null if the word at \p Address is fully defined.
  std::shared_ptr<const SentShadow> send(const Tile &T, uint32_t Address);
  void receive(const Tile &T, uint32_t Address,
               const std::shared_ptr<const SentShadow> &Shadow);

private:
  std::unique_ptr<Checker> Self;
};

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_CHECKS_H
