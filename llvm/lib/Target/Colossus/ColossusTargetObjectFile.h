//===-- ColossusTargetObjectFile.h ------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETOBJECTFILE_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETOBJECTFILE_H

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"

namespace llvm {

class ColossusTargetObjectFile : public TargetLoweringObjectFileELF {
public:
  void Initialize(MCContext &Context, const TargetMachine &TM) override {
    TargetLoweringObjectFileELF::Initialize(Context, TM);
    // No relocation is relative to its place.
    FDECFIEncoding = dwarf::DW_EH_PE_absptr;
  }
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETOBJECTFILE_H
