//===-- Colossus.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Colossus.h"
#include "CommonArgs.h"
#include "ipu/arch/Architecture.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/DriverDiagnostic.h"
#include "clang/Driver/InputInfo.h"
#include "clang/Driver/Options.h"
#include "clang/lib/Basic/Targets/Colossus.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/tools/offload-arch/Accelerators.h"

using namespace clang;
using namespace clang::driver;
using namespace clang::driver::options;
using namespace llvm::opt;
using clang::driver::toolchains::Colossus;
using clang::targets::ColossusTargetInfo;

template <unsigned N>
static DiagnosticBuilder reportError(const Driver &D, const char (&Format)[N]) {
  return D.Diag(D.getDiags().getCustomDiagID(DiagnosticsEngine::Error, Format));
}

/// Refuses the options that ask for what a tile does not have.
static void checkOptions(const Driver &D, const ArgList &Args) {
  auto Refuse = [&](const Arg *A, StringRef Reason) {
    if (A)
      reportError(D, "'%0' is not supported on Colossus: %1")
          << A->getAsString(Args) << Reason;
  };
  auto Enabled = [&](ID Off, auto... On) -> const Arg * {
    const Arg *A = Args.getLastArgNoClaim(Off, On...);
    return A && !A->getOption().matches(Off) ? A : nullptr;
  };
  StringRef Static = "tile programs are linked statically, at fixed addresses";
  Refuse(Enabled(OPT_fno_PIC, OPT_fPIC, OPT_fpic), Static);
  Refuse(Enabled(OPT_fno_PIE, OPT_fPIE, OPT_fpie), Static);
  Refuse(Enabled(OPT_no_pie, OPT_pie, OPT_static_pie, OPT_shared), Static);
  Refuse(Enabled(OPT_fno_exceptions, OPT_fexceptions, OPT_fcxx_exceptions),
         "the runtime has no exceptions");
  Refuse(Enabled(OPT_fno_rtti, OPT_frtti),
         "the runtime has no type information");
  Refuse(Enabled(OPT_fno_lto, OPT_flto_EQ), "the linker takes no bitcode");
  Refuse(Enabled(OPT_fintegrated_as, OPT_fno_integrated_as),
         "there is no other assembler");
  Refuse(Args.getLastArgNoClaim(OPT_pthread, OPT_fopenmp),
         "start workers with ipu_run_all");
  Refuse(Args.getLastArgNoClaim(OPT_pg, OPT_coverage, OPT_fprofile_arcs,
                                OPT_fprofile_generate, OPT_fprofile_generate_EQ,
                                OPT_fprofile_instr_generate,
                                OPT_fprofile_instr_generate_EQ),
         "a tile has no file to write a profile to");
  Refuse(Enabled(OPT_fno_sanitize_recover_EQ, OPT_fsanitize_recover_EQ),
         "a finding always stops the tile");
  Refuse(
      Enabled(OPT_fno_sanitize_minimal_runtime, OPT_fsanitize_minimal_runtime),
      "there is only one runtime, which is small");
  // Clang refuses these too, but cannot say what to use instead.
  if (const Arg *A = Enabled(OPT_fno_sanitize_EQ, OPT_fsanitize_EQ))
    for (StringRef Name : {"address", "memory", "thread"})
      if (A->containsValue(Name))
        return Refuse(A, "'ipu-run --check' finds such bugs in any build");
}

/// Returns the architecture of this machine's first IPU.
static llvm::Expected<const ipu::Architecture *> findNativeCPU() {
  auto Found =
      llvm::offload::findAccelerators(llvm::offload::getDefaultSysfs());
  if (!Found)
    return Found.takeError();
  for (const llvm::offload::Accelerator &Device : *Found)
    if (const auto *Arch = ipu::Architecture::fromName(Device.Arch))
      return Arch;
  return llvm::createStringError("this machine has no IPU");
}

/// Returns the CPU that \p A, a -march or -mcpu, asks for, or null.
static const ipu::Architecture *getCPU(const Driver &D, const Arg &A,
                                       const ArgList &Args) {
  StringRef Name = A.getValue();
  if (const auto *Arch = ipu::Architecture::fromName(Name))
    return Arch;

  std::string Problem = "unknown CPU in '" + A.getAsString(Args) + "'";
  if (Name.equals_insensitive("native")) {
    llvm::Expected<const ipu::Architecture *> Native = findNativeCPU();
    if (Native)
      return *Native;
    Problem = "cannot use '" + A.getAsString(Args) +
              "': " + toString(Native.takeError());
  }
  SmallVector<StringRef> CPUs;
  for (const ipu::Architecture &Known : ipu::Architecture::all())
    CPUs.push_back(Known.Name);
  reportError(D, "%0; the CPUs are %1") << Problem << llvm::join(CPUs, ", ");
  return nullptr;
}

Colossus::Colossus(const Driver &D, const llvm::Triple &Triple,
                   const ArgList &Args)
    : ToolChain(D, Triple, Args) {
  getProgramPaths().push_back(D.Dir);
  getFilePaths().assign({computeSysRoot() + "/lib"});
  checkOptions(D, Args);

  if (const Arg *A = Args.getLastArg(OPT_march_EQ, OPT_mcpu_EQ))
    if (const ipu::Architecture *Arch = getCPU(D, *A, Args))
      CPU = Arch->Name;
  Args.ClaimAllArgs(OPT_mtune_EQ);
  CheckStack = Args.hasFlag(OPT_fstack_check, OPT_fno_stack_check, false);

  std::vector<std::string> Named;
  for (const std::string &Value : Args.getAllArgValues(OPT_mabi_EQ)) {
    if (!ColossusTargetInfo::isMode(Value))
      D.Diag(diag::err_drv_unsupported_option_argument) << "-mabi=" << Value;
    Named.push_back("+" + Value);
  }
  Args.ClaimAllArgs(OPT_mabi_EQ);
  auto Modes = ColossusTargetInfo::getModes(Named);
  if (Modes.size() > 1)
    reportError(D, "'-m%0' and '-m%1' name two execution modes")
        << Modes[0] << Modes[1];
  else if (!Modes.empty())
    Mode = Modes.front();
}

SmallVector<const char *>
Colossus::rewriteModeFlags(ArrayRef<const char *> Args) {
  SmallVector<const char *> Result(Args);
  for (const char *&Arg : Result)
    if (Arg)
      Arg = llvm::StringSwitch<const char *>(Arg)
                .Case("-mworker", "-mabi=worker")
                .Case("-msupervisor", "-mabi=supervisor")
                .Case("-mboth", "-mabi=both")
                .Default(Arg);
  return Result;
}

// The check of a function's type would put data among the code.
SanitizerMask Colossus::getSupportedSanitizers() const {
  return (SanitizerKind::Undefined | SanitizerKind::Integer |
          SanitizerKind::ImplicitConversion | SanitizerKind::Nullability |
          SanitizerKind::FloatDivideByZero) &
         ~(SanitizerKind::Function | SanitizerKind::Vptr);
}

std::string Colossus::computeSysRoot() const {
  if (!getDriver().SysRoot.empty())
    return getDriver().SysRoot;
  return concat(llvm::sys::path::parent_path(getDriver().Dir), "lib/colossus");
}

DerivedArgList *Colossus::TranslateArgs(const DerivedArgList &Args, StringRef,
                                        Action::OffloadKind) const {
  auto *Result = new DerivedArgList(Args.getBaseArgs());
  // The user's options come later, and so override these.
  for (ID Default : {OPT_ffunction_sections, OPT_fdata_sections,
                     OPT_fomit_frame_pointer, OPT_fno_exceptions}) {
    Arg *A =
        Result->MakeFlagArg(nullptr, getDriver().getOpts().getOption(Default));
    A->claim();
    Result->append(A);
  }
  for (Arg *A : Args)
    Result->append(A);
  return Result;
}

void Colossus::addClangCC1ASTargetOptions(const ArgList &Args,
                                          ArgStringList &CC1Args) const {
  CC1Args.append({"-target-cpu", Args.MakeArgString(CPU), "-target-feature",
                  Args.MakeArgString("+" + Mode)});
}

void Colossus::addClangTargetOptions(const ArgList &Args,
                                     ArgStringList &CC1Args,
                                     Action::OffloadKind) const {
  addClangCC1ASTargetOptions(Args, CC1Args);
  CC1Args.append({"-nostdsysteminc", "-fno-rtti"});
  // Asking for remarks, though from no pass, keeps source locations without -g.
  // The back end needs them to say where a program asks for the impossible.
  CC1Args.push_back("-Rpass=^$");
  // A struct is passed as the address of a copy, which no other pointer names.
  CC1Args.push_back("-fpass-by-value-is-noalias");
  // The target's passes cannot tell that the vectorizer is off.
  if (!Args.hasFlagNoClaim(OPT_fvectorize, OPT_fno_vectorize, true))
    CC1Args.append({"-mllvm", "-colossus-test-alignment=false"});
  // Clang leaves this off for LLDB, and a variable whose address is taken then
  // keeps an old value wherever a store to it is moved or deleted.
  if (const Arg *Level = Args.getLastArgNoClaim(OPT_O_Group);
      Level && !Level->getOption().matches(OPT_O0))
    CC1Args.push_back("-fexperimental-assignment-tracking=forced");
  if (CheckStack)
    CC1Args.append({"-target-feature", "+stack-check"});
  if (Mode == "supervisor") {
    // This tells the debugger that the file computes with halves as floats.
    CC1Args.append({"-dwarf-debug-flags", "-msupervisor"});
    return;
  }
  CC1Args.push_back("-fnative-half-type");
  if (!Args.hasArg(OPT_flax_vector_conversions_EQ))
    CC1Args.push_back("-flax-vector-conversions=none");
}

void Colossus::AddClangSystemIncludeArgs(const ArgList &Args,
                                         ArgStringList &CC1Args) const {
  if (Args.hasArg(OPT_nostdinc))
    return;
  if (!Args.hasArg(OPT_nobuiltininc))
    addSystemInclude(Args, CC1Args, getDriver().ResourceDir + "/include");
  if (!Args.hasArg(OPT_nostdlibinc))
    for (const char *Folder : {"/include", "/include/poplar"})
      addSystemInclude(Args, CC1Args, computeSysRoot() + Folder);
}

void Colossus::AddClangCXXStdlibIncludeArgs(const ArgList &Args,
                                            ArgStringList &CC1Args) const {
  if (!Args.hasArg(OPT_nostdinc, OPT_nostdlibinc, OPT_nostdincxx))
    addSystemInclude(Args, CC1Args, computeSysRoot() + "/include/c++");
}

Tool *Colossus::buildLinker() const {
  return new tools::colossus::Linker(*this);
}

static bool asksForCollection(const ArgList &Args) {
  return llvm::any_of(Args.filtered(OPT_Wl_COMMA, OPT_Xlinker),
                      [](const Arg *A) {
                        return A->containsValue("--gc-sections") ||
                               A->containsValue("-gc-sections");
                      });
}

void tools::colossus::Linker::ConstructJob(Compilation &C, const JobAction &JA,
                                           const InputInfo &Output,
                                           const InputInfoList &Inputs,
                                           const ArgList &Args,
                                           const char *) const {
  const auto &TC = static_cast<const Colossus &>(getToolChain());
  bool WantStart = !Args.hasArg(OPT_nostdlib, OPT_nostartfiles, OPT_r);
  bool WantLibraries = !Args.hasArg(OPT_nostdlib, OPT_nodefaultlibs, OPT_r);
  // These say how to compile, or ask for what is always so.
  for (ID Option : {OPT_g_Group, OPT_w, OPT_static, OPT_no_pie, OPT_nostdlibxx})
    Args.ClaimAllArgs(Option);

  std::string Start = TC.getFilePaths().front() + "/crt0.o";
  if (WantStart && !Args.hasArg(OPT__HASH_HASH_HASH) &&
      !TC.getVFS().exists(Start))
    reportError(TC.getDriver(), "cannot find the runtime's '%0'; build the "
                                "'runtime' target, or link with -nostdlib")
        << Start;

  ArgStringList CmdArgs = {"-m", "elf32colossus"};
  if (WantStart) {
    CmdArgs.push_back(Args.MakeArgString(Start));
    // Memory is scarce, and the libraries hold many functions twice.
    CmdArgs.push_back("--gc-sections");
    if (!asksForCollection(Args))
      CmdArgs.append({"-z", "keep-objects"});
    if (TC.getMode() == "supervisor")
      CmdArgs.push_back("--defsym=__main_on_supervisor=1");
  }
  Args.addAllArgs(CmdArgs, {OPT_L, OPT_T_Group, OPT_s, OPT_t, OPT_u_Group});
  TC.AddFilePathLibArgs(Args, CmdArgs);
  AddLinkerInputs(TC, Inputs, Args, CmdArgs, JA);
  if (WantLibraries) {
    if (TC.ShouldLinkCXXStdlib(Args))
      CmdArgs.push_back("-lc++");
    CmdArgs.append({"-lipu", "-lclang_rt.builtins"});
    if (!Args.hasArg(OPT_nolibc))
      CmdArgs.append({"-lm", "-lc"});
  }
  CmdArgs.append({"-o", Output.getFilename()});

  C.addCommand(std::make_unique<Command>(
      JA, *this, ResponseFileSupport::AtFileCurCP(),
      Args.MakeArgString(TC.GetLinkerPath()), CmdArgs, Inputs, Output));
}
