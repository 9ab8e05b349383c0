//===-- ColossusELFStreamer.h -----------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSELFSTREAMER_H
#define LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSELFSTREAMER_H

#include "llvm/MC/MCStreamer.h"

namespace llvm {

class MCAsmBackend;
class MCCodeEmitter;
class MCObjectWriter;

MCStreamer *createColossusELFStreamer(const Triple &TT, MCContext &Ctx,
                                      std::unique_ptr<MCAsmBackend> &&Backend,
                                      std::unique_ptr<MCObjectWriter> &&Writer,
                                      std::unique_ptr<MCCodeEmitter> &&Emitter);

MCTargetStreamer *createColossusELFTargetStreamer(MCStreamer &S,
                                                  const MCSubtargetInfo &STI);

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_MCTARGETDESC_COLOSSUSELFSTREAMER_H
