//===-- ipu-server.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Serves devices to `platform connect HOST ID`.

#include "ipu/access/CardFiles.h"
#include "ipu/access/Loading.h"
#include "ipu/access/pod/Launcher.h"
#include "ipu/access/remote/Server.h"
#include "ipu/analysis/report/LineMerger.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Files.h"
#include "ipu/support/Printable.h"
#include "ipu/support/StandardStreams.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace ipu;
using namespace llvm;

static cl::OptionCategory Category("Options");
static cl::opt<std::string>
    Listen("listen", cl::value_desc("host:port"), cl::cat(Category),
           cl::init(ServerAddress().str()),
           cl::desc("Where to listen; port 0 picks a free one (default: "
                    "127.0.0.1:7121). Any address but loopback needs TLS"));
static cl::list<std::string> Devices(
    "device", cl::value_desc("device"), cl::cat(Category),
    cl::desc("Serve this device, under the next number from 0 (default: "
             "this machine's devices, and any simulator by its type)"));
static cl::opt<std::string> Load("load", cl::value_desc("program"),
                                 cl::cat(Category),
                                 cl::desc("Start this program on device 0"));
static cl::opt<std::string>
    CertificatePath("tls-cert", cl::value_desc("file"), cl::cat(Category),
                    cl::desc("The server's certificate chain, in PEM"));
static cl::opt<std::string> KeyPath("tls-key", cl::value_desc("file"),
                                    cl::cat(Category),
                                    cl::desc("Its private key, in PEM"));

namespace {
/// The server's two streams, for any thread. One that has been closed is no
/// reason to stop serving, and is reported at the end.
class Console {
public:
  void announce(const ServerAddress &Address);
  void note(StringRef Message);
  void observe(Device &Dev, const DeviceEvents &Events);

private:
  std::mutex OutMutex, ErrMutex;
  std::map<std::pair<std::string, bool>, LineMerger> Lines;
};
} // namespace

void Console::announce(const ServerAddress &Address) {
  std::lock_guard Lock(OutMutex);
  outs() << "listening on " << Address.str() << "\n";
  outs().flush();
}

void Console::note(StringRef Message) {
  std::lock_guard Lock(ErrMutex);
  errs() << "ipu-server: " << printable(Message) << "\n";
}

void Console::observe(Device &Dev, const DeviceEvents &Events) {
  if (Events.Output.empty() && Events.Stopped.empty())
    return;
  {
    std::lock_guard Lock(OutMutex);
    for (const TileOutput &Output : Events.Output)
      Lines.try_emplace({Dev.spec().Name, Output.IsError}, /*Fold=*/true)
          .first->second.add(Output.Tile, Output.Bytes);
    bool HasEnded =
        !Events.Stopped.empty() && Dev.tilesIn(TileState::Running).empty();
    for (auto &[Stream, Merger] : Lines) {
      if (HasEnded && Stream.first == Dev.spec().Name)
        Merger.endLines();
      Merger.print(outs());
    }
    outs().flush();
  }
  if (auto Groups = expectedToStdOptional(groupTiles(Dev, Events.Stopped)))
    for (const TileGroup &G : *Groups)
      note(formatv("device {0}: {1} {2}: {3}", Dev.spec().Name,
                   G.Tiles.describe(), tileStateName(G.State), G.Reason)
               .str());
}

static Error readPEM(StringRef Path, std::string &Text) {
  Expected<std::unique_ptr<MemoryBuffer>> File =
      readFile(Path, LargestCredential);
  if (!File)
    return File.takeError();
  Text = (*File)->getBuffer();
  if (!StringRef(Text).contains("-----BEGIN"))
    return makeError("{0} is not a PEM file", Path);
  return Error::success();
}

static Expected<Server::Options> readOptions() {
  Server::Options Options;
  if (Error E = ServerAddress::parse(Listen).moveInto(Options.Address))
    return E;
  if (CertificatePath.empty() != KeyPath.empty())
    return makeError("--tls-cert and --tls-key go together");
  if (!KeyPath.empty())
    if (Error E = joinErrors(readPEM(CertificatePath, Options.Certificate),
                             readPEM(KeyPath, Options.Key)))
      return E;
  if (Error E = Options.check())
    return E;
  return Options;
}

static Error startProgram(ServedDevice &Served) {
  Expected<std::shared_ptr<Device>> Opened = Served.device();
  if (!Opened)
    return Opened.takeError();
  Device &Dev = **Opened;
  if (Error E = Dev.spec().checkStarts())
    return E;
  Expected<std::shared_ptr<const Program>> P = Program::open(Load);
  if (!P)
    return P.takeError();
  if (Error E = (*P)->checkAllRun(Dev.spec().tileCount()))
    return createFileError(Load, std::move(E));
  TileSet Tiles = getTilesWithImages(**P, Dev.tiles());
  if (Error E = loadProgram(Dev, Tiles, **P, {Load}))
    return E;
  return Dev.resume(Tiles);
}

static Error serve(const sigset_t &Signals, Pod *Shared) {
  Expected<Server::Options> Options = readOptions();
  if (!Options)
    return Options.takeError();
  std::vector<DeviceSpec> Specs(Devices.size());
  for (auto [Name, Spec] : zip(Devices, Specs))
    if (Error E = DeviceSpec::parse(Name).moveInto(Spec))
      return E;

  Console Out;
  Options->Report = [&](StringRef Message) { Out.note(Message); };
  Expected<std::unique_ptr<DevicePool>> Pool = DevicePool::create(
      Specs, [&](Device &Dev, const DeviceEvents &E) { Out.observe(Dev, E); },
      [Shared](const DeviceSpec &Spec) {
        return Shared ? Shared->serve(Spec) : ServedDevice::open(Spec);
      },
      Shared ? Shared->countRanks() : 1);
  if (!Pool)
    return Pool.takeError();
  // Held until the first line is out, which the program's must not precede.
  DevicePool::Lease First;
  if (Load.getNumOccurrences()) {
    if (Error E = (*Pool)->claim("0", "the server").moveInto(First))
      return E;
    if (Error E = startProgram(*First))
      return E;
  }

  Expected<Token> TheToken = Token::readOrCreate();
  if (!TheToken)
    return TheToken.takeError();
  if (ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(TheToken->Path);
      Mode && (*Mode & sys::fs::others_read))
    WithColor::warning(errs(), "ipu-server")
        << "other users can read the token in " << TheToken->Path << "\n";
  for (const std::string &Warning : CardFile::listAssumptions())
    WithColor::warning(errs(), "ipu-server") << Warning << "\n";
  Expected<std::unique_ptr<Server>> Running =
      Server::start(**Pool, *TheToken, *Options);
  if (!Running)
    return Running.takeError();
  Out.announce((*Running)->address());
  First.reset();

  int Signal;
  sigwait(&Signals, &Signal);
  noteStopSignal(Signal);
  // A second signal ends it at once.
  pthread_sigmask(SIG_UNBLOCK, &Signals, nullptr);
  return Error::success();
}

int main(int Argc, const char **Argv) {
  guardStandardStreams("ipu-server", 1);
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "ipu-server " COLOSSUS_VERSION "\n"; });
  cl::ParseCommandLineOptions(Argc, Argv, "Serves IPU devices to debuggers\n");

  // Every thread inherits this, so the server ends in order: a card must not be
  // left with traps in its code.
  sigset_t Signals;
  sigemptyset(&Signals);
  for (int Signal : {SIGHUP, SIGINT, SIGTERM})
    sigaddset(&Signals, Signal);
  pthread_sigmask(SIG_BLOCK, &Signals, nullptr);

  Expected<std::unique_ptr<Pod>> Shared = joinPod("ipu-server", 1);
  if (Error E = Shared ? serve(Signals, Shared->get()) : Shared.takeError()) {
    WithColor::error(errs(), "ipu-server")
        << printableLines(toString(std::move(E))) << "\n";
    return 1;
  }
  return 0;
}
