//===-- ABIColossus.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ABIColossus.h"
#include "CallingConvention.h"
#include "FunctionMode.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/UnwindColossus.h"
#include "ipu/analysis/unwind/FrameRules.h"
#include "lldb/Core/PluginManager.h"
#include "lldb/Core/ValueObjectConstResult.h"
#include "lldb/Core/ValueObjectMemory.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/UnwindPlan.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Target/Thread.h"
#include "lldb/Utility/DataBufferHeap.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

LLDB_PLUGIN_DEFINE(ABIColossus)

ABISP ABIColossus::CreateInstance(ProcessSP process, const ArchSpec &arch) {
  if (arch.GetMachine() != llvm::Triple::colossus)
    return nullptr;
  return ABISP(new ABIColossus(std::move(process), MakeMCRegisterInfo(arch)));
}

void ABIColossus::Initialize() {
  PluginManager::RegisterPlugin(GetPluginNameStatic(),
                                "The C and C++ ABI of a tile.", CreateInstance);
}

void ABIColossus::Terminate() {
  PluginManager::UnregisterPlugin(CreateInstance);
}

/// The two sides of a call agree on where floats go, so either can be asked.
static CallingConvention GetConvention(StackFrame &frame) {
  Thread &thread = *frame.GetThread();
  return {thread, IsWorkerCode(thread, frame.GetFrameCodeAddress())};
}

bool ABIColossus::PrepareTrivialCall(Thread &thread, addr_t sp, addr_t function,
                                     addr_t return_address,
                                     llvm::ArrayRef<addr_t> args) const {
  std::vector<colossus::CallArgument> words;
  for (addr_t arg : args)
    words.push_back(colossus::CallArgument::Word(arg));
  return !llvm::errorToBool(CallingConvention(thread, IsWorker(thread))
                                .SetUpCall(function, return_address, sp, words,
                                           CallingConvention::Fixed));
}

bool ABIColossus::GetArgumentValues(Thread &thread, ValueList &values) const {
  std::vector<ValueShape> shapes;
  for (size_t i = 0; i != values.GetSize(); ++i) {
    std::optional<ValueShape> shape =
        ValueShape::Of(values.GetValueAtIndex(i)->GetCompilerType());
    if (!shape)
      return false;
    shapes.push_back(*shape);
  }
  std::optional<std::vector<Bytes>> arguments = llvm::expectedToOptional(
      GetConvention(*thread.GetStackFrameAtIndex(0)).ReadArguments(shapes));
  if (!arguments)
    return false;
  for (auto [index, bytes] : llvm::enumerate(*arguments)) {
    Value &value = *values.GetValueAtIndex(index);
    DataExtractor data(bytes.data(), bytes.size(), eByteOrderLittle, 4);
    if (!value.GetCompilerType().GetValueAsScalar(data, 0, bytes.size(),
                                                  value.GetScalar(), &thread))
      return false;
  }
  return true;
}

static ValueObjectSP GetResultInMemory(Thread &thread,
                                       const CompilerType &type) {
  auto process = ProcessColossus::From(thread.GetProcess());
  auto unwinder = process ? process->GetProgramUnwinder() : nullptr;
  if (!unwinder || type.IsVoidType())
    return nullptr;
  ThreadReader reader(thread);
  std::optional<uint32_t> address =
      unwinder->findResultAddress(thread.GetRegisterContext()->GetPC(), reader);
  return address
             ? ValueObjectMemory::Create(&thread, "", Address(*address), type)
             : nullptr;
}

ValueObjectSP ABIColossus::GetReturnValueObjectImpl(Thread &thread,
                                                    CompilerType &type) const {
  std::optional<ValueShape> shape = ValueShape::Of(type);
  CallingConvention convention = GetConvention(*thread.GetStackFrameAtIndex(0));
  if (!shape || !convention.ReturnsInRegisters(*shape))
    return GetResultInMemory(thread, type);
  llvm::Expected<Bytes> bytes = convention.ReadResult(*shape);
  if (!bytes)
    return ValueObjectConstResult::Create(&thread, Status(bytes.takeError()));
  // A vector of three lanes has the size of four.
  bytes->resize(type.GetByteSize(&thread).value_or(0));
  return ValueObjectConstResult::Create(
      &thread, type, ConstString(),
      std::make_shared<DataBufferHeap>(bytes->data(), bytes->size()),
      eByteOrderLittle, /*addr_size=*/4);
}

/// Converts a number as a `return` statement in \p callee would.
static ValueObjectSP ConvertResult(StackFrame &callee, ValueObjectSP value) {
  Function *function = callee.GetSymbolContext(eSymbolContextFunction).function;
  if (!function)
    return value;
  CompilerType type = function->GetCompilerType().GetFunctionReturnType();
  uint64_t size = type.GetByteSize(&callee).value_or(0);
  Scalar number;
  if (!type.IsScalarType() || !value->GetCompilerType().IsScalarType() ||
      (type.GetTypeInfo() & (eTypeIsVector | eTypeIsComplex)) || size > 8 ||
      !value->ResolveValue(number))
    return value;

  llvm::support::ulittle64_t bits(type.IsBoolean() ? !number.IsZero()
                                                   : number.SLongLong());
  if (type.IsFloat()) {
    llvm::APFloat real(number.Double());
    bool inexact;
    real.convert(type.GetTypeSystem()->GetFloatTypeSemantics(size),
                 llvm::APFloat::rmNearestTiesToEven, &inexact);
    bits = real.bitcastToAPInt().getZExtValue();
  }
  return ValueObject::CreateValueObjectFromData(
      "",
      DataExtractor(std::make_shared<DataBufferHeap>(&bits, size),
                    eByteOrderLittle, 4),
      ExecutionContext(&callee), type);
}

Status ABIColossus::SetReturnValueObject(StackFrameSP &frame,
                                         ValueObjectSP &given) {
  StackFrameSP callee =
      frame->GetThread()->GetStackFrameAtIndex(frame->GetFrameIndex() - 1);
  ValueObjectSP value = callee ? ConvertResult(*callee, given) : given;
  std::optional<ValueShape> shape = ValueShape::Of(value->GetCompilerType());
  CallingConvention convention = GetConvention(*frame);
  if (!shape || !convention.ReturnsInRegisters(*shape))
    return Status(
        "a value of type '%s' is returned in memory, and cannot be set",
        value->GetTypeName().AsCString(""));
  DataExtractor data;
  Status error;
  value->GetData(data, error);
  if (error.Fail())
    return error;
  return Status(convention.WriteResult(
      *shape, {data.GetDataStart(), data.GetByteSize()}));
}

// A $m register's DWARF number is its own.
bool ABIColossus::CreateFunctionEntryUnwindPlan(UnwindPlan &plan) {
  auto row = std::make_shared<UnwindPlan::Row>();
  row->GetCFAValue().SetIsRegisterPlusOffset(ipu::mreg::SP, 0);
  plan.Clear();
  plan.SetRegisterKind(eRegisterKindDWARF);
  plan.AppendRow(row);
  plan.SetReturnAddressRegister(ipu::mreg::LR);
  plan.SetSourceName("colossus at-func-entry default");
  plan.SetSourcedFromCompiler(eLazyBoolNo);
  plan.SetUnwindPlanValidAtAllInstructions(eLazyBoolNo);
  plan.SetUnwindPlanForSignalTrap(eLazyBoolNo);
  return true;
}

// Frames are not chained, so all that can be guessed is a leaf with no frame.
bool ABIColossus::CreateDefaultUnwindPlan(UnwindPlan &plan) {
  CreateFunctionEntryUnwindPlan(plan);
  plan.SetSourceName("colossus default unwind plan");
  return true;
}

bool ABIColossus::RegisterIsVolatile(const RegisterInfo *info) {
  for (unsigned reg = 0; reg != 2 * ipu::RegistersPerFile; ++reg)
    if (ipu::getFrameRegister(reg).Name == info->name)
      return !ipu::isKeptAcrossCalls(reg);
  // The control registers belong to the context, and not to a frame.
  return info->kinds[eRegisterKindGeneric] == LLDB_REGNUM_GENERIC_PC;
}

bool ABIColossus::CallFrameAddressIsValid(addr_t cfa) { return cfa % 4 == 0; }

bool ABIColossus::CodeAddressIsValid(addr_t pc) {
  return llvm::any_of(
      ipu::Architecture::all(),
      [pc](const ipu::Architecture &arch) { return arch.isExecutable(pc); });
}
