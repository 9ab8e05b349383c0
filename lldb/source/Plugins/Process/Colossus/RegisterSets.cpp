//===-- RegisterSets.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RegisterSets.h"
#include "ipu/arch/Machine.h"
#include "lldb/Utility/ConstString.h"
#include "llvm/Support/FormatVariadic.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::RegisterId;

const RegisterSets &RegisterSets::Get(const ipu::Architecture &arch,
                                      bool worker) {
  // Never destroyed, since threads may outlive static objects.
  static const std::deque<RegisterSets> *const g_all = [] {
    auto *all = new std::deque<RegisterSets>;
    for (const ipu::Architecture &each : ipu::Architecture::all())
      for (bool is_worker : {false, true})
        all->emplace_back(each, is_worker);
    return all;
  }();
  return (*g_all)[2 * (&arch - ipu::Architecture::all().data()) + worker];
}

uint32_t RegisterSets::Add(llvm::StringRef name, Location location) {
  uint32_t number = m_infos.size();
  RegisterInfo info{};
  info.name = ConstString(name).GetCString();
  info.byte_size = sizeof(uint32_t);
  info.byte_offset = number * info.byte_size;
  info.encoding = eEncodingUint;
  info.format = eFormatHex;
  std::fill_n(info.kinds, kNumRegisterKinds, LLDB_INVALID_REGNUM);
  info.kinds[eRegisterKindLLDB] = number;
  info.kinds[eRegisterKindProcessPlugin] = number;
  m_infos.push_back(info);
  m_locations.push_back(location);
  return number;
}

static uint32_t GetGenericNumber(unsigned main_register) {
  switch (main_register) {
  case ipu::mreg::FP:
    return LLDB_REGNUM_GENERIC_FP;
  case ipu::mreg::LR:
    return LLDB_REGNUM_GENERIC_RA;
  case ipu::mreg::SP:
    return LLDB_REGNUM_GENERIC_SP;
  }
  return main_register < 4 ? LLDB_REGNUM_GENERIC_ARG1 + main_register
                           : LLDB_INVALID_REGNUM;
}

std::vector<uint32_t> RegisterSets::AddGeneral(ipu::RegisterFile file) {
  bool is_main = file == ipu::RegisterFile::Main;
  std::vector<uint32_t> members;
  for (auto [index, reg] : llvm::enumerate(ipu::getGeneralRegisters(file))) {
    RegisterId id{is_main ? RegisterId::Main : RegisterId::Aux,
                  uint16_t(index)};
    members.push_back(Add(reg.Name, {id, false}));
    RegisterInfo &info = m_infos.back();
    info.alt_name = ConstString(reg.Alias).AsCString();
    info.kinds[eRegisterKindDWARF] = info.kinds[eRegisterKindEHFrame] =
        reg.DWARFNumber.value_or(LLDB_INVALID_REGNUM);
    if (is_main)
      info.kinds[eRegisterKindGeneric] = GetGenericNumber(index);
    if (reg.Writable)
      m_saved.push_back(members.back());
  }
  AddGroups(members, 2, is_main ? 32 : 40);
  if (!is_main)
    AddGroups(members, 4, 48);
  return members;
}

// Vector variables live in these. They are in no set.
void RegisterSets::AddGroups(llvm::ArrayRef<uint32_t> file, unsigned size,
                             uint32_t first_dwarf) {
  for (unsigned low = 0; low != file.size(); low += size) {
    Add(llvm::formatv("{0}:{1}", m_infos[file[low]].name, low + size - 1).str(),
        {});
    std::vector<uint32_t> &parts =
        m_members.emplace_back(file.slice(low, size));
    parts.push_back(LLDB_INVALID_REGNUM);
    RegisterInfo &info = m_infos.back();
    info.value_regs = parts.data();
    info.byte_size *= size;
    info.kinds[eRegisterKindDWARF] = first_dwarf + low / size;
  }
}

std::vector<uint32_t> RegisterSets::AddControl(const ipu::Architecture &arch,
                                               ipu::RegisterSpace space) {
  std::vector<uint32_t> members;
  for (const ipu::ControlRegister &reg :
       ipu::getControlRegisters(arch, space)) {
    RegisterId id{space == ipu::RegisterSpace::TDI ? RegisterId::Debug
                                                   : RegisterId::Control,
                  uint16_t(reg.Index)};
    members.push_back(Add(reg.Name, {id, space != ipu::RegisterSpace::Worker}));
    if (reg.Name == "TAS")
      m_saved.push_back(members.back());

    // An address sits in place, and would only mislead as a shifted field.
    if (reg.Fields.front().Name == "ADDR" || reg.Fields.front().Name == "VALUE")
      continue;
    std::vector<RegisterFlags::Field> fields;
    for (const ipu::RegisterField &field : llvm::reverse(reg.Fields))
      fields.emplace_back(field.Name.str(), field.Bits.Shift,
                          field.Bits.Shift + field.Bits.Width - 1,
                          field.Name == "ETYPE" ? &m_exceptions : nullptr);
    m_infos.back().flags_type =
        &m_flags.emplace_back(reg.Name.str(), sizeof(uint32_t), fields);
  }
  return members;
}

std::vector<uint32_t>
RegisterSets::AddAccumulators(const ipu::Architecture &arch) {
  std::vector<uint32_t> members;
  for (uint16_t index = 0; index != arch.NumAccumulators; ++index) {
    members.push_back(Add(llvm::formatv("AACC_{0}", index).str(),
                          {{RegisterId::Accumulator, index}, false}));
    m_infos.back().encoding = eEncodingIEEE754;
    m_infos.back().format = eFormatFloat;
  }
  llvm::append_range(m_saved, members);
  return members;
}

std::vector<uint32_t> RegisterSets::AddWeights(const ipu::Architecture &arch) {
  std::vector<uint32_t> members;
  for (unsigned index = 0; index != arch.NumWeights; ++index) {
    members.push_back(
        Add(llvm::formatv("CWEI_{0}_{1}", index / 4, index % 4).str(),
            {{RegisterId::Weight, uint16_t(2 * index)}, true}));
    m_infos.back().byte_size = sizeof(uint64_t);
  }
  return members;
}

void RegisterSets::AddSet(const char *name, const char *short_name,
                          std::vector<uint32_t> members) {
  const std::vector<uint32_t> &kept =
      m_members.emplace_back(std::move(members));
  m_sets.push_back({name, short_name, kept.size(), kept.data()});
}

static FieldEnum MakeExceptionNames() {
  FieldEnum::Enumerators names;
  for (unsigned type = 0; type <= unsigned(ipu::Exception::IBRK); ++type)
    names.emplace_back(type, getName(ipu::Exception(type)).str());
  return FieldEnum("exception", names);
}

// Where two registers share a name, LLDB finds the one that comes first.
RegisterSets::RegisterSets(const ipu::Architecture &arch, bool worker)
    : m_exceptions(MakeExceptionNames()) {
  AddSet("Memory Registers", "mr", AddGeneral(ipu::RegisterFile::Main));
  if (worker) {
    AddSet("Arithmetic Registers", "ar", AddGeneral(ipu::RegisterFile::Aux));
    AddSet("Worker Control and Status Registers", "csr",
           AddControl(arch, ipu::RegisterSpace::Worker));
  } else {
    AddSet("Supervisor Control and Status Registers", "csr",
           AddControl(arch, ipu::RegisterSpace::Supervisor));
  }
  AddSet("Target Debug Interface Registers", "tdi",
         AddControl(arch, ipu::RegisterSpace::TDI));
  if (worker)
    AddSet("Accumulator Registers", "aacc", AddAccumulators(arch));
  AddSet("Weight Registers", "cwei", AddWeights(arch));
  // In no set, but there by name: a worker's breakpoint can test $TILE_ID.
  if (worker)
    AddControl(arch, ipu::RegisterSpace::Supervisor);

  for (auto [name, source] : {std::pair("tile", Location::TileNumber),
                              std::pair("worker", Location::WorkerNumber)}) {
    Add(name, {{}, false, source});
    m_infos.back().encoding = eEncodingSint;
    m_infos.back().format = eFormatDecimal;
  }
  // The compiler describes the parameter of a MultiVertex by the worker's.
  m_infos.back().kinds[eRegisterKindDWARF] = 65;

  m_saved.push_back(Add("pc", {{RegisterId::Control, ipu::scsr::PC}, false}));
  m_infos.back().kinds[eRegisterKindGeneric] = LLDB_REGNUM_GENERIC_PC;

  Add("iteration", {{RegisterId::Loop, RegisterId::Iteration}, false});
  m_infos.back().encoding = eEncodingSint;
  m_infos.back().format = eFormatDecimal;

  // The compiler describes the index of a rpt loop by this.
  Add("iterations_done", {{RegisterId::Loop, RegisterId::Iteration},
                          false,
                          Location::IterationsDone});
  m_infos.back().kinds[eRegisterKindDWARF] = 64;
}
