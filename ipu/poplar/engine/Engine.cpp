//===-- Engine.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/engine/Driver.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/poplar/lower/EngineOptions.h"
#include "llvm/Support/raw_os_ostream.h"

using namespace poplar;
using namespace poplar::core;
using stored::Endpoint;

static std::string findOption(const OptionFlags &Options, llvm::StringRef Key) {
  auto Found = llvm::find_if(
      Options, [&](const auto &Option) { return Option.first == Key; });
  return Found == Options.end() ? "" : Found->second;
}

Engine::Engine(Executable &&Compiled, const OptionFlags &Flags) {
  if (!Compiled.Contents)
    fail<runtime_error>("the Executable is empty");
  const OptionFlags Options = addEnvironment(Flags);
  checkCompiledWith(Options, Compiled.Contents->Stored.start());
  double Timeout = 0;
  std::string Given = findOption(Options, "target.hostSyncTimeout");
  if (!Given.empty() && !llvm::to_float(Given, Timeout))
    fail<invalid_option>("target.hostSyncTimeout is a number of seconds, not "
                         "'{0}'",
                         Given);
  // Poplar prefetches only for streams that share no buffer.
  std::string Overlap = findOption(Options, "exchange.streamBufferOverlap");
  bool Prefetches = (Overlap == "none" || Overlap == "hostRearrangeOnly") &&
                    findOption(Options, "exchange.enablePrefetch") != "false";
  Impl = std::make_unique<Driver>(Compiled.Contents, Timeout, Prefetches);
}

Engine::Engine(Engine &&) noexcept = default;
Engine &Engine::operator=(Engine &&) noexcept = default;
Engine::~Engine() = default;

void Engine::load(const Device &Dev) {
  if (!Dev.State)
    fail<runtime_error>("the Device was made by default, and is none");
  Impl->load(Dev.getTarget(), *Dev.State);
}

void Engine::run(unsigned Index, const std::string &) {
  if (Index >= Impl->getGraph().user_programs())
    fail<index_error>("the engine has {0} programs, and so no program {1}",
                      Impl->getGraph().user_programs(), Index);
  Impl->run(Index);
}

static HostEnding &findStream(Driver &Impl, StringRef Name) {
  return Impl.findEnd(Name, "stream", {Endpoint::INPUT, Endpoint::OUTPUT});
}

void Engine::connectStream(StringRef Name, void *Begin, void *End) {
  char *First = static_cast<char *>(Begin);
  findStream(*Impl, Name)
      .connectBuffer(First, static_cast<char *>(End) - First);
}

void Engine::connectStream(StringRef Name, void *Buffer) {
  HostEnding &End = findStream(*Impl, Name);
  End.connectBuffer(static_cast<char *>(Buffer), End.getRoundSize());
}

void Engine::connectStreamToCallback(StringRef Name,
                                     StreamCallbackHandle Callback) {
  std::unique_ptr<StreamCallback> Object = std::move(Callback);
  findStream(*Impl, Name).connectCallback(std::nullopt, std::move(Object));
}

void Engine::connectStreamToCallback(StringRef Name, unsigned Replica,
                                     StreamCallbackHandle Callback) {
  std::unique_ptr<StreamCallback> Object = std::move(Callback);
  findStream(*Impl, Name).connectCallback(Replica, std::move(Object));
}

void Engine::connectHostFunction(StringRef Name, unsigned Replica,
                                 HostCallbackHandle Callback) {
  Impl->findEnd(Name, "host function", Endpoint::FUNCTION)
      .connectFunction(Replica, std::move(Callback));
}

std::vector<std::string> Engine::listStreams() const {
  std::vector<std::string> Names;
  for (const Endpoint &End : Impl->getGraph().endpoints())
    if (End.kind() == Endpoint::INPUT || End.kind() == Endpoint::OUTPUT)
      Names.push_back(End.name() + (End.kind() == Endpoint::INPUT ? "+" : "-"));
  return Names;
}

static void runHandle(Driver &Impl, HostEnding &Handle, const void *Begin,
                      const void *End) {
  char *First = const_cast<char *>(static_cast<const char *>(Begin));
  ptrdiff_t Size = Handle.getRoundSize();
  if (End && static_cast<const char *>(End) - First != Size)
    fail<tensor_io_state_error>("{0} moves {1} bytes, and its buffer has {2}",
                                Handle.getInfo().description(), Size,
                                static_cast<const char *>(End) - First);
  Handle.connectBuffer(First, Size);
  Impl.run(Handle.getInfo().program());
}

void Engine::writeTensor(StringRef Name, const void *Begin, const void *End) {
  runHandle(*Impl, Impl->findEnd(Name, "host write", Endpoint::WRITE), Begin,
            End);
}

void Engine::readTensor(StringRef Name, void *Begin, void *End) {
  runHandle(*Impl, Impl->findEnd(Name, "host read", Endpoint::READ), Begin,
            End);
}

static llvm::MutableArrayRef<char> findRow(Driver &Impl, StringRef Name,
                                           uint64_t Row, unsigned Replica) {
  return Impl.findEnd(Name, "remote buffer", Endpoint::REMOTE)
      .getRow(Replica, Row);
}

void Engine::copyToRemoteBuffer(const void *From, StringRef Name, uint64_t Row,
                                unsigned Replica) {
  llvm::MutableArrayRef<char> To = findRow(*Impl, Name, Row, Replica);
  std::copy_n(static_cast<const char *>(From), To.size(), To.data());
}

void Engine::copyFromRemoteBuffer(StringRef Name, void *To, uint64_t Row,
                                  unsigned Replica) {
  llvm::copy(findRow(*Impl, Name, Row, Replica), static_cast<char *>(To));
}

void Engine::serializeExecutable(std::ostream &OS) const {
  Impl->getExecutable().serialize(OS);
}

void Engine::setPrintTensorStream(std::ostream &OS) { Impl->PrintStream = &OS; }

void Engine::printProfileSummary(std::ostream &Stream,
                                 const OptionFlags &Options) {
  llvm::raw_os_ostream OS(Stream);
  printSummary(describeGraph(Impl->getGraph()),
               Impl->updateProfile().toJSON(Impl->getGraph()),
               findOption(Options, "showExecutionSteps") == "true", OS);
}

static ProfileValue toValue(llvm::json::Object Report) {
  return ProfileValue(
      llvm::formatv("{0}", llvm::json::Value(std::move(Report))));
}

ProfileValue Engine::getGraphProfile() const {
  return toValue(describeGraph(Impl->getGraph()));
}

ProfileValue Engine::getExecutionProfile() {
  return toValue(Impl->updateProfile().toJSON(Impl->getGraph()));
}

void Engine::enableExecutionProfiling() {
  Impl->updateProfile().IsEnabled = true;
}

void Engine::disableExecutionProfiling() {
  Impl->updateProfile().IsEnabled = false;
}

void Engine::resetExecutionProfile() { Impl->updateProfile().clear(); }
