//===-- Program.hpp ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_PROGRAM_HPP
#define POPLAR_PROGRAM_HPP

#include <cstdint>
#include <poplar/DataStream.hpp>
#include <poplar/PrintTensor.hpp>
#include <poplar/SyncType.hpp>

namespace poplar {
namespace core {
struct Step;
} // namespace core

namespace program {

/// What a device can run. All its kinds are values of this one size, so they
/// can be stored as it. One that is made by default does nothing.
class Program {
public:
  Program() = default;
  explicit Program(core::Step Root);

  bool isEmpty() const;
  /// Null for one that was made by default.
  const core::Step *getStep() const { return Root.get(); }

protected:
  /// A change must not show in the copies of this.
  core::Step &edit();
  void addChild(const Program &Child);

private:
  std::shared_ptr<core::Step> Root;
};

class Sequence : public Program {
public:
  Sequence(const DebugContext &Context = {});
  Sequence(std::initializer_list<Program> Steps,
           const DebugContext &Context = {});
  /// The spellings of early releases.
  Sequence(const Program &Only) : Sequence({Only}, SourceLocation()) {}
  template <typename... Ts>
  Sequence(const Program &First, const Program &Second, const Ts &...Rest)
      : Sequence({First, Second, Rest...}, SourceLocation()) {}

  void add(const Program &Next) { addChild(Next); }
};

class Execute : public Program {
public:
  explicit Execute(ComputeSet Set, const DebugContext &Context = {});
  /// Stores in \p AllTrue whether every vertex returned true.
  Execute(ComputeSet Set, Tensor AllTrue, const DebugContext &Context = {});
};

class Copy : public Program {
public:
  /// Each `bool` is a hint to Graphcore's compiler.
  Copy(Tensor From, Tensor To, bool = false, const DebugContext &Context = {});
  Copy(const DataStream &From, Tensor To, bool = false,
       const DebugContext &Context = {});
  Copy(Tensor From, const DataStream &To, bool = false,
       const DebugContext &Context = {});
  Copy(const RemoteBuffer &From, Tensor To, const DebugContext &Context = {});
  Copy(const RemoteBuffer &From, Tensor To, Tensor Rows,
       const DebugContext &Context = {});
  Copy(Tensor From, const RemoteBuffer &To, const DebugContext &Context = {});
  Copy(Tensor From, const RemoteBuffer &To, Tensor Rows,
       const DebugContext &Context = {});
};

class Repeat : public Program {
public:
  Repeat(unsigned Count, const Program &Body, const DebugContext &Context = {});
};

class RepeatWhileTrue : public Program {
public:
  RepeatWhileTrue(const Program &Before, Tensor Flag, const Program &Body,
                  const DebugContext &Context = {});
};

class RepeatWhileFalse : public Program {
public:
  RepeatWhileFalse(const Program &Before, Tensor Flag, const Program &Body,
                   const DebugContext &Context = {});
};

class If : public Program {
public:
  If(Tensor Flag, const Program &Yes, const Program &No,
     const DebugContext &Context = {});
};

class Switch : public Program {
public:
  using Cases = std::vector<std::pair<std::int32_t, Program>>;

  explicit Switch(Tensor Value, const DebugContext &Context = {})
      : Switch(Value, Cases(), Program(), Context) {}
  Switch(Tensor Value, const Program &Default, const DebugContext &Context = {})
      : Switch(Value, Cases(), Default, Context) {}
  Switch(Tensor Value, const Cases &Bodies, const DebugContext &Context = {})
      : Switch(Value, Bodies, Program(), Context) {}
  Switch(Tensor Value, std::initializer_list<Cases::value_type> Bodies,
         const DebugContext &Context = {})
      : Switch(Value, Cases(Bodies), Program(), Context) {}
  Switch(Tensor Value, const Cases &Bodies, const Program &Default,
         const DebugContext &Context = {});

  /// With any other value, it stops the tiles.
  static Switch switchWithBoundsChecking(Tensor Value, const Cases &Bodies,
                                         const DebugContext &Context = {});
  static Switch switchWithUnreachableDefault(Tensor Value,
                                             const DebugContext &Context = {}) {
    return switchWithBoundsChecking(Value, {}, Context);
  }

  Switch &add(std::int32_t Value, const Program &Body);
};

class Call : public Program {
public:
  explicit Call(Function Callee, const DebugContext &Context = {});
  Call(HostFunction Callee, ArrayRef<Tensor> Inputs, ArrayRef<Tensor> Outputs,
       const DebugContext &Context = {});
};

class PrintTensor : public Program {
public:
  PrintTensor(StringRef Title, Tensor Values, const PrintTensorFmt &Format,
              const DebugContext &Context = {});
  PrintTensor(StringRef Title, Tensor Values, const DebugContext &Context = {})
      : PrintTensor(Title, Values, PrintTensorFmt(), Context) {}
  PrintTensor(Tensor Values, const PrintTensorFmt &Format,
              const DebugContext &Context = {})
      : PrintTensor("", Values, Format, Context) {}
  explicit PrintTensor(Tensor Values, const DebugContext &Context = {})
      : PrintTensor("", Values, PrintTensorFmt(), Context) {}
};

/// Says that the elements are dead. They keep their values here.
class WriteUndef : public Program {
public:
  explicit WriteUndef(Tensor, const DebugContext & = {}) {}
};

class Sync : public Program {
public:
  explicit Sync(SyncType, const DebugContext &Context = {});
};

/// Names a part of a program, for backtraces and profiles.
class Block : public Sequence {
public:
  explicit Block(const Program &Body, const DebugContext &Context = {})
      : Sequence({Body}, Context) {}
};

/// Stops the tiles, so that the run throws.
class Abort : public Program {
public:
  explicit Abort(const DebugContext &Context = {}) : Abort("", Context) {}
  explicit Abort(const char *Message, const DebugContext &Context = {})
      : Abort(std::string(Message), Context) {}
  explicit Abort(const std::string &Message, const DebugContext &Context = {});
};

class AbortOnCondition : public If {
public:
  explicit AbortOnCondition(Tensor Flag, const DebugContext &Context = {})
      : AbortOnCondition(Flag, "", Context) {}
  AbortOnCondition(Tensor Flag, const char *Message,
                   const DebugContext &Context = {})
      : If(Flag, Abort(Message, Context), Program(), Context) {}
  AbortOnCondition(Tensor Flag, const std::string &Message,
                   const DebugContext &Context = {})
      : AbortOnCondition(Flag, Message.c_str(), Context) {}
};

/// Prints a tensor, and then stops the tiles.
class ErrorProgram : public Sequence {
public:
  ErrorProgram(StringRef Message, Tensor Values,
               const DebugContext &Context = {})
      : Sequence({PrintTensor(Message, Values, Context),
                  Abort(Message.cloneAsString(), Context)},
                 Context) {}
};

/// A hint to Graphcore's compiler.
class AssumeEqualAcrossReplicas : public Program {
public:
  explicit AssumeEqualAcrossReplicas(Tensor, const DebugContext & = {}) {}
};

} // namespace program
} // namespace poplar

#endif // POPLAR_PROGRAM_HPP
