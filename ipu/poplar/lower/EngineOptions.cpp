//===-- EngineOptions.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/lower/EngineOptions.h"
#include "ipu/arch/Registers.h"
#include "ipu/poplar/graph/Errors.h"
#include "ipu/support/Printable.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include <iostream>
#include <mutex>

using namespace poplar;
using namespace poplar::core;

OptionFlags core::addEnvironment(OptionFlags Options) {
  constexpr llvm::StringLiteral Name = "POPLAR_ENGINE_OPTIONS";
  const std::string Text = llvm::sys::Process::GetEnv(Name).value_or("");
  if (Text.empty())
    return Options;
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Text);
  if (!Parsed)
    fail<invalid_option>("{0} is not JSON: {1}", Name,
                         llvm::toString(Parsed.takeError()));
  if (!Parsed->getAsObject())
    fail<invalid_option>("{0} is not a JSON object", Name);
  for (const auto &[Key, Value] : *Parsed->getAsObject()) {
    std::optional<llvm::StringRef> String = Value.getAsString();
    Options.set(Key.str(),
                String ? String->str() : llvm::formatv("{0}", Value).str());
  }
  return Options;
}

/// The bits of $FP_ICTL that the option \p Key stands for, if any.
static uint32_t getFloatBits(llvm::StringRef Key) {
  using namespace ipu::scsr;
  return llvm::StringSwitch<uint32_t>(Key)
      .Case("debug.floatPointOpException",
            FP_ICTL_INV.mask() | FP_ICTL_DIV0.mask() | FP_ICTL_OFLO.mask())
      .Cases("debug.nanOverflowMode", "debug.nanOverflowException",
             FP_ICTL_NANOO.mask())
      .Case("prng.enableStochasticRounding", FP_ICTL_ESR.mask())
      .Default(0);
}

static uint64_t parseSeed(llvm::StringRef Text) {
  llvm::StringRef Digits = Text;
  const bool IsNegative = Digits.consume_front("-");
  const unsigned Radix = Digits.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Seed;
  if (Digits.getAsInteger(Radix, Seed))
    fail<invalid_option>("prng.seed is an integer of 64 bits, not '{0}'", Text);
  return IsNegative ? -Seed : Seed;
}

/// Whoever asks for a check or a report would take silence for its result.
static void warnOfIgnored(llvm::StringRef Key) {
  static std::mutex Mutex;
  static llvm::StringSet<> Warned;
  std::lock_guard Lock(Mutex);
  if (Warned.insert(Key).second)
    std::cerr << "poplar: warning: the option " << ipu::printable(Key)
              << " has no effect here\n";
}

static void applyOption(llvm::StringRef Key, llvm::StringRef Value,
                        stored::Start &Start) {
  if (uint32_t Bits = getFloatBits(Key)) {
    if (Value.equals_insensitive("true"))
      Start.set_float_bits(Start.float_bits() | Bits);
    else if (Value.equals_insensitive("false"))
      Start.set_float_bits(Start.float_bits() & ~Bits);
    else
      fail<invalid_option>("{0} is true or false, not '{1}'", Key, Value);
  } else if (Key == "prng.seed") {
    Start.set_seed(parseSeed(Value));
  } else if (Key.starts_with("prng.") || Key == "target.firstRuntimeReplica" ||
             Key == "target.numberRuntimeReplica") {
    fail<invalid_option>("the option {0} is not built", Key);
  } else if ((Key.starts_with("debug.") || Key.starts_with("autoReport.")) &&
             !Value.equals_insensitive("false")) {
    warnOfIgnored(Key);
  }
}

stored::Start core::applyOptions(const OptionFlags &Options,
                                 stored::Start Start) {
  for (const auto &[Key, Value] : Options)
    applyOption(Key, Value, Start);
  return Start;
}

void core::checkCompiledWith(const OptionFlags &Options,
                             const stored::Start &Start) {
  const stored::Start Wanted = applyOptions(Options, Start);
  for (const auto &[Key, Value] : Options)
    if ((Wanted.float_bits() ^ Start.float_bits()) & getFloatBits(Key) ||
        (Key == "prng.seed" && Wanted.seed() != Start.seed()))
      fail<invalid_option>("the Executable was not compiled with {0}={1}: give "
                           "that option to compileGraph",
                           Key, Value);
}
