//===-- HiddenProcess.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HiddenProcess.h"
#include "AttachedTiles.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "ipu/support/Errors.h"
#include "lldb/Expression/DiagnosticManager.h"
#include "lldb/Expression/ExpressionVariable.h"
#include "lldb/Expression/UserExpression.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

llvm::Expected<std::unique_ptr<HiddenProcess>>
HiddenProcess::Create(Debugger &debugger, AttachedTiles &tiles, unsigned tile) {
  auto hidden = std::make_unique<HiddenProcess>();
  if (llvm::Error error =
          TileTargets::MakeHidden(debugger, tiles.GetModule(tile))
              .moveInto(hidden->m_target))
    return error;
  hidden->m_process = tiles.CreateHiddenProcess(*hidden->m_target, tile);
  return hidden;
}

ModuleSP HiddenProcess::GetModule() const {
  return m_target->GetExecutableModule();
}

static StackFrameSP FindFrame(Thread &thread, const ipu::Scope &scope) {
  unsigned inlined = 0;
  for (uint32_t index = 0;; ++index) {
    StackFrameSP frame = thread.GetStackFrameAtIndex(index);
    if (!frame || (frame->GetConcreteFrameIndex() == scope.Depth &&
                   !frame->IsArtificial() && inlined++ == scope.InlineDepth))
      return frame;
  }
}

/// The first error, without its place in the expression or the lines below it.
static std::string Summarize(DiagnosticManager &diagnostics) {
  for (const std::unique_ptr<Diagnostic> &one : diagnostics.Diagnostics()) {
    llvm::StringRef line = one->GetMessage().split('\n').first;
    if (line.starts_with("<user expression"))
      line = line.split(": ").second;
    if (line.contains(ProcessColossus::g_no_hidden_calls))
      return ProcessColossus::g_no_hidden_calls;
    if (one->GetSeverity() == eSeverityError)
      return line.str();
  }
  return "the expression cannot be evaluated";
}

llvm::Expected<ValueObjectSP> HiddenProcess::Evaluate(const std::string &text,
                                                      const ipu::Scope &scope) {
  m_process->PointAt(scope.Tile);
  ThreadSP thread = m_process->GetThreadList().FindThreadByID(
      ThreadColossus::ContextToID(scope.Context));
  StackFrameSP frame = thread ? FindFrame(*thread, scope) : nullptr;
  if (!frame)
    return ipu::makeError("the frame cannot be read");
  ExecutionContext context(frame);
  EvaluateExpressionOptions options;
  options.SetSuppressPersistentResult(true);
  DiagnosticManager diagnostics;

  auto [place, is_new] =
      m_parsed.try_emplace({text, scope.Concrete.PC, scope.InlineDepth,
                            scope.Context == ipu::SupervisorContext});
  Parsed &parsed = place->second;
  // Another tile may have a variable that one has lost at the same place.
  if (is_new || llvm::StringRef(parsed.error).contains("available") ||
      (parsed.error.empty() && !parsed.expression->IsParseCacheable())) {
    Status error;
    parsed.error.clear();
    parsed.expression.reset(m_target->GetUserExpressionForLanguage(
        text, "", frame->GetLanguage(), Expression::eResultTypeAny, options,
        nullptr, error));
    if (error.Fail())
      parsed.error = error.AsCString();
    else if (!parsed.expression->Parse(diagnostics, context,
                                       eExecutionPolicyOnlyWhenNeeded,
                                       /*keep_result_in_memory=*/false,
                                       /*generate_debug_info=*/false))
      parsed.error = Summarize(diagnostics);
  }
  if (!parsed.error.empty())
    return llvm::createStringError(parsed.error);

  ExpressionVariableSP result;
  if (parsed.expression->Execute(diagnostics, context, options,
                                 parsed.expression,
                                 result) != eExpressionCompleted)
    return llvm::createStringError(Summarize(diagnostics));
  if (!result)
    return ipu::makeError("the expression has no value");
  return result->GetValueObject();
}
