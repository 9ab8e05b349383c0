//===-- Callee.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Callee.h"
#include "Plugins/ABI/Colossus/FunctionMode.h"
#include "ipu/arch/Instructions.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/Section.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/Target.h"
#include "lldb/Target/Thread.h"
#include "llvm/ADT/SetVector.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

static Address ChooseTwin(const Address &function, bool for_worker) {
  const Symbol *symbol = function.CalculateSymbolContextSymbol();
  if (!symbol)
    return function;
  llvm::StringRef prefix = "__supervisor_";
  llvm::StringRef name = symbol->GetMangled().GetName(Mangled::ePreferMangled);
  bool is_twin = name.consume_front(prefix);
  if (is_twin != for_worker ||
      (!is_twin && GetFunctionMode(function) != FunctionMode::Worker))
    return function;
  const Symbol *other = function.GetModule()->FindFirstSymbolWithNameAndType(
      ConstString(is_twin ? name.str() : (prefix + name).str()),
      eSymbolTypeCode);
  return other ? other->GetAddress() : function;
}

/// Whether a function compiled for the other kind of context, or one such that
/// it calls, has an instruction that \p thread lacks. Many have none.
static bool NeedsOtherContext(Thread &thread, const Address &function) {
  bool is_worker = IsWorker(thread);
  Target &target = thread.GetProcess()->GetTarget();
  llvm::SetVector<addr_t> reached;
  reached.insert(function.GetLoadAddress(&target));
  for (size_t i = 0; i != reached.size(); ++i) {
    Address start;
    if (!target.ResolveLoadAddress(reached[i], start) ||
        GetFunctionMode(start) !=
            (is_worker ? FunctionMode::Supervisor : FunctionMode::Worker))
      continue;
    DataExtractor code;
    start.GetSection()->GetSectionData(code);
    offset_t end =
        start.GetOffset() + start.CalculateSymbolContextSymbol()->GetByteSize();
    for (offset_t at = start.GetOffset();
         at < end && code.ValidOffsetForDataOfSize(at, 4);) {
      std::optional<ipu::Instruction> inst = ipu::decode(code.GetU32(&at));
      if (inst && !inst->Form->is(is_worker ? ipu::InstructionForm::Worker
                                            : ipu::InstructionForm::Supervisor))
        return true;
      if (inst && inst->opcode() == ipu::Opcode::CALL_mt)
        reached.insert(inst->Operands[1]);
    }
  }
  return false;
}

llvm::Expected<Address> colossus::ChooseCallee(Thread &thread, addr_t function,
                                               bool passes_floats) {
  Address callee;
  if (function % 4 ||
      !thread.GetProcess()->GetTarget().ResolveLoadAddress(function, callee) ||
      !(callee.GetSection()->GetPermissions() & ePermissionsExecutable))
    return ipu::makeError("there is no function at {0:x}", function);

  bool is_worker = IsWorker(thread);
  if (passes_floats)
    callee = ChooseTwin(callee, is_worker);
  if ((passes_floats && !is_worker &&
       GetFunctionMode(callee) == FunctionMode::Worker) ||
      NeedsOtherContext(thread, callee))
    return ipu::makeError("'{0}' is {1} code; select {2} to call it",
                          callee.CalculateSymbolContextSymbol()->GetName(),
                          is_worker ? "supervisor" : "worker",
                          is_worker ? "the supervisor's thread"
                                    : "a worker's thread");
  return callee;
}
