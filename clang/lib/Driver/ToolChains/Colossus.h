//===-- Colossus.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_LIB_DRIVER_TOOLCHAINS_COLOSSUS_H
#define CLANG_LIB_DRIVER_TOOLCHAINS_COLOSSUS_H

#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"

namespace clang::driver {

namespace tools::colossus {

class LLVM_LIBRARY_VISIBILITY Linker final : public Tool {
public:
  explicit Linker(const ToolChain &TC)
      : Tool("colossus::Linker", "ld.lld", TC) {}

  bool isLinkJob() const override { return true; }
  bool hasIntegratedCPP() const override { return false; }
  void ConstructJob(Compilation &C, const JobAction &JA,
                    const InputInfo &Output, const InputInfoList &Inputs,
                    const llvm::opt::ArgList &Args,
                    const char *LinkingOutput) const override;
};

} // namespace tools::colossus

namespace toolchains {

/// Builds static programs for one tile. The runtime's headers and libraries are
/// in lib/colossus, beside the folder that holds the compiler.
class LLVM_LIBRARY_VISIBILITY Colossus final : public ToolChain {
public:
  Colossus(const Driver &D, const llvm::Triple &Triple,
           const llvm::opt::ArgList &Args);

  /// Spells -mworker, -msupervisor and -mboth as -mabi=MODE, since the table of
  /// options cannot be extended.
  static SmallVector<const char *> rewriteModeFlags(ArrayRef<const char *>);

  StringRef getMode() const { return Mode; }

  bool isBareMetal() const override { return true; }
  bool isPICDefault() const override { return false; }
  bool isPIEDefault(const llvm::opt::ArgList &) const override { return false; }
  bool isPICDefaultForced() const override { return true; }
  bool IsMathErrnoDefault() const override { return false; }
  bool SupportsProfiling() const override { return false; }
  unsigned GetDefaultDwarfVersion() const override { return 4; }
  llvm::DebuggerKind getDefaultDebuggerTuning() const override {
    return llvm::DebuggerKind::LLDB;
  }
  bool GetDefaultStandaloneDebug() const override { return true; }
  const char *getDefaultLinker() const override { return "ld.lld"; }
  SanitizerMask getSupportedSanitizers() const override;

  std::string computeSysRoot() const override;
  llvm::opt::DerivedArgList *
  TranslateArgs(const llvm::opt::DerivedArgList &Args, StringRef BoundArch,
                Action::OffloadKind) const override;
  void addClangTargetOptions(const llvm::opt::ArgList &Args,
                             llvm::opt::ArgStringList &CC1Args,
                             Action::OffloadKind) const override;
  void
  addClangCC1ASTargetOptions(const llvm::opt::ArgList &Args,
                             llvm::opt::ArgStringList &CC1Args) const override;
  void
  AddClangSystemIncludeArgs(const llvm::opt::ArgList &Args,
                            llvm::opt::ArgStringList &CC1Args) const override;
  void AddClangCXXStdlibIncludeArgs(
      const llvm::opt::ArgList &Args,
      llvm::opt::ArgStringList &CC1Args) const override;

private:
  Tool *buildLinker() const override;

  StringRef CPU = "ipu21";
  StringRef Mode = "worker";
  bool CheckStack = false;
};

} // namespace toolchains
} // namespace clang::driver

#endif // CLANG_LIB_DRIVER_TOOLCHAINS_COLOSSUS_H
