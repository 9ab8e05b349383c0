//===-- ColossusInstrInfoMemory.td -------------------------*- tablegen -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An address is base + delta + size * offset, where size is that of the access
// and the offset is a register or a 12-bit constant.

// These match any address, so they rank below the patterns with an index.
foreach Size = [1, 2, 4, 8] in
  def Address#Size : ComplexPattern<i32, 3, "selectAddress<" # Size # ">", [],
                                    [], /*complexity=*/0>;

class Addressing<int size> {
  dag Constant = (!cast<ComplexPattern>("Address" # size)
                      i32:$base, i32:$delta, i32:$offset);
  dag Indexed = (add i32:$base, (shl i32:$offset, (i32 !logtwo(size))));
}

// `name` is that of the instructions, without the letter of the offset.
multiclass Load<PatFrag op, ValueType type, int size, string name> {
  def : Pat<(type (op Addressing<size>.Constant)),
            (!cast<Instruction>(name # "z") $base, $delta, $offset)>;
  if !gt(size, 1) then
    def : Pat<(type (op Addressing<size>.Indexed)),
              (!cast<Instruction>(name # "m") $base, (i32 M15), $offset)>;
}

multiclass AuxStore<ValueType type, int size, string name> {
  def : Pat<(store type:$value, Addressing<size>.Constant),
            (!cast<Instruction>(name # "z") $value, $base, $delta, $offset)>;
  def : Pat<(store type:$value, Addressing<size>.Indexed),
            (!cast<Instruction>(name # "m") $value, $base, (i32 M15), $offset)>;
}

multiclass MainStore<PatFrag op, ValueType type> {
  def : Pat<(op type:$value, Addressing<4>.Constant),
            (ST32_mmmz $value, $base, $delta, $offset)>;
  def : Pat<(op type:$value, Addressing<4>.Indexed),
            (STM32_mmm $value, $base, $offset)>;
}

defm : Load<sextloadi8, i32, 1, "LDS8_mmm">;
defm : Load<sextloadi16, i32, 2, "LDS16_mmm">;
foreach Op = [zextloadi8, extloadi8, atomic_load_8] in
  defm : Load<Op, i32, 1, "LDZ8_mmm">;
foreach Op = [zextloadi16, extloadi16, atomic_load_16] in
  defm : Load<Op, i32, 2, "LDZ16_mmm">;
defm : Load<load, f16, 2, "LDB16_amm">;

// An aligned word moves in one piece, and a tile performs accesses in order.
defm : Load<atomic_load_32, i32, 4, "LD32_mmm">;
defm : MainStore<atomic_store_32, i32>;

foreach Type = [i32, v2i16] in {
  defm : Load<load, Type, 4, "LD32_mmm">;
  defm : MainStore<store, Type>;
}
foreach Type = [f32, v2f16] in {
  defm : Load<load, Type, 4, "LD32_amm">;
  defm : AuxStore<Type, 4, "ST32_amm">;
}
foreach Type = [v2f32, v4f16] in {
  defm : Load<load, Type, 8, "LD64_pmm">;
  defm : AuxStore<Type, 8, "ST64_pmm">;
}
