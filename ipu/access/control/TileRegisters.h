//===-- TileRegisters.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILEREGISTERS_H
#define IPU_ACCESS_CONTROL_TILEREGISTERS_H

#include "ipu/access/control/RunState.h"
#include "ipu/access/control/TileLink.h"

namespace ipu {

/// The registers of a held tile as its program would have them, whatever the
/// debugger has done to its loops.
class TileRegisters {
public:
  TileRegisters(TileLink &Link, RunState &State) : Link(Link), State(State) {}
  virtual ~TileRegisters() = default;

  virtual uint32_t read(unsigned Context, RegisterId Reg);
  llvm::Error checkWrite(unsigned Context, RegisterId Reg,
                         uint32_t Value) const;
  virtual void write(unsigned Context, RegisterId Reg, uint32_t Value);

protected:
  virtual void setLoopPosition(unsigned C, LoopPosition Where);

  TileLink &Link;
  RunState &State;

private:
  std::optional<RepeatLoop> findLoopOf(unsigned C) const;
  llvm::Error checkLoopPosition(unsigned C, LoopPosition Where) const;
  llvm::Error checkJump(unsigned C, uint32_t To) const;
  void jump(unsigned C, uint32_t To);
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILEREGISTERS_H
