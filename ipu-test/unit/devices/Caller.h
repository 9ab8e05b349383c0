//===-- Caller.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_DEVICES_CALLER_H
#define IPU_TEST_UNIT_DEVICES_CALLER_H

#include "Fixtures.h"

namespace ipu::test {

/// Makes the call that a number stands for, and describes all that it gave. The
/// program must have 20 words, and its workers 5.
class Caller {
public:
  Caller(Device &Dev, std::shared_ptr<const Image> Program);

  std::string call(uint64_t Number);
  /// The same for the calls of history, and those that report on a whole run.
  std::string lookBack(uint64_t Number);
  std::string runChip();
  std::string describeTiles();

  /// Whether to tell in which call of a run each write came. An epoch that is
  /// slow takes several.
  bool CountsEpochs = true;
  bool MayRewind = true;

private:
  unsigned pick(unsigned Count) {
    unsigned Choice = Choices % Count;
    Choices /= Count;
    return Choice;
  }
  TileSet pickTiles();
  std::string withEvents(llvm::Error E);
  std::string runBack(const TileSet &Tiles);

  Device &Dev;
  const std::shared_ptr<const Image> Program;
  uint64_t Choices = 0;
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_DEVICES_CALLER_H
