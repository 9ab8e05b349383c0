//===-- Routines.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/origin/Routines.h"
#include "ipu/analysis/unwind/FrameRules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace ipu;
using namespace ipu::origin;
using namespace llvm;

// A signature has a letter for the result, and one for each operand: `h`alf,
// `f`loat, `d`ouble, `i`nt, `u`nsigned, `l`ong long or `q`, its unsigned form.
// A capital stands for a number that workers have in an $a register.

static StringRef findBuiltin(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Cases("addsf3", "subsf3", "mulsf3", "divsf3", "fff")
      .Cases("adddf3", "subdf3", "muldf3", "divdf3", "ddd")
      .Cases("divsi3", "modsi3", "iii")
      .Cases("udivsi3", "umodsi3", "uuu")
      .Cases("divdi3", "moddi3", "muldi3", "lll")
      .Cases("udivdi3", "umoddi3", "qqq")
      .Case("extendhfsf2", "fh")
      .Case("extendsfdf2", "dF")
      .Case("truncsfhf2", "hf")
      .Case("truncdfhf2", "Hd")
      .Case("truncdfsf2", "Fd")
      .Case("fixsfsi", "if")
      .Case("fixunssfsi", "uf")
      .Case("fixsfdi", "lF")
      .Case("fixunssfdi", "qF")
      .Case("fixdfsi", "id")
      .Case("fixunsdfsi", "ud")
      .Case("fixdfdi", "ld")
      .Case("fixunsdfdi", "qd")
      .Case("floatsisf", "fi")
      .Case("floatunsisf", "fu")
      .Case("floatdisf", "Fl")
      .Case("floatundisf", "Fq")
      .Case("floatsidf", "di")
      .Case("floatunsidf", "du")
      .Case("floatdidf", "dl")
      .Case("floatundidf", "dq")
      .Case("powisf2", "FFi")
      .Case("powidf2", "ddi")
      .Default("");
}

/// Those of <math.h>, for doubles.
static StringRef findFunction(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Cases("sin", "cos", "tan", "asin", "acos", "atan", "dd")
      .Cases("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "dd")
      .Cases("exp", "exp2", "expm1", "sqrt", "cbrt", "fabs", "dd")
      .Cases("log", "log2", "log10", "log1p", "logb", "dd")
      .Cases("erf", "erfc", "lgamma", "tgamma", "dd")
      .Cases("ceil", "floor", "trunc", "round", "rint", "nearbyint", "dd")
      .Cases("atan2", "pow", "hypot", "fmod", "remainder", "fdim", "ddd")
      .Cases("fmin", "fmax", "copysign", "nextafter", "ddd")
      .Cases("ldexp", "scalbn", "ddi")
      .Case("fma", "dddd")
      .Default("");
}

static NumberType getType(char Letter) {
  static constexpr NumberType Types[] = {{'f', 2}, {'f', 4}, {'f', 8}, {'i', 4},
                                         {'u', 4}, {'i', 8}, {'u', 8}};
  return Types[StringRef("hfdiulq").find(toLower(Letter))];
}

std::optional<Routine> Routine::find(StringRef Symbol) {
  bool IsSupervisors = Symbol.consume_front("__supervisor_");
  Symbol.consume_front("__unchecked_");
  Symbol.consume_front("__");
  std::string Name = Symbol.str(), Signature = findFunction(Symbol).str();
  if (StringRef Builtin = findBuiltin(Symbol); !Builtin.empty()) {
    Name = "__" + Name;
    Signature = Builtin;
  } else if (Signature.empty() && Symbol.consume_back("f")) {
    Signature = findFunction(Symbol);
    std::replace(Signature.begin(), Signature.end(), 'd', 'F');
  }
  if (Signature.empty())
    return std::nullopt;

  auto IsInAux = [&](char Letter) { return isUpper(Letter) && !IsSupervisors; };
  Routine Found{Name,
                {IsInAux(Signature[0]) ? FirstAuxFrameRegister : 0,
                 getType(Signature[0])},
                {}};
  unsigned NextMain = 0, NextAux = FirstAuxFrameRegister;
  for (char Letter : drop_begin(Signature)) {
    unsigned &Next = IsInAux(Letter) ? NextAux : NextMain;
    // The third double of fma is on the stack.
    if (Next == 4)
      break;
    Found.Operands.push_back({Next, getType(Letter)});
    Next = Found.Operands.back().getLastRegister() + 1;
  }
  return Found;
}
