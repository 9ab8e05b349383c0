//===-- offload-arch.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Names this machine's accelerators, or those that a binary needs.

#include "Accelerators.h"
#include "Requirements.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace llvm::offload;
using namespace llvm::opt;

namespace {
enum {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "llvm/tools/offload-arch/Options.inc"
#undef OPTION
};

#define PREFIX(NAME, VALUE)                                                    \
  constexpr StringLiteral NAME##_init[] = VALUE;                               \
  constexpr ArrayRef<StringLiteral> NAME(NAME##_init,                          \
                                         std::size(NAME##_init) - 1);
#include "llvm/tools/offload-arch/Options.inc"
#undef PREFIX

constexpr OptTable::Info InfoTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "llvm/tools/offload-arch/Options.inc"
#undef OPTION
};

struct OffloadOptTable : GenericOptTable {
  OffloadOptTable() : GenericOptTable(InfoTable) {
    setGroupedShortOptions(true);
  }
};

/// The devices that the program sees, which depend on the name it is called by.
struct Scope {
  std::optional<Vendor> Maker;
  StringRef Noun;
};
} // namespace

static Scope getScope(StringRef Program) {
  if (Program.ends_with("amdgpu-offload-arch"))
    return {Vendor::AMD, "AMD GPU"};
  if (Program.ends_with("nvidia-arch"))
    return {Vendor::NVIDIA, "NVIDIA GPU"};
  return {std::nullopt, "accelerator"};
}

static Error checkOptions(const InputArgList &Args) {
  if (const Arg *A = Args.getLastArg(OPT_UNKNOWN))
    return createStringError("unknown option '" + A->getAsString(Args) +
                             "'; see --help");
  if (Args.getAllArgValues(OPT_INPUT).size() + Args.hasArg(OPT_file) > 1)
    return createStringError("give one name, or one file with -f");
  return Error::success();
}

static Error printRequirements(StringRef Path) {
  Expected<std::vector<std::string>> Archs = getRequiredArchs(Path);
  if (!Archs)
    return Archs.takeError();
  for (StringRef Arch : *Archs) {
    printEscapedString(Arch, outs());
    outs() << '\n';
  }
  return Error::success();
}

static void print(const Accelerator &Device, const InputArgList &Args) {
  if (Device.IsAssumed)
    WithColor::warning(errs(), "offload-arch")
        << Device.Id.str() << " is an unknown device of Graphcore's, and is "
        << "taken to be an " << Device.Arch << '\n';
  outs() << Device.Arch;
  if (Args.hasArg(OPT_code_name, OPT_verbose))
    outs() << ' ' << Device.getCodeName();
  if (Args.hasArg(OPT_pci_id, OPT_verbose))
    outs() << ' ' << Device.Id.str();
  if (Args.hasArg(OPT_triple, OPT_verbose))
    outs() << ' ' << Device.getTriple();
  if (Args.hasArg(OPT_capabilities, OPT_verbose))
    outs() << ' ' << Device.getCapabilities();
  outs() << '\n';
}

static Error printDevices(const InputArgList &Args, Scope Seen) {
  const Arg *Name = Args.getLastArg(OPT_INPUT);
  std::string Sysfs = Args.getLastArgValue(OPT_sysfs, getDefaultSysfs()).str();
  std::vector<Accelerator> Devices;
  if (Name)
    Devices = lookUpAccelerators(Name->getValue());
  else if (Error E = findAccelerators(Sysfs).moveInto(Devices))
    return E;

  erase_if(Devices, [&](const Accelerator &Device) {
    return Seen.Maker && Device.Id.Maker != Seen.Maker;
  });
  if (Devices.empty() && Name)
    return createStringError("unknown " + Seen.Noun + " '" + Name->getValue() +
                             "'; give an architecture, a code name or a PCI "
                             "id such as 1d95:0001");
  if (Devices.empty())
    return createStringError("no " + Seen.Noun + " device found in " + Sysfs);

  if (!Args.hasArg(OPT_all, OPT_verbose)) {
    for (const Accelerator &Other : Devices)
      if (Name && Other.Arch != Devices[0].Arch)
        return createStringError(formatv(
            "'{0}' could be {1}, which is {2}, or {3}, which is {4}; -a lists "
            "all",
            Name->getValue(), Devices[0].Name, Devices[0].Arch, Other.Name,
            Other.Arch));
    Devices.resize(1);
  }
  for (const Accelerator &Device : Devices)
    print(Device, Args);
  return Error::success();
}

static Error run(StringRef Program, ArrayRef<const char *> Words) {
  OffloadOptTable Table;
  unsigned MissingIndex, MissingCount;
  InputArgList Args = Table.ParseArgs(Words, MissingIndex, MissingCount);
  if (MissingCount)
    return createStringError(Twine(Args.getArgString(MissingIndex)) +
                             " needs a value");
  if (Error E = checkOptions(Args))
    return E;

  if (Args.hasArg(OPT_help))
    Table.printHelp(outs(), "offload-arch [options] [NAME|VENDOR:DEVICE]",
                    "Names this machine's accelerators, or looks one up");
  else if (Args.hasArg(OPT_version))
    outs() << "offload-arch " COLOSSUS_VERSION "\n";
  else if (Args.hasArg(OPT_file))
    return printRequirements(Args.getLastArgValue(OPT_file));
  else
    return printDevices(Args, getScope(Program));
  return Error::success();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  StringRef Program = sys::path::filename(Argv[0]);
  ipu::guardStandardStreams(Program.data(), 1);
  if (Error E = run(Program, {Argv + 1, Argv + Argc})) {
    WithColor::error(errs(), Program) << toString(std::move(E)) << '\n';
    return 1;
  }
}
