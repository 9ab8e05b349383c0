//===-- RegisterVariable.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterVariable.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/Variable.h"
#include "lldb/Target/Process.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Target/StackFrame.h"
#include "lldb/Target/Target.h"
#include "lldb/Utility/RegisterValue.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/DebugInfo/DWARF/DWARFExpression.h"

using namespace lldb;
using namespace lldb_private;

namespace {
/// Some bytes of a variable, and where they are if they can be written.
struct Piece {
  uint64_t offset, size;
  bool is_lost;
  std::optional<Value> place;
  /// The bytes of the place, if that is memory.
  uint64_t room;
};
} // namespace

static DataExtractor GetLocation(Variable &variable, StackFrame &frame) {
  DataExtractor location;
  Target *target = frame.CalculateTarget().get();
  // The frame's own address is that of the call, if it has one inlined here.
  Address pc;
  if (Function *function =
          frame.GetSymbolContext(eSymbolContextFunction).function;
      function && !variable.GetLocationIsConstantValueData() &&
      frame.GetRegisterContext()->GetPCForSymbolication(pc))
    if (const DWARFExpression *now =
            variable.LocationExpressionList().GetExpressionAtAddress(
                function->GetAddressRange().GetBaseAddress().GetLoadAddress(
                    target),
                pc.GetLoadAddress(target)))
      now->GetExpressionData(location);
  return location;
}

static std::optional<Value> FindPlace(const DataExtractor &location,
                                      ExecutionContext &exe_ctx) {
  std::optional<Value> place = llvm::expectedToOptional(
      DWARFExpression::Evaluate(&exe_ctx, nullptr, nullptr, location, nullptr,
                                eRegisterKindDWARF, nullptr, nullptr));
  if (place && !place->GetRegisterInfo() &&
      place->GetValueType() != Value::ValueType::LoadAddress)
    return std::nullopt;
  return place;
}

/// The address in \p location, if that is the value of a word of memory. The
/// compiler says so of a narrow variable that has a stack slot to itself.
static std::optional<DataExtractor> FindSlot(const DataExtractor &location) {
  using namespace llvm::dwarf;
  uint64_t end = 0;
  llvm::DWARFExpression ops(location.GetAsLLVM(), 4);
  if (ops.begin() != ops.end())
    end = ops.begin()->getEndOffset();
  const uint8_t load[] = {DW_OP_deref_size, 4, DW_OP_stack_value};
  if (location.GetData().drop_front(end) != llvm::ArrayRef(load))
    return std::nullopt;
  return DataExtractor(location, 0, end);
}

static std::vector<Piece> FindPieces(Variable &variable, uint64_t size,
                                     ExecutionContext &exe_ctx) {
  DataExtractor location = GetLocation(variable, exe_ctx.GetFrameRef());
  if (std::optional<DataExtractor> slot = FindSlot(location); slot && size < 4)
    return {{0, size, false, FindPlace(*slot, exe_ctx), 4}};

  std::vector<Piece> pieces;
  uint64_t offset = 0, first = 0, end = 0;
  bool is_computed = false;
  auto add = [&](uint64_t piece_size) {
    piece_size = std::min(piece_size, size - offset);
    pieces.push_back(
        {offset, piece_size, first == end,
         is_computed || first == end
             ? std::nullopt
             : FindPlace(DataExtractor(location, first, end - first), exe_ctx),
         piece_size});
    offset += piece_size;
    is_computed = false;
  };
  for (const auto &op : llvm::DWARFExpression(location.GetAsLLVM(), 4)) {
    if (op.getCode() == llvm::dwarf::DW_OP_piece) {
      add(op.getRawOperand(0));
      first = op.getEndOffset();
    }
    is_computed |= op.getCode() == llvm::dwarf::DW_OP_stack_value ||
                   op.getCode() == llvm::dwarf::DW_OP_bit_piece;
    end = op.getEndOffset();
  }
  if (offset != size)
    add(size - offset);
  return pieces;
}

static Status Write(Piece &piece, llvm::ArrayRef<uint8_t> bytes, bool is_signed,
                    ExecutionContext &exe_ctx) {
  const RegisterInfo *info = piece.place->GetRegisterInfo();
  // Compiled code relies on a narrow integer having been extended.
  llvm::SmallVector<uint8_t> whole(bytes);
  whole.resize(info ? info->byte_size : piece.room,
               is_signed && bytes.back() & 0x80 ? 0xff : 0);
  Status error;
  if (!info) {
    exe_ctx.GetProcessRef().WriteMemory(piece.place->GetScalar().ULongLong(),
                                        whole.data(), whole.size(), error);
    return error;
  }
  RegisterValue value;
  value.SetFromMemoryData(*info, whole.data(), whole.size(), eByteOrderLittle,
                          error);
  if (error.Success() &&
      !exe_ctx.GetRegisterContext()->WriteRegister(info, value))
    error.SetErrorStringWithFormatv("cannot write ${0} in this frame",
                                    info->name);
  return error;
}

static bool LacksBytes(ValueObject &variable, uint64_t offset, uint64_t size) {
  if (variable.GetValue().GetValueType() != Value::ValueType::HostAddress ||
      !variable.GetVariable() || !colossus::IsRegisterVariable(variable))
    return false;
  ExecutionContext exe_ctx(variable.GetExecutionContextRef());
  return llvm::any_of(FindPieces(*variable.GetVariable(),
                                 variable.GetByteSize().value_or(0), exe_ctx),
                      [&](const Piece &piece) {
                        return piece.is_lost && piece.offset < offset + size &&
                               offset < piece.offset + piece.size;
                      });
}

/// The formatter of such a class takes a lost member for 0, and so would show
/// an empty container.
static bool IsLibraryObject(ValueObject &value) {
  if (!(value.GetTypeInfo() & (eTypeIsClass | eTypeIsStructUnion)) ||
      value.GetValue().GetValueType() != Value::ValueType::HostAddress)
    return false;
  ConstString type = value.GetCompilerType()
                         .GetCanonicalType()
                         .GetFullyUnqualifiedType()
                         .GetTypeName();
  llvm::StringRef name = type.GetStringRef().split('<').first;
  return name.starts_with("std::") && !name.ends_with("::array") &&
         !name.ends_with("::pair");
}

bool colossus::IsPartlyLost(ValueObject &variable) {
  return ((variable.GetTypeInfo() & (eTypeIsScalar | eTypeIsVector)) ||
          IsLibraryObject(variable)) &&
         LacksBytes(variable, 0, variable.GetByteSize().value_or(0));
}

bool colossus::IsLostMember(ValueObject &member) {
  if (member.GetValue().GetValueType() != Value::ValueType::HostAddress ||
      !((member.GetTypeInfo() & eTypeHasValue) || IsLibraryObject(member)))
    return false;
  uint64_t offset = 0, size = member.GetByteSize().value_or(0);
  if (uint32_t bits = member.GetBitfieldBitSize()) {
    offset = member.GetBitfieldBitOffset() / 8;
    size = llvm::divideCeil(member.GetBitfieldBitOffset() % 8 + bits, 8);
  }
  ValueObject *whole = &member;
  for (; whole->GetParent(); whole = whole->GetParent())
    offset += whole->GetByteOffset();
  return LacksBytes(*whole, offset, size);
}

static bool HasFailedMember(ValueObject &whole) {
  if (whole.GetError().Fail())
    return true;
  if (whole.IsPointerOrReferenceType())
    return false;
  return llvm::any_of(llvm::seq(whole.GetNumChildrenIgnoringErrors()),
                      [&](uint32_t index) {
                        ValueObjectSP member = whole.GetChildAtIndex(index);
                        return member && HasFailedMember(*member);
                      });
}

// Padding has no place either, and is not missed.
bool colossus::HasLostMember(ValueObject &variable) {
  return LacksBytes(variable, 0, variable.GetByteSize().value_or(0)) &&
         HasFailedMember(variable);
}

bool colossus::IsRegisterVariable(ValueObject &variable) {
  Value::ValueType type = variable.GetValue().GetValueType();
  return (type == Value::ValueType::Scalar ||
          type == Value::ValueType::HostAddress) &&
         variable.GetFrameSP() &&
         variable.GetTargetSP()->GetArchitecture().GetMachine() ==
             llvm::Triple::colossus;
}

std::optional<colossus::RegisterBytes>
colossus::FindRegisterBytes(ValueObject &value) {
  // A container may be in registers, though its elements are not.
  if (!value.UpdateValueIfNeeded() || !IsRegisterVariable(value))
    return std::nullopt;
  uint64_t begin = 0;
  ValueObject *whole = &value;
  for (; whole->GetParent(); whole = whole->GetParent()) {
    if (whole->GetParent()->IsPointerOrReferenceType())
      return std::nullopt;
    begin += whole->GetByteOffset();
  }
  if (!whole->GetVariable())
    return std::nullopt;
  uint64_t end = begin + value.GetByteSize().value_or(0);
  ExecutionContext exe_ctx(whole->GetExecutionContextRef());
  for (const Piece &piece : FindPieces(
           *whole->GetVariable(), whole->GetByteSize().value_or(0), exe_ctx)) {
    if (end <= piece.offset || end > piece.offset + piece.size ||
        !piece.place || !piece.place->GetRegisterInfo())
      continue;
    begin = std::max(begin, piece.offset);
    return RegisterBytes{
        piece.place->GetRegisterInfo()->kinds[eRegisterKindDWARF],
        begin - piece.offset, end - begin};
  }
  return std::nullopt;
}

Status colossus::SetRegisterVariable(ValueObject &variable,
                                     const DataExtractor &data) {
  DataExtractor old_data;
  Status error;
  if (variable.GetData(old_data, error) < data.GetByteSize())
    return Status("the value is larger than the variable");
  llvm::ArrayRef<uint8_t> before = old_data.GetData(), after = data.GetData();

  ExecutionContext exe_ctx(variable.GetExecutionContextRef());
  std::vector<Piece> pieces =
      FindPieces(*variable.GetVariable(), after.size(), exe_ctx);
  llvm::erase_if(pieces, [&](const Piece &piece) {
    return before.slice(piece.offset, piece.size) ==
           after.slice(piece.offset, piece.size);
  });
  if (!llvm::all_of(pieces,
                    [](const Piece &piece) { return piece.place.has_value(); }))
    return Status(
        "optimisation has left it no register or memory of its own here");

  bool is_signed = false;
  variable.GetCompilerType().IsIntegerOrEnumerationType(is_signed);
  for (Piece &piece : pieces)
    if (error.Success())
      error = Write(piece, after.slice(piece.offset, piece.size), is_signed,
                    exe_ctx);
  variable.SetNeedsUpdate();
  return error;
}

Status colossus::SetRegisterVariable(ValueObject &variable, const char *text) {
  uint64_t count;
  Scalar scalar;
  Status error = scalar.SetValueFromCString(
      text, variable.GetCompilerType().GetEncoding(count),
      variable.GetByteSize().value_or(0));
  DataExtractor data;
  return error.Success() && scalar.GetData(data)
             ? SetRegisterVariable(variable, data)
             : error;
}
