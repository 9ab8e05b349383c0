//===-- Colossus.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Colossus.h"
#include "ipu/arch/Architecture.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/MacroBuilder.h"

using namespace clang;
using namespace clang::targets;

static constexpr StringRef Modes[] = {"worker", "supervisor", "both"};

ColossusTargetInfo::ColossusTargetInfo(const llvm::Triple &Triple,
                                       const TargetOptions &)
    : TargetInfo(Triple), Arch(&ipu::Architecture::get(ipu::ArchKind::IPU21)) {
  resetDataLayout("e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-i128:64-"
                  "f64:32-f128:64-v128:64-a:0:32-n32");
  SizeType = WIntType = UnsignedInt;
  PtrDiffType = IntPtrType = SignedInt;
  DoubleAlign = LongDoubleAlign = 32;
  SuitableAlign = DefaultAlignForAttributeAligned = 32;
  MaxVectorAlign = NewAlign = Int128Align = 64;
  UseZeroLengthBitfieldAlignment = true;
  MaxAtomicPromoteWidth = MaxAtomicInlineWidth = 32;
  HasLegalHalfType = HalfArgsAndReturns = HasFloat16 = true;
  HasStrictFP = true;
  TLSSupported = false;
  // Braces enclose a bundle.
  NoAsmVariants = true;
}

bool ColossusTargetInfo::isMode(StringRef Feature) {
  return llvm::is_contained(Modes, Feature);
}

SmallVector<StringRef, 1>
ColossusTargetInfo::getModes(ArrayRef<std::string> Features) {
  SmallVector<StringRef, 1> Named;
  for (StringRef Mode : Modes)
    if (llvm::is_contained(Features, ("+" + Mode).str()))
      Named.push_back(Mode);
  return Named;
}

void ColossusTargetInfo::getTargetDefines(const LangOptions &Opts,
                                          MacroBuilder &Builder) const {
  Builder.defineMacro("__IPU__");
  Builder.defineMacro("__IPU_ARCH_VERSION__", Arch->Name.substr(strlen("ipu")));
  Builder.defineMacro("__IPU_REPEAT_COUNT_SIZE__",
                      Twine(Arch->RepeatCountBits));
  Builder.defineMacro("__STDC_NO_THREADS__");
  if (DefaultMode == "supervisor")
    Builder.defineMacro("__SUPERVISOR__");
  // libc++ needs more of the C library than a strict standard declares.
  if (Opts.CPlusPlus)
    Builder.defineMacro("_GNU_SOURCE");
  // The table of attributes cannot be extended.
  if (!Opts.AsmPreprocessor) {
    Builder.defineMacro("colossus_vertex", "preserve_all");
    Builder.defineMacro("__colossus_vertex__", "__preserve_all__");
  }
}

/// Each is compiled as a library call, which the back end recognises.
ArrayRef<Builtin::Info> ColossusTargetInfo::getTargetBuiltins() const {
  static constexpr const char *Pure = "Fnc", *Hidden = "Fn", *Barrier = "Fn";
  static constexpr Builtin::Info Builtins[] = {
#define COLOSSUS_BUILTIN(Name, Type, Mode, Effect, Instruction)                \
  {"__builtin_ipu_" #Name, Type,         Effect, nullptr,                      \
   HeaderDesc::NO_HEADER,  ALL_LANGUAGES},
#define COLOSSUS_INTERNAL(...)
#include "llvm/lib/Target/Colossus/ColossusBuiltins.def"
  };
  return Builtins;
}

bool ColossusTargetInfo::isValidCPUName(StringRef Name) const {
  const ipu::Architecture *Found = ipu::Architecture::fromName(Name);
  return Found && Found->Name == Name;
}

void ColossusTargetInfo::fillValidCPUList(
    SmallVectorImpl<StringRef> &Values) const {
  for (const ipu::Architecture &Known : ipu::Architecture::all())
    Values.push_back(Known.Name);
}

bool ColossusTargetInfo::setCPU(const std::string &Name) {
  if (!isValidCPUName(Name))
    return false;
  Arch = ipu::Architecture::fromName(Name);
  return true;
}

bool ColossusTargetInfo::hasFeature(StringRef Feature) const {
  return Feature == "colossus" || Feature == Arch->Name;
}

void ColossusTargetInfo::setFeatureEnabled(llvm::StringMap<bool> &Features,
                                           StringRef Name, bool Enabled) const {
  if (!isMode(Name) && Name != "stack-check" && Name != "twins")
    Features[Name] = Enabled;
}

bool ColossusTargetInfo::handleTargetFeatures(
    std::vector<std::string> &Features, DiagnosticsEngine &Diags) {
  ArrayRef<std::string> Written = getTargetOpts().FeaturesAsWritten;
  CheckStack = llvm::is_contained(Written, "+stack-check");
  BuildTwins = llvm::is_contained(Written, "+twins");

  SmallVector<StringRef, 1> Named = getModes(Written);
  if (Named.size() > 1) {
    Diags.Report(diag::err_opt_not_valid_with_opt) << Named[0] << Named[1];
    return false;
  }
  if (!Named.empty())
    DefaultMode = Named.front();
  // The back end, and functions that Clang itself writes, take this list.
  Features.push_back(("+" + DefaultMode).str());
  return true;
}

ArrayRef<const char *> ColossusTargetInfo::getGCCRegNames() const {
  // clang-format off
  static const char *const Names[] = {
      "m0", "m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8", "m9", "m10", "m11",
      "m12", "m13", "m0:1", "m2:3", "m4:5", "m6:7", "m8:9",
      "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7",
      "a0:1", "a2:3", "a4:5", "a6:7", "a0:3", "a4:7"};
  // clang-format on
  return Names;
}

ArrayRef<TargetInfo::GCCRegAlias> ColossusTargetInfo::getGCCRegAliases() const {
  // A register can be named as the assembler does, with its `$`.
#define SIGIL(Name) {{"$" Name}, Name}
#define ROLE(Name, Role) {{"$" Name, "$" Role, Role}, Name}
  // clang-format off
  static const GCCRegAlias Aliases[] = {
      SIGIL("m0"), SIGIL("m1"), SIGIL("m2"), SIGIL("m3"), SIGIL("m4"),
      SIGIL("m5"), SIGIL("m6"), SIGIL("m7"), ROLE("m8", "bp"), ROLE("m9", "fp"),
      ROLE("m10", "lr"), ROLE("m11", "sp"), ROLE("m12", "mworker_base"),
      ROLE("m13", "mvertex_base"),
      SIGIL("m0:1"), SIGIL("m2:3"), SIGIL("m4:5"), SIGIL("m6:7"), SIGIL("m8:9"),
      SIGIL("a0"), SIGIL("a1"), SIGIL("a2"), SIGIL("a3"), SIGIL("a4"),
      SIGIL("a5"), SIGIL("a6"), SIGIL("a7"),
      SIGIL("a0:1"), SIGIL("a2:3"), SIGIL("a4:5"), SIGIL("a6:7"),
      SIGIL("a0:3"), SIGIL("a4:7")};
  // clang-format on
#undef ROLE
#undef SIGIL
  return Aliases;
}
