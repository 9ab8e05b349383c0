//===-- OptionFlags.hpp -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef POPLAR_OPTIONFLAGS_HPP
#define POPLAR_OPTIONFLAGS_HPP

#include <map>
#include <poplar/StringRef.hpp>
#include <poplar/exceptions.hpp>

namespace poplar {

class OptionFlags {
public:
  using OptionFlag = std::pair<const std::string, std::string>;
  using iterator = std::map<std::string, std::string>::const_iterator;

  OptionFlags() = default;
  OptionFlags(std::initializer_list<OptionFlag> Flags) { set(Flags); }

  void set(StringRef Key, StringRef Value) {
    Values[Key.cloneAsString()] = Value.cloneAsString();
  }
  void set(std::initializer_list<OptionFlag> Flags) {
    for (const OptionFlag &Flag : Flags)
      Values[Flag.first] = Flag.second;
  }
  StringRef at(StringRef Key) const {
    auto Found = Values.find(Key.cloneAsString());
    if (Found == Values.end())
      throw invalid_option("the option '" + Key.cloneAsString() +
                           "' is not set");
    return Found->second;
  }
  void clear() { Values.clear(); }
  iterator begin() const { return Values.begin(); }
  iterator end() const { return Values.end(); }

private:
  std::map<std::string, std::string> Values;
};

} // namespace poplar

#endif // POPLAR_OPTIONFLAGS_HPP
