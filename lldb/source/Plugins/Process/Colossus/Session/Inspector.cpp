//===-- Inspector.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inspector.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ValueContents.h"
#include "ipu/analysis/arrays/TileValue.h"
#include "ipu/analysis/stepping/CodePlaces.h"
#include "ipu/analysis/values/SplitVariables.h"
#include "ipu/analysis/values/VariablePreview.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/image/GraphMap.h"
#include "ipu/support/Errors.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Core/Module.h"
#include "lldb/DataFormatters/DumpValueObjectOptions.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;

std::string Inspector::Value::ToString(bool whole) const {
  constexpr size_t most_elements = 8;
  return text.empty() ? previewNumbers(*this, whole ? SIZE_MAX : most_elements)
                      : text;
}

void Inspector::Clear() {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_process.reset();
  m_resolver.reset();
  m_variables.clear();
}

ipu::VariableIndex &Inspector::GetVariables(unsigned tile) {
  std::shared_ptr<const ipu::Image> image =
      m_connection.GetDevice().program(tile);
  return m_variables.try_emplace(image, *image).first->second;
}

llvm::Expected<ipu::Scope>
Inspector::FindScope(const TileExpression &expression, unsigned tile,
                     const ipu::TileStatus &status, unsigned contexts) {
  if (!status.Held)
    return ipu::makeError("the tile is {0}", tileStateName(status.State));
  ipu::Device &device = m_connection.GetDevice();
  return expression.search.find(
      device, tile, status, contexts,
      *m_connection.GetUnwinders().get(device.program(tile)),
      GetVariables(tile));
}

llvm::Expected<ValueObjectSP> Inspector::Compile(const std::string &text,
                                                 const ipu::Scope &scope) {
  if (!m_process || m_process->GetModule() != m_tiles.GetModule(scope.Tile))
    if (llvm::Error error = HiddenProcess::Create(m_connection.GetDebugger(),
                                                  m_tiles, scope.Tile)
                                .moveInto(m_process))
      return error;
  // It may be an assignment.
  if (ProcessPtr process = m_tiles.FindProcess(scope.Tile))
    process->DidChangeMemory();
  llvm::Expected<ValueObjectSP> value = m_process->Evaluate(text, scope);
  if (value)
    return value;
  std::string message = llvm::toString(value.takeError());
  // Clang says these of a name that the debug information lacks.
  if (llvm::StringRef(message).contains("undeclared identifier") ||
      llvm::StringRef(message).contains("incomplete type 'void'"))
    message =
        ipu::withCause(message, GetVariables(scope.Tile).explainMissing());
  return llvm::createStringError(message);
}

llvm::Expected<Inspector::Value>
Inspector::Evaluate(const TileExpression &expression, unsigned tile,
                    const ipu::TileStatus &status, unsigned contexts,
                    bool wants_text) {
  std::lock_guard<std::mutex> guard(m_mutex);
  llvm::Expected<ipu::Scope> scope =
      FindScope(expression, tile, status, contexts);
  if (!scope)
    return scope.takeError();
  llvm::Expected<Value> value = EvaluateIn(expression, *scope, wants_text);
  uint32_t site = scope->Concrete.Site;
  auto is_near = [&](llvm::StringRef name) {
    return GetVariables(tile).find(name, site, scope->InlineDepth).isNear();
  };
  if (value && wants_text && llvm::any_of(expression.search.Names, is_near)) {
    llvm::ArrayRef<ipu::SourceLocation> calls =
        m_connection.GetUnwinders()
            .get(m_connection.GetDevice().program(tile))
            ->getSymbolizer()
            .lookUp(site);
    if (scope->InlineDepth < calls.size())
      value->function = calls[scope->InlineDepth].Function;
  }
  return value;
}

llvm::Expected<Inspector::Value>
Inspector::EvaluateIn(const TileExpression &expression, const ipu::Scope &scope,
                      bool wants_text) {
  if (expression.quick) {
    llvm::Expected<std::optional<ipu::QuickValue>> quick =
        evaluate(*expression.quick, m_connection.GetDevice(), scope,
                 GetVariables(scope.Tile));
    if (!quick)
      return quick.takeError();
    if (*quick && !(wants_text && (*quick)->HasOwnFormat))
      return Value{std::move(**quick), ""};
  }

  llvm::Expected<ValueObjectSP> object = Compile(expression.text, scope);
  if (!object)
    return object.takeError();
  Value value{ToNumbers(**object), ""};
  if (wants_text && (value.Numbers.empty() || value.HasOwnFormat)) {
    ValueContents whole = ValueContents::Read(**object);
    if (uint64_t count = whole.elements.size())
      return Value{{std::move(whole.elements), {count}}, ""};
    value.contents = std::move(whole.lines);
    value.plain = std::move(whole.plain);
    StreamString stream;
    if (llvm::Error error = (*object)->Dump(
            stream,
            DumpValueObjectOptions().SetHideRootType(true).SetHideRootName(
                true)))
      return error;
    value.text = stream.GetString().trim();
  }
  return value;
}

std::vector<ipu::Condition::Step>
Inspector::CompileCondition(const TileExpression &expression, unsigned tile,
                            addr_t address) {
  if (!expression.quick)
    return {};
  std::lock_guard<std::mutex> guard(m_mutex);
  std::optional<ipu::Scope> scope = expression.search.findAt(
      address,
      *m_connection.GetUnwinders().get(m_connection.GetDevice().program(tile)),
      GetVariables(tile));
  if (!scope)
    return {};
  return compileCondition(*expression.quick, *scope, GetVariables(tile));
}

ipu::Condition Inspector::CompileSiteCondition(llvm::StringRef text,
                                               unsigned tile, addr_t address) {
  std::optional<ipu::QuickExpression> quick = ipu::QuickExpression::parse(text);
  if (!quick || !m_connection.GetDevice().program(tile))
    return {};
  std::lock_guard<std::mutex> guard(m_mutex);
  // LLDB is shown the user's frame, and not the library's calls inlined in it.
  llvm::ArrayRef<ipu::SourceLocation> calls =
      m_connection.GetUnwinders()
          .get(m_connection.GetDevice().program(tile))
          ->getSymbolizer()
          .lookUp(address);
  unsigned hidden = calls.size() - ipu::skipInlinedLibrary(calls).size();
  std::vector<ipu::Condition::Step> steps = compileCondition(
      *quick, {tile, 0, ipu::Frame::innermost(address), /*Depth=*/0, hidden},
      GetVariables(tile));
  // Clang reports a bad name even where `&&` or `||` would not look.
  if (llvm::is_contained(steps,
                         ipu::Condition::Step{ipu::Condition::Step::Unknown}))
    return {};
  return llvm::expectedToStdOptional(ipu::Condition::create(std::move(steps)))
      .value_or(ipu::Condition());
}

/// None if \p object has failed.
static std::vector<uint8_t> GetBytes(llvm::Expected<ValueObjectSP> object) {
  DataExtractor data;
  if (Status error; !llvm::errorToBool(object.takeError()))
    (*object)->GetData(data, error);
  return data.GetData();
}

llvm::Expected<ipu::VariablePlace>
Inspector::Locate(const TileExpression &variable, unsigned tile,
                  const ipu::TileStatus &status, unsigned contexts) {
  std::lock_guard<std::mutex> guard(m_mutex);
  llvm::Expected<ipu::Scope> scope =
      FindScope(variable, tile, status, contexts);
  if (!scope)
    return scope.takeError();
  if (variable.quick) {
    llvm::Expected<std::optional<ipu::VariablePlace>> bytes =
        locate(*variable.quick, m_connection.GetDevice(), *scope,
               GetVariables(tile), [&](llvm::StringRef name) {
                 return GetBytes(Compile(name.str(), *scope));
               });
    if (!bytes)
      return bytes.takeError();
    if (*bytes)
      return **bytes;
  }

  bool is_address = llvm::StringRef(variable.text).starts_with("&");
  llvm::Expected<ValueObjectSP> pointer =
      Compile(is_address ? variable.text : "&(" + variable.text + ")", *scope);
  if (!pointer)
    return pointer.takeError();
  uint32_t address = (*pointer)->GetValueAsUnsigned(0);
  uint32_t size = (*pointer)
                      ->GetCompilerType()
                      .GetPointeeType()
                      .GetByteSize(nullptr)
                      .value_or(0);
  return ipu::VariablePlace{{address, address + (size ? size : 4)}};
}

llvm::Expected<ipu::TileValue>
Inspector::FindData(const TileExpression &expression, unsigned tile,
                    const ipu::TileStatus &status) {
  if (expression.quick) {
    std::lock_guard<std::mutex> guard(m_mutex);
    llvm::Expected<ipu::Scope> scope =
        FindScope(expression, tile, status, ipu::AllContexts);
    if (!scope)
      return scope.takeError();
    llvm::Expected<std::optional<ipu::DataPlace>> place =
        locateData(*expression.quick, m_connection.GetDevice(), *scope,
                   GetVariables(tile), [&](llvm::StringRef name) {
                     return GetBytes(Compile(name.str(), *scope));
                   });
    if (!place)
      return place.takeError();
    if (*place)
      return ipu::TileValue::of(**place);
  }
  llvm::Expected<Value> value =
      Evaluate(expression, tile, status, ipu::AllContexts, /*wants_text=*/true);
  if (!value)
    return value.takeError();
  if (value->Numbers.empty())
    return ipu::makeError("it is neither numbers nor a variable in memory");
  return ipu::TileValue::of(*value);
}

std::string Inspector::NameBytes(ipu::Image::Range bytes, unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  return GetVariables(tile).nameBytes(bytes);
}

static BreakpointSP CreateBreakpoint(Target &target, llvm::StringRef location) {
  auto [file, digits] = location.rsplit(':');
  if (uint32_t line; !digits.getAsInteger(10, line))
    return target.CreateBreakpoint(
        nullptr, FileSpec(file), line, /*column=*/0,
        /*offset=*/0, eLazyBoolYes, eLazyBoolCalculate,
        /*internal=*/false, /*request_hardware=*/false, eLazyBoolCalculate);
  return target.CreateBreakpoint(nullptr, nullptr, location.str().c_str(),
                                 eFunctionNameTypeAuto, eLanguageTypeUnknown,
                                 /*offset=*/0, eLazyBoolCalculate,
                                 /*internal=*/false,
                                 /*request_hardware=*/false);
}

llvm::Expected<std::vector<addr_t>>
Inspector::FindCode(llvm::StringRef location, unsigned tile) {
  if (addr_t address; !location.getAsInteger(0, address))
    return std::vector<addr_t>{address};

  std::shared_ptr<const ipu::Image> program =
      m_connection.GetDevice().program(tile);
  const ipu::GraphMap *graph = program ? program->getGraph() : nullptr;
  if (const ipu::VertexClass *named =
          graph ? graph->findClass(location) : nullptr) {
    // The fields are in scope there. A vertex in assembly has only its entry.
    auto found = FindCode(named->Name + "::compute", tile);
    if (!found || !found->empty())
      return found;
    location = named->Entry;
  }

  std::lock_guard<std::mutex> guard(m_mutex);
  if (const ipu::VertexMap *map = GetVariables(tile).getVertex();
      map && location == map->getVertex().Class.Name)
    location = map->getVertex().Class.Entry;
  if (auto places = ipu::findPlaces(GetVariables(tile).getProgram(),
                                    GetVariables(tile).getDWARF(), location);
      !places.empty())
    return std::vector<addr_t>(places.begin(), places.end());
  ModuleSP module = m_tiles.GetModule(tile);
  if (!m_resolver)
    if (llvm::Error error =
            TileTargets::MakeHidden(m_connection.GetDebugger(), module)
                .moveInto(m_resolver))
      return error;
  TileTargets::SetModule(*m_resolver, module);
  BreakpointSP breakpoint = CreateBreakpoint(*m_resolver, location);
  std::vector<addr_t> addresses;
  for (size_t i = 0; breakpoint && i != breakpoint->GetNumLocations(); ++i)
    addresses.push_back(
        breakpoint->GetLocationAtIndex(i)->GetAddress().GetFileAddress());
  m_resolver->RemoveAllBreakpoints();
  return addresses;
}
