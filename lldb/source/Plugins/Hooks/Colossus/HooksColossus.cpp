//===-- HooksColossus.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Leads each of LLDB's hooks to the plugin that does the work.

#include "Plugins/ExpressionParser/Colossus/IREvaluator.h"
#include "Plugins/ExpressionParser/Colossus/LibraryPrototypes.h"
#include "Plugins/ExpressionParser/Colossus/RegisterVariable.h"
#include "Plugins/Language/Colossus/ContainerValues.h"
#include "Plugins/Language/Colossus/EnumPromotion.h"
#include "Plugins/Language/Colossus/InnerNames.h"
#include "Plugins/Platform/Colossus/CommandScope.h"
#include "Plugins/Platform/Colossus/Completions.h"
#include "Plugins/Platform/Colossus/StopHold.h"
#include "Plugins/Process/Colossus/LibraryFrames.h"
#include "Plugins/Process/Colossus/LineCopies.h"
#include "Plugins/Process/Colossus/RegisterDisplay.h"
#include "Plugins/Process/Colossus/Session/BreakpointCopies.h"
#include "Plugins/Process/Colossus/StopActions.h"
#include "Plugins/Terminal/Colossus/SafeText.h"
#include "Plugins/Vertex/Colossus/FieldPaths.h"
#include "Plugins/Vertex/Colossus/VertexScope.h"
#include "lldb/Core/Hooks.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Core/SourceHooks.h"

using namespace lldb;
using namespace lldb_private;

namespace {

class HooksColossus final : public Hooks, public SourceHooks {
public:
  static void Initialize() {
    static HooksColossus g_instance;
    Hooks::Register(g_instance);
    SourceHooks::Register(g_instance);
  }
  static void Terminate() {}

  Scope BeginInputLine(Debugger &debugger, bool is_console) override {
    return std::make_shared<colossus::CommandScope>(debugger, is_console);
  }
  Scope BeginAPILine(Debugger &debugger) override {
    return std::make_shared<colossus::StopHold>(debugger,
                                                colossus::StopHold::eAPI);
  }
  Scope BeginCommand(CommandObject &command) override {
    return std::make_shared<colossus::StopHold>(command);
  }
  Scope BeginStopActions() override {
    return std::make_shared<colossus::StopActions>();
  }
  void Interrupt(const ProcessSP &process) override {
    colossus::InterruptLaunchedRun(process);
  }

  void DescribeNewBreakpoint(Target &target, Stream &stream) override {
    colossus::DescribeBreakpointScope(target, stream);
  }
  std::vector<SymbolContext>
  FindLineCopies(llvm::ArrayRef<SymbolContext> rows) override {
    return colossus::FindLineCopies(rows);
  }

  std::unique_ptr<RegisterFormat> MakeRegisterFormat() override {
    return std::make_unique<colossus::OptionGroupLanes>();
  }
  std::string DescribeUnavailable(RegisterContext &context,
                                  const RegisterInfo &info) override {
    return colossus::DescribeUnavailable(context, info);
  }

  bool IsRegisterVariable(ValueObject &variable) override {
    return colossus::IsRegisterVariable(variable);
  }
  Status SetRegisterVariable(ValueObject &variable,
                             const DataExtractor &data) override {
    return colossus::SetRegisterVariable(variable, data);
  }
  Status SetRegisterVariable(ValueObject &variable, const char *text) override {
    return colossus::SetRegisterVariable(variable, text);
  }
  bool IsPartlyLost(ValueObject &variable) override {
    return colossus::IsPartlyLost(variable);
  }
  bool IsLostMember(ValueObject &member) override {
    return colossus::IsLostMember(member);
  }
  bool HasLostMember(ValueObject &variable) override {
    return colossus::HasLostMember(variable);
  }
  ValueObjectSP RecoverVariable(ValueObject &variable,
                                StackFrame &frame) override {
    return colossus::RecoverVertex(variable, frame);
  }
  ValueObjectSP FindPath(llvm::StringRef path, StackFrame &frame,
                         Status &error) override {
    ValueObjectSP value = colossus::FindFieldPath(path, frame, error);
    if (!value && error.Success())
      error = colossus::FindContainerPath(path, frame).moveInto(value);
    return value;
  }

  llvm::Expected<bool> ExpandPaths(std::string &text,
                                   StackFrame *frame) override {
    llvm::Expected<bool> holds_values = colossus::ExpandFieldPaths(text, frame);
    if (!holds_values || !frame)
      return holds_values;
    colossus::UnwrapOperands(text, *frame);
    if (llvm::Error error = colossus::RenameInnerNames(text, *frame))
      return error;
    colossus::AddLibraryPrototypes(text, *frame);
    return holds_values;
  }
  bool CanEvaluate(const llvm::Module &module) override {
    return colossus::IsTileExpression(module);
  }
  ExpressionResults Evaluate(IRExecutionUnit &unit,
                             llvm::ArrayRef<addr_t> arguments,
                             addr_t stack_bottom, addr_t stack_top,
                             ExecutionContext &exe_ctx,
                             const EvaluateExpressionOptions &options,
                             DiagnosticManager &diagnostics) override {
    return colossus::EvaluateIR(unit, arguments, stack_bottom, stack_top,
                                exe_ctx, options, diagnostics);
  }

  StreamFileSP MakeConsoleStream(Debugger &debugger, FileSP file) override {
    return colossus::MakeConsoleStream(debugger, std::move(file));
  }
  const char *FilterName(const char *name) override {
    return colossus::MakeNameSafe(name);
  }

  ValueObjectSP FindRenamedValue(llvm::StringRef name,
                                 StackFrame &frame) override {
    return colossus::FindRenamedValue(name, frame);
  }
  bool IsLibraryFrame(StackFrame &frame) override {
    return colossus::IsLibraryFrame(frame);
  }
  uint32_t CountHiddenFrames(Thread &thread) override {
    return colossus::CountHiddenFrames(thread);
  }

  void CompleteDevice(CompletionRequest &request) override {
    colossus::CompleteDevice(request);
  }

  bool IsHidden(Variable &variable, StackFrame &frame) override {
    return colossus::IsHidden(variable, frame);
  }
  CompilerType FindType(llvm::StringRef name, StackFrame &frame) override {
    return colossus::FindNamedType(name, frame);
  }
  void CheckExpression(clang::FunctionDecl &expression) override {
    colossus::CheckEnumPromotions(expression);
  }
};

} // namespace

LLDB_PLUGIN_DEFINE(HooksColossus)
