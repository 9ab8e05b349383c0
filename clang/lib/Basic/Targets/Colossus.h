//===-- Colossus.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_BASIC_TARGETS_COLOSSUS_H
#define CLANG_LIB_BASIC_TARGETS_COLOSSUS_H

#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "llvm/TargetParser/Triple.h"

namespace ipu {
struct Architecture;
} // namespace ipu

namespace clang::targets {

/// One tile of an IPU.
///
/// A function runs in one mode: "worker", "supervisor" or "both". Modes are
/// spelt as target features, but are kept out of Clang's feature maps, which
/// would take them for abilities and refuse to inline across them.
class LLVM_LIBRARY_VISIBILITY ColossusTargetInfo : public TargetInfo {
public:
  ColossusTargetInfo(const llvm::Triple &Triple, const TargetOptions &);

  static bool isMode(StringRef Feature);
  /// The modes that a list of features such as "+worker" turns on, once each.
  static SmallVector<StringRef, 1> getModes(ArrayRef<std::string> Features);

  /// The mode of functions with no target attribute.
  StringRef getDefaultMode() const { return DefaultMode; }
  bool checksStack() const { return CheckStack; }
  /// Whether each function that takes or returns a float is built twice.
  bool buildsTwins() const { return BuildTwins; }

  void getTargetDefines(const LangOptions &Opts,
                        MacroBuilder &Builder) const override;

  bool isValidCPUName(StringRef Name) const override;
  void fillValidCPUList(SmallVectorImpl<StringRef> &Values) const override;
  bool setCPU(const std::string &Name) override;

  bool isValidFeatureName(StringRef Name) const override {
    return isMode(Name) || isValidCPUName(Name);
  }
  bool hasFeature(StringRef Feature) const override;
  void setFeatureEnabled(llvm::StringMap<bool> &Features, StringRef Name,
                         bool Enabled) const override;
  bool handleTargetFeatures(std::vector<std::string> &Features,
                            DiagnosticsEngine &Diags) override;

  /// The colossus_vertex attribute is a macro for preserve_all.
  CallingConvCheckResult checkCallingConvention(CallingConv CC) const override {
    return CC == CC_C || CC == CC_PreserveAll ? CCCR_OK : CCCR_Warning;
  }

  ArrayRef<Builtin::Info> getTargetBuiltins() const override;
  BuiltinVaListKind getBuiltinVaListKind() const override {
    return VoidPtrBuiltinVaList;
  }
  /// A narrow store rewrites its whole word, so workers would race on variables
  /// that shared one.
  unsigned getMinGlobalAlign(uint64_t, bool HasNonWeakDef) const override {
    return HasNonWeakDef ? 32 : 0;
  }
  bool hasBitIntType() const override { return true; }
  bool isCLZForZeroUndef() const override { return false; }
  bool useFP16ConversionIntrinsics() const override { return false; }
  bool allowsLargerPreferedTypeAlignment() const override { return false; }

  ArrayRef<const char *> getGCCRegNames() const override;
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override;
  bool validateAsmConstraint(const char *&Name,
                             ConstraintInfo &Info) const override {
    // The generic `r` picks the register file from the operand's type.
    return false;
  }
  std::string_view getClobbers() const override { return ""; }

private:
  const ipu::Architecture *Arch;
  StringRef DefaultMode = "worker";
  bool CheckStack = false;
  bool BuildTwins = false;
};

} // namespace clang::targets

#endif // CLANG_LIB_BASIC_TARGETS_COLOSSUS_H
