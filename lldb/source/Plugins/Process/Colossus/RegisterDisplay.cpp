//===-- RegisterDisplay.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterDisplay.h"
#include "ProcessColossus.h"
#include "RegisterSets.h"
#include "ThreadColossus.h"
#include "ipu/support/Number.h"
#include "lldb/Host/OptionParser.h"
#include "lldb/Interpreter/OptionArgParser.h"
#include "lldb/Target/RegisterContext.h"
#include "lldb/Utility/RegisterValue.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using Kind = OptionGroupLanes::Kind;

static constexpr OptionEnumValueElement g_kinds[] = {
    {Kind::Float, "float", "32-bit floating point."},
    {Kind::Half, "half", "16-bit floating point."},
    {Kind::Quarter, "quarter",
     "8-bit floating point, unscaled, in the format that $FP_NFMT gives, or "
     "$FP_INFMT for a weight."},
    {Kind::F143, "f143", "Quarters with four bits of exponent."},
    {Kind::F152, "f152", "Quarters with five bits of exponent."}};

static constexpr OptionDefinition g_definition = {
    LLDB_OPT_SET_ALL,
    /*required=*/false,
    "lanes",
    'l',
    OptionParser::eRequiredArgument,
    /*validator=*/nullptr,
    g_kinds,
    eNoCompletion,
    eArgTypeName,
    "Show each register as lanes of this type, lowest first. Pairs and quads "
    "have names such as a0:1 and a4:7."};

llvm::ArrayRef<OptionDefinition> OptionGroupLanes::GetDefinitions() {
  return g_definition;
}

Status OptionGroupLanes::SetOptionValue(uint32_t, llvm::StringRef text,
                                        ExecutionContext *) {
  Status error;
  m_kind =
      Kind(OptionArgParser::ToOptionEnum(text.lower(), g_kinds, None, error));
  return error;
}

/// A chip with no quarters has neither register, and they read as 0 at first.
static Kind FindQuarterFormat(RegisterContext &context,
                              const RegisterInfo &info) {
  static_assert(ipu::scsr::FP_INFMT_CWEI_FMT.mask() ==
                ipu::wcsr::FP_NFMT_CWEI_FMT.mask());
  bool is_weight = llvm::StringRef(info.name).starts_with("CWEI");
  uint32_t formats = context.ReadRegisterAsUnsigned(
      context.GetRegisterInfoByName(is_weight ? "FP_INFMT" : "FP_NFMT"), 0);
  bool is_f143 = ipu::scsr::FP_INFMT_CWEI_FMT.get(formats) ||
                 (!is_weight && ipu::wcsr::FP_NFMT_ARF_FMT.get(formats));
  return is_f143 ? Kind::F143 : Kind::F152;
}

static std::string DescribeLane(Kind kind, llvm::ArrayRef<uint8_t> bytes) {
  if (bytes.size() > 1)
    return ipu::Number::read({'f', unsigned(bytes.size())}, bytes).str();
  llvm::APFloat quarter(kind == Kind::F143 ? llvm::APFloat::Float8E4M3FNUZ()
                                           : llvm::APFloat::Float8E5M2FNUZ(),
                        llvm::APInt(8, bytes.front()));
  float value = quarter.isNaN() ? NAN : quarter.convertToFloat();
  return ipu::Number{{'f', sizeof(float)}, llvm::bit_cast<uint32_t>(value)}
      .str();
}

bool OptionGroupLanes::Dump(RegisterContext &context, const RegisterInfo &info,
                            const RegisterValue &value, Stream &stream) const {
  RegisterValue::BytesContainer bytes(info.byte_size);
  Status error;
  if (m_kind == None || !value.GetAsMemoryData(info, bytes.data(), bytes.size(),
                                               eByteOrderLittle, error))
    return false;
  Kind kind = m_kind == Quarter ? FindQuarterFormat(context, info) : m_kind;
  size_t size = kind == Float ? 4 : kind == Half ? 2 : 1;
  std::vector<std::string> lanes;
  for (size_t at = 0; at + size <= bytes.size(); at += size)
    lanes.push_back(DescribeLane(kind, llvm::ArrayRef(bytes).slice(at, size)));
  stream.Format("{0,8} = ({1})", info.name, llvm::join(lanes, ", "));
  if (m_kind == Quarter)
    stream << (kind == F143 ? " as f143" : " as f152");
  stream.EOL();
  return true;
}

std::string colossus::DescribeUnavailable(RegisterContext &context,
                                          const RegisterInfo &info) {
  Thread &thread = context.GetThread();
  auto process = ProcessColossus::From(thread.GetProcess());
  if (!process || info.value_regs)
    return "unavailable";
  const ipu::DeviceSpec &spec = process->GetDevice().spec();
  unsigned own = ThreadColossus::IDToContext(thread.GetID());
  RegisterSets::Location location =
      RegisterSets::Get(*spec.Arch, own != ipu::SupervisorContext)
          .GetLocation(info);
  if (llvm::Error error =
          spec.checkRegister(location.GetHolder(own), location.id,
                             /*Writing=*/false))
    return "unavailable: " + llvm::toString(std::move(error));
  return "unavailable";
}
