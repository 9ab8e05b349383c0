//===-- ContainerValues.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ContainerValues.h"
#include "ExpressionTokens.h"
#include "InnerNames.h"
#include "ipu/analysis/values/Container.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/ValueObject.h"
#include "lldb/Target/Process.h"
#include <map>

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::Container;
using llvm::StringRef;

namespace {
class ContainerValue {
public:
  /// Gives nothing unless \p value is a container, or refers to one.
  static std::optional<ContainerValue> Create(ValueObjectSP value);

  const Container &GetLayout() const { return m_layout; }
  const CompilerType &GetElementType() const { return m_element; }
  /// \p method is one that gives an element.
  llvm::Expected<ValueObjectSP> GetElement(Container::Method method,
                                           int64_t index, StringRef name) const;
  llvm::Expected<ValueObjectSP> GetArray() const;

private:
  ContainerValue(ValueObjectSP object, Container layout, CompilerType element)
      : m_object(std::move(object)), m_layout(layout), m_element(element) {}
  llvm::Expected<uint32_t> Call(Container::Method method,
                                int64_t index = 0) const;
  ValueObjectSP MakeValue(uint32_t address, CompilerType type,
                          StringRef name) const;

  ValueObjectSP m_object;
  Container m_layout;
  CompilerType m_element;
};
} // namespace

/// The container may be in registers, so it is given this address, at which a
/// tile has no memory.
static constexpr uint32_t g_object_address = 1u << 31;

std::optional<ContainerValue> ContainerValue::Create(ValueObjectSP value) {
  CompilerType type = value->GetCompilerType()
                          .GetNonReferenceType()
                          .GetCanonicalType()
                          .GetFullyUnqualifiedType();
  if (!(type.GetTypeInfo() & eTypeIsClass))
    return std::nullopt;
  StringRef name = type.GetTypeName().GetStringRef();
  if (!name.ends_with(">") || name.starts_with("std::__1::vector<bool,"))
    return std::nullopt;
  name = name.split('<').first;
  CompilerType element = type.GetTypeTemplateArgument(0);
  if (name.ends_with("__wrap_iter"))
    element = element.GetPointeeType();
  else if (bool is_incomplete = false;
           element.IsArrayType(nullptr, nullptr, &is_incomplete) &&
           is_incomplete)
    element = element.GetArrayElementType(nullptr);

  std::optional<uint64_t> extent;
  if (auto argument = type.GetIntegralTemplateArgument(1))
    extent = argument->value.getZExtValue();
  std::optional<Container> layout = Container::describe(
      name, element.GetByteSize(nullptr).value_or(0), extent);
  if (Status error; layout && value->GetCompilerType().IsReferenceType())
    value = value->Dereference(error);
  if (!layout || !value)
    return std::nullopt;
  return ContainerValue(std::move(value), *layout, element);
}

llvm::Expected<uint32_t> ContainerValue::Call(Container::Method method,
                                              int64_t index) const {
  DataExtractor own;
  Status error = m_object->GetError();
  if (error.Success())
    m_object->GetData(own, error);
  if (error.Fail())
    return error.ToError();
  return m_layout.call(method, g_object_address, index,
                       [&](uint32_t address, uint32_t size)
                           -> llvm::Expected<std::vector<uint8_t>> {
                         if (const uint8_t *bytes =
                                 own.PeekData(address - g_object_address, size))
                           return std::vector(bytes, bytes + size);
                         return ipu::makeError("the container cannot be read");
                       });
}

ValueObjectSP ContainerValue::MakeValue(uint32_t address, CompilerType type,
                                        StringRef name) const {
  if (address < g_object_address)
    return ValueObject::CreateValueObjectFromAddress(
        name, address, m_object->GetExecutionContextRef(), type);
  // The parent keeps its children by their names.
  uint32_t offset = address - g_object_address;
  return m_object->GetSyntheticChildAtOffset(
      offset, type, /*can_create=*/true,
      ConstString(llvm::formatv("{0}@{1}", type.GetTypeName(), offset).str()));
}

llvm::Expected<ValueObjectSP>
ContainerValue::GetElement(Container::Method method, int64_t index,
                           StringRef name) const {
  llvm::Expected<uint32_t> address = Call(method, index);
  if (!address)
    return address.takeError();
  return MakeValue(*address, m_element, name);
}

llvm::Expected<ValueObjectSP> ContainerValue::GetArray() const {
  llvm::Expected<uint32_t> count = Call(Container::Size);
  if (!count)
    return count.takeError();
  if (!*count)
    return ipu::makeError("the container is empty");
  llvm::Expected<uint32_t> address = Call(Container::Data);
  if (!address)
    return address.takeError();
  return MakeValue(*address, m_element.GetArrayType(*count),
                   m_object->GetName());
}

/// The bytes that hold the elements of a `vector<bool>`.
static llvm::Expected<ValueObjectSP> GetBytesOfBits(ValueObject &bits) {
  ValueObjectSP begin = bits.GetChildMemberWithName("__begin_");
  ValueObjectSP size = bits.GetChildMemberWithName("__size_");
  if (!begin || !size || begin->GetError().Fail() || size->GetError().Fail())
    return ipu::makeError("the container cannot be read");
  uint64_t count = llvm::divideCeil(size->GetValueAsUnsigned(0), 8);
  if (!count)
    return ipu::makeError("the container is empty");
  return ValueObject::CreateValueObjectFromAddress(
      bits.GetName(), begin->GetValueAsUnsigned(0),
      bits.GetExecutionContextRef(),
      bits.GetCompilerType()
          .GetBasicTypeFromAST(eBasicTypeUnsignedChar)
          .GetArrayType(count));
}

/// Such as `deque<int>`. Empty unless it is one of the library's templates.
static StringRef GetLibraryType(ValueObject &value) {
  StringRef name = value.GetCompilerType()
                       .GetNonReferenceType()
                       .GetCanonicalType()
                       .GetFullyUnqualifiedType()
                       .GetTypeName()
                       .GetStringRef();
  return name.ends_with(">") && name.consume_front("std::__1::") ? name : "";
}

llvm::Expected<ValueObjectSP> colossus::GetPlainValue(ValueObjectSP value) {
  StringRef type = GetLibraryType(*value);
  if (type.starts_with("vector<bool,"))
    return GetBytesOfBits(*value->GetNonSyntheticValue());
  if (llvm::Error error = ipu::checkNotScattered(type.split('<').first))
    return error;
  std::optional<ContainerValue> container = ContainerValue::Create(value);
  if (container && container->GetLayout().isSequence())
    return container->GetArray();
  return value;
}

namespace {
/// Follows a path. The value becomes null at a step that it cannot take.
struct PathWalk {
  llvm::Error Dereference();
  llvm::Error Subscript(int64_t index);

  StringRef path;
  ValueObjectSP value;
  bool is_needed;
};
} // namespace

llvm::Error PathWalk::Dereference() {
  std::optional<ContainerValue> container = ContainerValue::Create(value);
  if (container && !container->GetLayout().isSequence()) {
    is_needed = true;
    return container->GetElement(Container::First, 0, path).moveInto(value);
  }
  Status error;
  value = value->IsPointerType() ? value->Dereference(error)
          : value->IsArrayType() ? value->GetChildAtIndex(0)
                                 : nullptr;
  return llvm::Error::success();
}

llvm::Error PathWalk::Subscript(int64_t index) {
  std::optional<ContainerValue> container = ContainerValue::Create(value);
  if (container && container->GetLayout().findMethod("operator[]")) {
    is_needed = true;
    return container->GetElement(Container::At, index, path).moveInto(value);
  }
  if (value->IsPointerType() || value->IsArrayType())
    value = value->GetSyntheticArrayMember(index, /*can_create=*/true);
  else if (ValueObjectSP shown = value->GetSyntheticValue())
    value = shown->GetChildAtIndex(index);
  else
    value = nullptr;
  return llvm::Error::success();
}

llvm::Expected<ValueObjectSP> colossus::FindContainerPath(StringRef path,
                                                          StackFrame &frame) {
  std::string source = path.str();
  std::vector<StringRef> tokens = Tokenize(source);
  size_t next = 0;
  auto take = [&] { return next < tokens.size() ? tokens[next++] : ""; };
  StringRef prefix =
      path.starts_with("*") || path.starts_with("&") ? take() : "";
  StringRef name = take();
  // LLDB's own syntax for a range is no subtraction.
  bool is_range = llvm::is_contained(tokens, "-");
  if (!IsName(name) || llvm::is_contained(tokens, "::"))
    return nullptr;
  llvm::Expected<NamedValue> root = FindNamedValue(name, frame);
  if (!root)
    return root.takeError();
  if (is_range)
    return nullptr;

  PathWalk walk{path, root->value, root->is_supplied};
  while (walk.value && next != tokens.size()) {
    StringRef step = take(), operand = take();
    if (step == "->")
      if (llvm::Error error = walk.Dereference())
        return error;
    if (int64_t index;
        step == "[" && !operand.getAsInteger(0, index) && take() == "]") {
      if (llvm::Error error = walk.Subscript(index))
        return error;
    } else {
      walk.value = IsAccess(step) && walk.value
                       ? walk.value->GetChildMemberWithName(operand)
                       : nullptr;
    }
  }
  if (walk.value && prefix == "*")
    if (llvm::Error error = walk.Dereference())
      return error;
  if (!walk.value && root->is_supplied && root->value)
    return ipu::makeError("'{0}' is no path to a variable", path);
  if (!walk.value || !walk.is_needed)
    return nullptr;
  Status error;
  if (prefix == "&")
    walk.value = walk.value->AddressOf(error);
  if (error.Fail())
    return error.ToError();
  return walk.value;
}

/// A value with the type of an element of \p whole, which need not have any.
static ValueObjectSP ImagineElement(const ValueObjectSP &whole) {
  CompilerType type = whole->GetCompilerType().GetNonReferenceType(), element;
  if (std::optional<ContainerValue> container = ContainerValue::Create(whole))
    element = container->GetElementType();
  else if (!type.IsPointerType(&element) && !type.IsArrayType(&element))
    return nullptr;
  return ValueObject::CreateValueObjectFromAddress(
      "", /*address=*/0, whole->GetExecutionContextRef(), element);
}

/// Takes the rest of a path from \p tokens, and gives a value of its type.
static ValueObjectSP ImaginePath(ValueObjectSP value,
                                 llvm::ArrayRef<StringRef> &tokens) {
  while (value && tokens.size() > 1 &&
         (IsAccess(tokens[0]) || tokens[0] == "[")) {
    if (tokens[0] == "." && tokens.size() > 2 && tokens[2] == "(")
      break;
    if (tokens[0] != ".")
      value = ImagineElement(value);
    if (value && tokens[0] != "[") {
      value = value->GetChildMemberWithName(tokens[1]);
      tokens = tokens.drop_front(2);
      continue;
    }
    int depth = 0;
    do {
      depth += int(tokens[0] == "[") - int(tokens[0] == "]");
      tokens = tokens.drop_front();
    } while (depth && !tokens.empty());
  }
  return value;
}

namespace {
/// The tokens of a path, and those around it.
struct Operand {
  StringRef Get(size_t index) const {
    return index < tokens.size() ? tokens[index] : "";
  }
  StringRef GetText(size_t from, size_t to) const {
    return {tokens[from].data(),
            size_t(tokens[to - 1].end() - tokens[from].data())};
  }

  llvm::ArrayRef<StringRef> tokens;
  size_t begin, end;
};

struct Replacement {
  StringRef old_text;
  std::string new_text;
};
} // namespace

static bool IsComparison(StringRef token) {
  return llvm::is_contained({"==", "!=", "<", "<=", ">", ">="}, token);
}

/// Whether \p token binds less tightly than a comparison.
static bool IsLoose(StringRef token) {
  return llvm::is_contained({"", "&&", "||", "?", ":", ",", ";", "="}, token);
}
static bool StartsOperand(StringRef token) {
  return IsLoose(token) || token == "(" || token == "[";
}
static bool EndsOperand(StringRef token) {
  return IsLoose(token) || token == ")" || token == "]";
}

static std::optional<Replacement> UnwrapPointer(const Operand &path) {
  auto compares = [&](size_t sign, size_t other) {
    return (path.Get(sign) == "==" || path.Get(sign) == "!=") &&
           path.Get(other) == "nullptr";
  };
  if (!compares(path.end, path.end + 1) &&
      !compares(path.begin - 1, path.begin - 2))
    return std::nullopt;
  return Replacement{path.tokens[path.end - 1].take_back(0), ".get()"};
}

static std::optional<Replacement> UnwrapIterator(const Operand &path) {
  auto is_operator = [](StringRef token) {
    return IsComparison(token) || token == "+" || token == "-";
  };
  StringRef next = path.Get(path.end);
  if (!is_operator(next) &&
      !(is_operator(path.Get(path.begin - 1)) && EndsOperand(next)))
    return std::nullopt;
  return Replacement{path.tokens[path.end - 1].take_back(0), ".base()"};
}

/// Knows a comparison with one name or literal. An empty `optional` is less
/// than any value.
static std::optional<Replacement> UnwrapOptional(const Operand &path) {
  bool is_left = IsComparison(path.Get(path.end));
  size_t sign = is_left ? path.end : path.begin - 1;
  size_t begin = is_left ? path.begin : sign - 1;
  size_t end = is_left ? sign + 2 + (path.Get(sign + 1) == "-") : path.end;
  if (!is_left && path.Get(begin - 1) == "-")
    --begin;
  if (!IsComparison(path.Get(sign)) || begin >= end ||
      end > path.tokens.size() || !StartsOperand(path.Get(begin - 1)) ||
      !EndsOperand(path.Get(end)))
    return std::nullopt;
  StringRef name = path.GetText(path.begin, path.end);
  // The path is evaluated twice.
  if (name.contains("++") || name.contains("--") || name.contains('=') ||
      name.contains('('))
    return std::nullopt;
  StringRef op = path.Get(sign);
  return Replacement{
      path.GetText(begin, end),
      llvm::formatv("({0}.has_value() ? {1}*{0}{2} : {3})", name,
                    is_left ? "" : path.GetText(begin, sign + 1),
                    is_left ? path.GetText(sign, end) : "",
                    op == "!=" || op.starts_with(is_left ? "<" : ">"))};
}

static std::optional<Replacement> Unwrap(StringRef type, Operand path) {
  StringRef name = type.split('<').first;
  if (name == "unique_ptr" || name == "shared_ptr")
    return UnwrapPointer(path);
  if (name == "optional")
    return UnwrapOptional(path);
  if (name == "__wrap_iter")
    return UnwrapIterator(path);
  if (!llvm::is_contained({"vector", "basic_string", "span"}, name) ||
      type.starts_with("vector<bool,") || path.Get(path.end) != "." ||
      !llvm::is_contained({"begin", "end", "cbegin", "cend"},
                          path.Get(path.end + 1)) ||
      path.Get(path.end + 3) != ")")
    return std::nullopt;
  path.end += 4;
  return UnwrapIterator(path);
}

void colossus::UnwrapOperands(std::string &text, StackFrame &frame) {
  std::vector<StringRef> tokens = Tokenize(text);
  // By where they start, the last first.
  std::map<size_t, Replacement, std::greater<>> replacements;
  for (auto [index, name] : llvm::enumerate(tokens)) {
    if (!IsName(name) ||
        (index && llvm::is_contained({".", "->", "::", "*", "&", "!"},
                                     tokens[index - 1])))
      continue;
    llvm::ArrayRef<StringRef> rest = llvm::ArrayRef(tokens).slice(index + 1);
    ValueObjectSP value =
        ImaginePath(llvm::expectedToStdOptional(FindNamedValue(name, frame))
                        .value_or(NamedValue())
                        .value,
                    rest);
    if (std::optional<Replacement> found =
            Unwrap(value ? GetLibraryType(*value) : "",
                   {tokens, index, tokens.size() - rest.size()}))
      replacements.try_emplace(found->old_text.data() - text.data(), *found);
  }
  size_t limit = text.size();
  for (const auto &[start, replacement] : replacements) {
    if (start + replacement.old_text.size() > limit)
      continue;
    text.replace(start, replacement.old_text.size(), replacement.new_text);
    limit = start;
  }
}
