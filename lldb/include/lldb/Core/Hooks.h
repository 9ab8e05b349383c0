//===-- Hooks.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_CORE_HOOKS_H
#define LLDB_CORE_HOOKS_H

#include "lldb/Interpreter/Options.h"
#include "lldb/Symbol/SymbolContext.h"
#include "lldb/lldb-private.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lldb_private {

/// The jobs for which LLDB has no kind of plugin. The patches in
/// lldb/patches/hooks call this, so that LLDB's libraries know no plugin of
/// ours.
class Hooks {
public:
  /// Called as plugins are initialized, which is before any debugger exists.
  static void Register(Hooks &hooks) { g_hooks = &hooks; }
  static Hooks &Get() { return *g_hooks; }

  /// Its destruction ends what a Begin function has begun.
  using Scope = std::shared_ptr<void>;

  /// \name Commands and stops
  /// \{

  /// A line of input is about to be carried out. \p is_console is false for a
  /// line from a file, which any thread may read.
  virtual Scope BeginInputLine(Debugger &debugger, bool is_console) = 0;

  /// SBDebugger is about to take a target's API lock, and carry out a line.
  virtual Scope BeginAPILine(Debugger &debugger) = 0;

  /// A line from any source has turned out to name \p command.
  virtual Scope BeginCommand(CommandObject &command) = 0;

  /// This thread is about to run a breakpoint's commands, or stop hooks.
  virtual Scope BeginStopActions() = 0;

  /// Ctrl-C was pressed while \p process, which may be null, was selected.
  virtual void Interrupt(const lldb::ProcessSP &process) = 0;

  /// \}
  /// \name Breakpoints
  /// \{

  /// Adds to what `breakpoint set` prints.
  virtual void DescribeNewBreakpoint(Target &target, Stream &stream) = 0;

  /// Of the \p rows of one line, those that need a location besides the first
  /// of each block.
  virtual std::vector<SymbolContext>
  FindLineCopies(llvm::ArrayRef<SymbolContext> rows) = 0;

  /// \}
  /// \name Registers
  /// \{

  /// More options for `register read`.
  class RegisterFormat : public OptionGroup {
  public:
    /// Prints a line for the register, if the options ask for this format.
    virtual bool Dump(RegisterContext &context, const RegisterInfo &info,
                      const RegisterValue &value, Stream &stream) const = 0;
  };
  virtual std::unique_ptr<RegisterFormat> MakeRegisterFormat() = 0;

  /// The error to show for a register that cannot be read.
  virtual std::string DescribeUnavailable(RegisterContext &context,
                                          const RegisterInfo &info) = 0;

  /// \}
  /// \name Variables
  /// \{

  /// Whether SetRegisterVariable must do assignments to \p variable.
  virtual bool IsRegisterVariable(ValueObject &variable) = 0;
  virtual Status SetRegisterVariable(ValueObject &variable,
                                     const DataExtractor &data) = 0;
  virtual Status SetRegisterVariable(ValueObject &variable,
                                     const char *text) = 0;

  /// Whether \p variable cannot be shown, because some of its bytes are gone.
  virtual bool IsPartlyLost(ValueObject &variable) = 0;
  /// The same for a \p member of a variable.
  virtual bool IsLostMember(ValueObject &member) = 0;
  /// Whether \p variable has such a member, and so cannot be copied whole.
  virtual bool HasLostMember(ValueObject &variable) = 0;

  /// A value to use in place of \p variable, or null.
  virtual lldb::ValueObjectSP RecoverVariable(ValueObject &variable,
                                              StackFrame &frame) = 0;

  /// The value of a variable's \p path. If that is null and \p error is not
  /// set, LLDB follows the path itself.
  virtual lldb::ValueObjectSP FindPath(llvm::StringRef path, StackFrame &frame,
                                       Status &error) = 0;

  /// \}
  /// \name Expressions
  /// \{

  /// Rewrites \p text before it is parsed. Returns whether it now holds values
  /// of the current stop, so that the parsed form cannot be used again.
  virtual llvm::Expected<bool> ExpandPaths(std::string &text,
                                           StackFrame *frame) = 0;

  /// Whether Evaluate takes the place of the IR interpreter for \p module.
  virtual bool CanEvaluate(const llvm::Module &module) = 0;

  /// Runs the function of \p unit, whose \p arguments are pointers. Temporaries
  /// may use the debugger's memory from \p stack_bottom to \p stack_top.
  virtual lldb::ExpressionResults
  Evaluate(IRExecutionUnit &unit, llvm::ArrayRef<lldb::addr_t> arguments,
           lldb::addr_t stack_bottom, lldb::addr_t stack_top,
           ExecutionContext &exe_ctx, const EvaluateExpressionOptions &options,
           DiagnosticManager &diagnostics) = 0;

  /// \}
  /// \name Text
  /// \{

  /// The stream through which \p debugger prints to \p file.
  virtual lldb::StreamFileSP MakeConsoleStream(Debugger &debugger,
                                               lldb::FileSP file) = 0;

  /// What to use for a \p name from an object file, which may be null. The
  /// result lasts as long as the name.
  virtual const char *FilterName(const char *name) = 0;

  /// \}

  /// \name C++ and its library
  /// \{

  /// The value of a \p name that ExpandPaths has made up, and otherwise null.
  virtual lldb::ValueObjectSP FindRenamedValue(llvm::StringRef name,
                                               StackFrame &frame) = 0;
  /// Whether steps are to pass over \p frame, though it has source.
  virtual bool IsLibraryFrame(StackFrame &frame) = 0;
  /// How many of the inlined calls at a thread's stop are not to be shown.
  virtual uint32_t CountHiddenFrames(Thread &thread) = 0;

  /// \}
  /// \name Completion
  /// \{

  /// Completes the argument of `platform connect`.
  virtual void CompleteDevice(CompletionRequest &request) = 0;

  /// \}

protected:
  ~Hooks() = default;

private:
  static inline Hooks *g_hooks = nullptr;
};

} // namespace lldb_private

#endif // LLDB_CORE_HOOKS_H
