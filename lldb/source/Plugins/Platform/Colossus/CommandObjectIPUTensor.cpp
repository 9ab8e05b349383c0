//===-- CommandObjectIPUTensor.cpp ----------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandObjectIPU.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/Session/StopReport.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/analysis/arrays/Tensors.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Host/FileSystem.h"
#include "lldb/Interpreter/CommandReturnObject.h"
#include "llvm/ADT/APFloat.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::GraphTensors;

static constexpr size_t g_most_rows = 40;
/// Beyond so many elements, only this many show at each end of a dimension.
static constexpr uint64_t g_most_elements = 256, g_edge = 3;

llvm::Expected<GraphTensors> colossus::OpenTensors(Session &session) {
  ipu::TileSet attached = session.GetAttached();
  if (attached.empty())
    return ipu::makeError("no tile is attached: use 'run'");
  ProcessPtr selected =
      ProcessColossus::Of(session.GetDebugger().GetSelectedTarget());
  return GraphTensors::open(session.GetDevice(),
                            selected ? selected->GetTile() : attached.front());
}

/// Such as `float[4][6]`.
static std::string DescribeType(ipu::ElementType element,
                                llvm::ArrayRef<uint64_t> shape) {
  std::string text = getName(element).str();
  for (uint64_t size : shape)
    text += llvm::formatv("[{0}]", size);
  return text;
}

namespace {

class TensorCommand : public CommandObjectIPUDevice {
protected:
  using CommandObjectIPUDevice::CommandObjectIPUDevice;

  virtual llvm::Error RunOn(const GraphTensors &tensors, const Args &args,
                            CommandReturnObject &result) = 0;

  std::vector<std::string> GetChoices() override {
    std::vector<std::string> names;
    if (auto session = llvm::expectedToOptional(GetSession()))
      if (auto tensors = llvm::expectedToOptional(OpenTensors(**session)))
        for (const auto &variable : tensors->getGraph().variables())
          if (!variable.Name.empty())
            names.push_back(variable.Name);
    return names;
  }

private:
  llvm::Error Run(Session &session, const Args &args,
                  CommandReturnObject &result) final {
    llvm::Expected<GraphTensors> tensors = OpenTensors(session);
    return tensors ? RunOn(*tensors, args, result) : tensors.takeError();
  }
};

class TensorList : public TensorCommand {
public:
  explicit TensorList(CommandInterpreter &interpreter)
      : TensorCommand(interpreter,
                      {"ipu tensor list",
                       "List a Poplar graph's variables, with their tiles and "
                       "the host's lines that made them.",
                       nullptr, eAll}) {}

  llvm::Error RunOn(const GraphTensors &tensors, const Args &,
                    CommandReturnObject &result) override {
    const ipu::GraphMap &graph = tensors.getGraph();
    llvm::json::Array report;
    std::vector<std::vector<std::string>> rows;
    for (auto [index, variable] : llvm::enumerate(graph.variables())) {
      ipu::TileSet tiles = tensors.getTiles(index);
      if (WantsJSON())
        report.push_back(
            llvm::json::Object{{"number", index},
                               {"name", variable.Name},
                               {"type", getName(variable.Element)},
                               {"shape", llvm::json::Array(variable.Shape)},
                               {"constant", variable.IsConstant},
                               {"tiles", tiles.str()},
                               {"source", variable.Source}});
      else if (WantsAll() || rows.size() < g_most_rows)
        rows.push_back({"#" + llvm::utostr(index), variable.Name,
                        (variable.IsConstant ? "const " : "") +
                            DescribeType(variable.Element, variable.Shape),
                        tiles.empty() ? "unused" : tiles.describeBriefly(),
                        variable.Source});
    }
    if (WantsJSON())
      return PrintJSON(llvm::json::Object{{"tensors", std::move(report)}},
                       result);
    PrintTable(rows, result.GetOutputStream());
    if (size_t more = graph.variables().size() - rows.size())
      result.AppendMessageWithFormatv("and {0} more, which --all shows", more);
    if (rows.empty())
      result.AppendMessage("The graph has no variable.");
    return llvm::Error::success();
  }
};

/// Prints numbers as nested braces, with a line for each row.
class NumberPrinter {
public:
  NumberPrinter(ipu::NumberType type, llvm::ArrayRef<uint8_t> bytes, bool whole,
                Stream &stream)
      : m_type(type), m_bytes(bytes),
        m_whole(whole || bytes.size() / type.Size <= g_most_elements),
        m_stream(stream) {}

  bool IsWhole() const { return m_whole; }

  void Print(llvm::ArrayRef<uint64_t> shape, uint64_t index = 0,
             unsigned depth = 0) {
    if (shape.empty()) {
      m_stream << ipu::Number::read(m_type,
                                    m_bytes.drop_front(index * m_type.Size))
                      .str();
      return;
    }
    const bool has_rows = shape.size() > 1;
    m_stream << "{";
    for (uint64_t i = 0; i < shape[0]; ++i) {
      m_stream << (i ? "," : "");
      m_stream << (has_rows ? "\n" + std::string(2 * depth + 2, ' ')
                            : std::string(i ? " " : ""));
      if (m_whole || i != g_edge || shape[0] <= 2 * g_edge) {
        Print(shape.drop_front(), index * shape[0] + i, depth + 1);
        continue;
      }
      m_stream << "...";
      i = shape[0] - g_edge - 1;
    }
    m_stream << (has_rows ? "\n" + std::string(2 * depth, ' ') + "}" : "}");
  }

private:
  const ipu::NumberType m_type;
  const llvm::ArrayRef<uint8_t> m_bytes;
  const bool m_whole;
  Stream &m_stream;
};

class TensorPrint : public TensorCommand {
public:
  explicit TensorPrint(CommandInterpreter &interpreter)
      : TensorCommand(
            interpreter,
            {"ipu tensor print",
             "Show a Poplar graph's variable, or a part such as "
             "now[8], m[1:3][0:4] or #3, from the tiles that hold it.",
             "<tensor>", eAll | eExpression}) {}

  llvm::Error RunOn(const GraphTensors &tensors, const Args &args,
                    CommandReturnObject &result) override {
    llvm::Expected<ipu::TensorPart> part = tensors.find(args[0].ref());
    if (!part)
      return part.takeError();
    llvm::Expected<ipu::NumPyArray> array = tensors.read(*part);
    if (!array)
      return array.takeError();
    llvm::Expected<std::vector<uint8_t>> bytes = array->Data.read();
    if (!bytes)
      return bytes.takeError();
    ipu::TileSet tiles;
    for (const GraphTensors::Piece &piece :
         llvm::cantFail(tensors.locate(*part)))
      tiles.insert(piece.Tile);

    const ipu::GraphMap &graph = tensors.getGraph();
    const ipu::ElementType element = graph.variables()[part->Variable].Element;
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"name", graph.nameVariable(part->Variable)},
                             {"type", getName(element)},
                             {"shape", llvm::json::Array(part->Shape)},
                             {"tiles", tiles.str()},
                             {"values", ToJSON(array->Type, *bytes)}},
          result);
    Stream &stream = result.GetOutputStream();
    stream.Format("({0}) {1} = ", DescribeType(element, part->Shape),
                  args[0].ref().trim());
    NumberPrinter printer(array->Type, *bytes, WantsAll(), stream);
    printer.Print(part->Shape);
    stream.Format("\nOn {0}.", tiles.describeBriefly());
    if (array->Type.Kind == 'f')
      PrintStrays(graph, *part, array->Type, *bytes, stream);
    stream << (printer.IsWhole() ? "\n" : " --all shows every element.\n");
    return llvm::Error::success();
  }

private:
  /// JSON has no number for a NaN or an infinity, so those are strings.
  static llvm::json::Array ToJSON(ipu::NumberType type,
                                  llvm::ArrayRef<uint8_t> bytes) {
    llvm::json::Array values;
    for (ipu::Number number : ipu::Number::readAll(type, bytes))
      if (type.Kind == 'i')
        values.push_back(int64_t(number.Bits));
      else if (type.Kind != 'f')
        values.push_back(number.Bits);
      else if (std::isfinite(number.toDouble()))
        values.push_back(number.toDouble());
      else
        values.push_back(llvm::StringRef(number.str()).lower());
    return values;
  }

  static void PrintStrays(const ipu::GraphMap &graph,
                          const ipu::TensorPart &part, ipu::NumberType type,
                          llvm::ArrayRef<uint8_t> bytes, Stream &stream) {
    uint64_t count = 0, first = 0;
    for (uint64_t i = 0; i != part.size(); ++i)
      if (!ipu::Number::read(type, bytes.drop_front(i * type.Size))
               .toAPFloat()
               .isFinite() &&
          !count++)
        first = part.getIndex(i);
    if (count && part.size() > 1)
      stream.Format(" {0} not finite, from {1}.",
                    llvm::utostr(count) + (count > 1 ? " are" : " is"),
                    graph.nameElement(part.Variable, first));
  }
};

class TensorSave : public TensorCommand {
public:
  explicit TensorSave(CommandInterpreter &interpreter)
      : TensorCommand(interpreter,
                      {"ipu tensor save",
                       "Save a Poplar graph's variable, or a part of one, as a "
                       ".npy or .npz file of its own shape, or as raw bytes.",
                       "<tensor> <file>"}) {}

  llvm::Error RunOn(const GraphTensors &tensors, const Args &args,
                    CommandReturnObject &result) override {
    llvm::Expected<ipu::TensorPart> part = tensors.find(args[0].ref());
    if (!part)
      return part.takeError();
    llvm::Expected<ipu::NumPyArray> array = tensors.read(*part);
    if (!array)
      return array.takeError();
    FileSpec file(args[1].ref());
    FileSystem::Instance().Resolve(file);
    const std::string name = tensors.getGraph().nameVariable(part->Variable);
    const uint64_t size = array->Data.size();
    if (llvm::Error error = writeArray(file.GetPath(), name, std::move(*array)))
      return error;
    if (WantsJSON())
      return PrintJSON(
          llvm::json::Object{{"file", llvm::json::fixUTF8(file.GetPath())},
                             {"shape", llvm::json::Array(part->Shape)},
                             {"bytes", size}},
          result);
    result.AppendMessageWithFormatv("Saved {0}, of shape {1}, in {2}.",
                                    args[0].ref(),
                                    ipu::describeShape(part->Shape), file);
    return llvm::Error::success();
  }
};

} // namespace

void colossus::AddTensorCommands(CommandObject &tensor) {
  AddSubcommand<TensorList>(tensor);
  AddSubcommand<TensorPrint>(tensor);
  AddSubcommand<TensorSave>(tensor);
}
