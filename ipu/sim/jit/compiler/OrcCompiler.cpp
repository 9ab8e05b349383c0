//===-- OrcCompiler.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Optimises the function of a region, and has ORC compile and link it.

#include "ipu/sim/jit/Compiler.h"
#include "ipu/sim/jit/compiler/Emitter.h"
#include "ipu/sim/jit/compiler/RunPasses.h"
#include "ipu/support/Errors.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/TargetParser/Host.h"
#include <shared_mutex>

using namespace ipu;
using namespace ipu::sim::jit;
using namespace llvm;

// Our llvm-config.h knows no target but Colossus.
extern "C" {
void LLVMInitializeX86TargetInfo();
void LLVMInitializeX86Target();
void LLVMInitializeX86TargetMC();
void LLVMInitializeX86AsmPrinter();
}

alignas(4) static constexpr char Bitcode[] =
#include "ipu/sim/jit/compiler/Snippets.inc"
    ;

/// The snippets have been optimised already, and tiles interpret until this
/// ends.
static constexpr StringLiteral Pipeline =
    "globaldce,function(simplifycfg,sroa,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg,dse),globaldce";

/// LLVM has only global options for these, but no program that has a simulator
/// generates any other code.
static constexpr std::pair<StringLiteral, StringLiteral> Options[] = {
    // These take long, and add to values that already outnumber the registers.
    {"disable-lsr", "true"},
    {"enable-misched", "false"},
    // The tile's code has chosen between a select and a branch.
    {"x86-cmov-converter", "false"},
    // Two exits that are never taken cost less than one for both conditions.
    {"x86-br-merging-base-cost", "-1"}};

namespace {
class OrcCompiler final : public Compiler {
public:
  OrcCompiler(const Architecture &Arch, std::unique_ptr<orc::LLJIT> Jit)
      : Arch(Arch), Jit(std::move(Jit)) {}

  Expected<RegionCode> compile(const Region &R) override;

private:
  const Architecture &Arch;
  std::unique_ptr<orc::LLJIT> Jit;
  unsigned Count = 0;
};
} // namespace

// A program may exit with a simulator still open. LLVM's globals must then
// outlast the region in hand, and no other may be begun.
static std::shared_mutex ExitMutex;
static bool IsExiting = false;

static void awaitRegions() {
  std::unique_lock Lock(ExitMutex);
  IsExiting = true;
}

Expected<RegionCode> OrcCompiler::compile(const Region &R) {
  std::shared_lock Lock(ExitMutex);
  if (IsExiting)
    return makeError("the program is exiting");
  auto Context = std::make_unique<LLVMContext>();
  Context->setDiscardValueNames(true);
  std::unique_ptr<Module> M = cantFail(getLazyBitcodeModule(
      {StringRef(Bitcode, sizeof Bitcode - 1), "snippets"}, *Context));
  Expected<Function *> F = emitRegion(*M, Arch, R);
  if (!F)
    return F.takeError();
  std::string Name = ("region" + Twine(Count++)).str();
  (*F)->setName(Name);
  for (Function &Snippet : *M)
    if (&Snippet != *F)
      Snippet.deleteBody();
  cantFail(M->materializeAll());
  runPasses(*M, Pipeline);

  if (Error E = Jit->addIRModule({std::move(M), std::move(Context)}))
    return E;
  Expected<orc::ExecutorAddr> Address = Jit->lookup(Name);
  if (!Address)
    return Address.takeError();
  return Address->toPtr<RegionCode>();
}

static Expected<std::unique_ptr<Compiler>> create(const Architecture &Arch) {
  // The bitcode is compiled for it.
  if (!__builtin_cpu_supports("x86-64-v3"))
    return makeError("this processor lacks AVX2");
  static std::once_flag Once;
  std::call_once(Once, [] {
    std::atexit(awaitRegions);
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    for (auto [Name, Value] : Options)
      cl::getRegisteredOptions().at(Name)->addOccurrence(0, "", Value);
  });
  orc::JITTargetMachineBuilder Host((Triple(sys::getProcessTriple())));
  Host.setCPU("x86-64-v3");
  Expected<std::unique_ptr<orc::LLJIT>> Jit =
      orc::LLJITBuilder()
          .setJITTargetMachineBuilder(std::move(Host))
          .setPlatformSetUp(orc::setUpInactivePlatform)
          .create();
  if (!Jit)
    return Jit.takeError();
  return std::make_unique<OrcCompiler>(Arch, std::move(*Jit));
}

CompilerFactory *const IPUCreateCompiler = create;
