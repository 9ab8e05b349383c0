//===-- Mover.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_POPLAR_LOWER_MOVER_H
#define IPU_POPLAR_LOWER_MOVER_H

#include "ipu/poplar/lower/Schedule.h"

namespace poplar::core {

/// Copies that happen together: an exchange, and copies within tiles.
/// None may write what another reads.
class Mover {
public:
  explicit Mover(Plan &P) : P(P) {}

  /// Both sides have as many bytes, in elements of \p ElementSize.
  void add(llvm::ArrayRef<Piece> From, llvm::ArrayRef<Piece> To,
           uint32_t ElementSize);
  /// Adds the steps to the present work.
  void finish();

private:
  /// Count copies of Size bytes, each a stride after the last.
  struct LocalCopy {
    Word To, From;
    uint32_t Size, Count = 1, ToStride = 0, FromStride = 0;
  };
  using LocalCopies = std::map<unsigned, std::vector<LocalCopy>>;

  static void addLocal(std::vector<LocalCopy> &Copies, LocalCopy New);
  void addPiece(Piece From, Piece To, uint32_t ElementSize);
  /// Some words of the tile's stage.
  Word reserve(unsigned Tile, uint32_t Words);
  /// Brings the words round some bytes to \p Tile, and says where they are.
  Word stage(const Piece &From, uint32_t Size, unsigned Tile);
  /// Makes one message of each long, strided run of short ones. Both lists are
  /// sorted by source.
  std::vector<Message> pack(llvm::ArrayRef<Message> Given);
  Message packRun(llvm::ArrayRef<Message> Run);
  void emit(const LocalCopies &Copies);

  Plan &P;
  std::vector<Message> Messages;
  LocalCopies Local;
  /// For packed messages, before and after the exchange.
  LocalCopies Gathers, Scatters;
  /// The buffer on each tile for what cannot cross from or to its own place.
  std::map<unsigned, unsigned> Stages;
};

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_MOVER_H
