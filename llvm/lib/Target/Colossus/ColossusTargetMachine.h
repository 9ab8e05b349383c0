//===-- ColossusTargetMachine.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETMACHINE_H
#define LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETMACHINE_H

#include "ColossusSubtarget.h"
#include "llvm/Target/TargetMachine.h"
#include <optional>

namespace llvm {

class ColossusTargetMachine : public LLVMTargetMachine {
public:
  ColossusTargetMachine(const Target &T, const Triple &TT, StringRef CPU,
                        StringRef Features, const TargetOptions &Options,
                        std::optional<Reloc::Model>,
                        std::optional<CodeModel::Model>, CodeGenOptLevel Level,
                        bool JIT);
  ~ColossusTargetMachine() override;

  const ColossusSubtarget *getSubtargetImpl(const Function &F) const override;
  /// The subtarget of what belongs to no function, such as an initializer.
  const ColossusSubtarget &getDefaultSubtarget() const {
    return getSubtargetFor(TargetCPU, TargetCPU, TargetFS);
  }

  void registerPassBuilderCallbacks(PassBuilder &PB) override;
  TargetPassConfig *createPassConfig(PassManagerBase &PM) override;
  TargetTransformInfo getTargetTransformInfo(const Function &F) const override;
  TargetLoweringObjectFile *getObjFileLowering() const override {
    return ObjectFile.get();
  }
  MachineFunctionInfo *
  createMachineFunctionInfo(BumpPtrAllocator &Allocator, const Function &F,
                            const TargetSubtargetInfo *STI) const override;

  bool isNoopAddrSpaceCast(unsigned, unsigned) const override { return true; }

private:
  const ColossusSubtarget &getSubtargetFor(StringRef CPU, StringRef TuneCPU,
                                           StringRef Features) const;

  std::unique_ptr<TargetLoweringObjectFile> ObjectFile;
  mutable StringMap<std::unique_ptr<ColossusSubtarget>> Subtargets;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_COLOSSUS_COLOSSUSTARGETMACHINE_H
