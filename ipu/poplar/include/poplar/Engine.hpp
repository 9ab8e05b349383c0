//===-- Engine.hpp ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_ENGINE_HPP
#define POPLAR_ENGINE_HPP

#include <gccs/ArrayRef.hpp>
#include <iostream>
#include <poplar/Executable.hpp>
#include <poplar/Graph.hpp>
#include <poplar/HostFunctionCallback.hpp>
#include <poplar/ProfileValue.hpp>
#include <poplar/StreamCallback.hpp>

namespace poplar {
namespace core {
class Driver;
} // namespace core

/// Hears how many stages are done, and how many there are.
using ProgressFunc = std::function<void(int, int)>;

Executable compileGraph(const Graph &G, ArrayRef<program::Program> Programs,
                        const OptionFlags &Options = {},
                        ProgressFunc Progress = {}, const DebugContext & = {});

/// Runs a graph's programs on a device, and serves its streams meanwhile.
class Engine {
public:
  using ProgressFunc = poplar::ProgressFunc;

  Engine(Executable &&Compiled, const OptionFlags &Options = {});
  Engine(const Graph &G, ArrayRef<program::Program> Programs,
         const OptionFlags &Options = {}, ProgressFunc Progress = {},
         const DebugContext & = {})
      : Engine(compileGraph(G, Programs, Options, std::move(Progress)),
               Options) {}
  Engine(const Graph &G, std::initializer_list<program::Program> Programs,
         const OptionFlags &Options = {}, ProgressFunc Progress = {},
         const DebugContext & = {})
      : Engine(G, ArrayRef<program::Program>(Programs), Options,
               std::move(Progress)) {}
  Engine(const Graph &G, const program::Program &Only,
         const OptionFlags &Options = {}, ProgressFunc Progress = {},
         const DebugContext & = {})
      : Engine(G, ArrayRef<program::Program>(&Only, 1), Options,
               std::move(Progress)) {}
  Engine(Engine &&) noexcept;
  Engine &operator=(Engine &&) noexcept;
  ~Engine();

  /// Starts afresh, in the place of any other engine on \p Dev.
  void load(const Device &Dev);
  /// The same in two steps.
  void prepare(const Device &Dev) { Prepared = Dev; }
  void deploy() { load(Prepared); }
  /// Throws the diagnosis if a tile faults, or the tiles hang.
  void run(unsigned Index = 0, const std::string & = "");
  void loadAndRun(const Device &Dev, unsigned Index = 0) {
    load(Dev);
    run(Index);
  }

  /// \name Streams
  /// @{

  /// Each transfer takes the next part of the buffer, and then wraps round.
  void connectStream(StringRef Name, void *Begin, void *End);
  /// The buffer has one transfer for each replica.
  void connectStream(StringRef Name, void *Buffer);
  template <typename T>
  void connectStream(StringRef Name, std::vector<T> &Buffer) {
    connectStream(Name, Buffer.data(), Buffer.data() + Buffer.size());
  }
  template <typename T> void connectStream(StringRef Name, ArrayRef<T> Buffer) {
    connectStream(Name, const_cast<T *>(Buffer.begin()),
                  const_cast<T *>(Buffer.end()));
  }
  void connectStreamToCallback(StringRef Name, StreamCallbackHandle Callback);
  void connectStreamToCallback(StringRef Name, unsigned Replica,
                               StreamCallbackHandle Callback);
  template <typename... Ts>
  void connectStream(const DataStream &Stream, Ts &&...Buffer) {
    connectStream(Stream.handle(), std::forward<Ts>(Buffer)...);
  }
  template <typename... Ts>
  void connectStreamToCallback(const DataStream &Stream, Ts &&...Callback) {
    connectStreamToCallback(Stream.handle(), std::forward<Ts>(Callback)...);
  }
  void connectHostFunction(StringRef Name, unsigned Replica,
                           HostCallbackHandle Callback);
  std::vector<std::string> listStreams() const;

  /// @}
  /// \name Between runs
  /// A null \p End trusts that the buffer is large enough.
  /// @{
  void writeTensor(StringRef Name, const void *Begin,
                   const void *End = nullptr);
  void readTensor(StringRef Name, void *Begin, void *End = nullptr);
  template <typename T> void writeTensor(StringRef Name, ArrayRef<T> Values) {
    writeTensor(Name, Values.begin(), Values.end());
  }
  template <typename T>
  void writeTensor(StringRef Name, const std::vector<T> &Values) {
    writeTensor(Name, ArrayRef<T>(Values));
  }
  template <typename T> void readTensor(StringRef Name, ArrayRef<T> Values) {
    readTensor(Name, const_cast<T *>(Values.begin()),
               const_cast<T *>(Values.end()));
  }
  template <typename T>
  void readTensor(StringRef Name, std::vector<T> &Values) {
    readTensor(Name, ArrayRef<T>(Values));
  }
  void copyToRemoteBuffer(const void *From, StringRef Name, std::uint64_t Row,
                          unsigned Replica = 0);
  void copyFromRemoteBuffer(StringRef Name, void *To, std::uint64_t Row,
                            unsigned Replica = 0);

  /// @}
  /// \name Reports
  /// @{

  void serializeExecutable(std::ostream &OS) const;
  /// Standard error, until this is called.
  void setPrintTensorStream(std::ostream &OS);
  void printProfileSummary(std::ostream &OS, const OptionFlags & = {});
  ProfileValue getGraphProfile() const;
  ProfileValue getExecutionProfile();
  /// Runs count in the reports only while this is enabled, as it is at first.
  void enableExecutionProfiling();
  void disableExecutionProfiling();
  void resetExecutionProfile();
  /// @}

private:
  std::unique_ptr<core::Driver> Impl;
  Device Prepared;
};

} // namespace poplar

#endif // POPLAR_ENGINE_HPP
