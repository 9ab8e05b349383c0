//===-- undefined.c -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The handlers of -fsanitize=undefined. Each stops the tile with a message, so
// none returns. They need nothing of the C library.

#include "Runtime.h"
#include <stdarg.h>
#include <stdint.h>

// The layouts of these two, and of each handler's data, are Clang's.
struct Location {
  const char *file;
  unsigned line, column;
};

struct Type {
  uint16_t kind;
  /// A float's bits; or twice the log of an integer's, plus 1 if it is signed.
  uint16_t info;
  char name[];
};
enum { INTEGER, FLOAT };

/// A value that fits a word, or else its address.
typedef uintptr_t Value;

struct Typed {
  struct Location at;
  const struct Type *type;
};

struct TwoTyped {
  struct Location at;
  const struct Type *type, *other;
};

struct Message {
  char *next, *end;
};

static void add_char(struct Message *message, char c) {
  if (message->next != message->end)
    *message->next++ = c;
}

static void add_text(struct Message *message, const char *text) {
  while (*text)
    add_char(message, *text++);
}

/// Writes \p number so that it ends at \p end, and returns its first digit.
static char *spell(uint64_t number, unsigned base, char *end) {
  *end = '\0';
  do
    *--end = "0123456789abcdef"[number % base];
  while (number /= base);
  return end;
}

static void add_number(struct Message *message, uint64_t number,
                       unsigned base) {
  char digits[21];
  add_text(message, spell(number, base, &digits[20]));
}

/// Adds \p mantissa times 2 to the \p twos, which is at least 1, as %g would.
static void add_scaled(struct Message *message, uint64_t mantissa, int twos) {
  int tens = 0;
  while (twos) {
    bool has_room = mantissa >> 59 == 0;
    if (twos > 0 && has_room)
      mantissa <<= 1, --twos;
    else if (twos > 0)
      mantissa /= 10, ++tens;
    else if (has_room)
      mantissa *= 10, --tens;
    else
      mantissa >>= 1, ++twos;
  }
  for (; mantissa >= 1000000; ++tens)
    mantissa = (mantissa + (mantissa < 10000000 ? 5 : 0)) / 10;
  for (; mantissa % 10 == 0; ++tens)
    mantissa /= 10;

  char digits[7];
  const char *first = spell(mantissa, 10, &digits[6]);
  int count = &digits[6] - first, power = tens + count - 1;
  int whole = power < 6 ? power + 1 : 1;
  for (int i = 0; i < count || i < whole; ++i) {
    if (i == whole)
      add_char(message, '.');
    add_char(message, i < count ? first[i] : '0');
  }
  if (power >= 6) {
    add_text(message, power < 10 ? "e+0" : "e+");
    add_number(message, power, 10);
  }
}

static unsigned get_bits(const struct Type *type) {
  return type->kind == FLOAT ? type->info : 1 << (type->info >> 1);
}

/// The low 64 bits of a value, extended if it is a signed integer.
static uint64_t get_value(const struct Type *type, Value value) {
  unsigned bits = get_bits(type);
  if (bits > 32)
    return *(const uint64_t *)value;
  if (type->kind == INTEGER && type->info & 1)
    return (int32_t)(value << (32 - bits)) >> (32 - bits);
  return value;
}

static bool is_negative(const struct Type *type, Value value) {
  return type->info & 1 && (int64_t)get_value(type, value) < 0;
}

static void add_float(struct Message *message, uint64_t value, unsigned bits) {
  int fraction_bits = bits == 16 ? 10 : bits == 32 ? 23 : 52;
  int highest = (1 << (bits - fraction_bits - 1)) - 1;
  int exponent = value >> fraction_bits & highest;
  uint64_t one = 1ULL << fraction_bits, fraction = value & (one - 1);
  if (exponent == highest && fraction)
    return add_text(message, "nan");
  if (value >> (bits - 1))
    add_char(message, '-');
  if (exponent == highest)
    return add_text(message, "inf");
  add_scaled(message, one | fraction, exponent - highest / 2 - fraction_bits);
}

static void add_value(struct Message *message, const struct Type *type,
                      Value value) {
  if (type->kind > FLOAT || get_bits(type) > 64)
    return add_text(message, "a value");
  uint64_t number = get_value(type, value);
  if (type->kind == FLOAT)
    return add_float(message, number, get_bits(type));
  if (is_negative(type, value)) {
    add_char(message, '-');
    number = -number;
  }
  add_number(message, number, 10);
}

/// In \p format, %s is a string, %u a number, %p an address, %t a type's name,
/// and %v a value, which follows its type.
__attribute__((noreturn)) static void report(const struct Location *at,
                                             const char *format, ...) {
  char text[512];
  struct Message message = {text, &text[sizeof text - 1]};
  va_list rest;
  va_start(rest, format);
  add_text(&message, "undefined behaviour: ");
  for (; *format; ++format) {
    if (*format != '%') {
      add_char(&message, *format);
    } else if (*++format == 's') {
      add_text(&message, va_arg(rest, const char *));
    } else if (*format == 'u' || *format == 'p') {
      add_text(&message, *format == 'p' ? "0x" : "");
      add_number(&message, va_arg(rest, Value), *format == 'p' ? 16 : 10);
    } else {
      const struct Type *type = va_arg(rest, const struct Type *);
      if (*format == 'v') {
        add_value(&message, type, va_arg(rest, Value));
        continue;
      }
      // A template's name could leave no room for the place.
      struct Message name = {message.next, message.next + 100};
      add_text(&name, type->name);
      message.next = name.next;
    }
  }
  va_end(rest);
  if (at->file) {
    add_text(&message, ", at ");
    add_text(&message, at->file);
    add_char(&message, ':');
    add_number(&message, at->line, 10);
    add_char(&message, ':');
    add_number(&message, at->column, 10);
  }
  *message.next = '\0';
  for (;;)
    _doSyscall(SYSCALL_ABORT, (unsigned)text, 0, 0);
}

// The second name is for -fno-sanitize-recover.
#define HANDLER(name, ...)                                                     \
  void __ubsan_handle_##name##_abort(__VA_ARGS__)                              \
      __attribute__((alias("__ubsan_handle_" #name)));                         \
  void __ubsan_handle_##name(__VA_ARGS__)

#define OVERFLOW(name, symbol)                                                 \
  HANDLER(name##_overflow, struct Typed *data, Value left, Value right) {      \
    report(&data->at, "%v " symbol " %v overflows %t", data->type, left,       \
           data->type, right, data->type);                                     \
  }
OVERFLOW(add, "+")
OVERFLOW(sub, "-")
OVERFLOW(mul, "*")

HANDLER(negate_overflow, struct Typed *data, Value value) {
  report(&data->at, "negating %v overflows %t", data->type, value, data->type);
}

HANDLER(divrem_overflow, struct Typed *data, Value left, Value right) {
  const struct Type *type = data->type;
  if (type->kind != INTEGER)
    report(&data->at, "division by zero");
  if (is_negative(type, right))
    report(&data->at, "dividing %v by -1 overflows %t", type, left, type);
  report(&data->at, "division of %v by zero", type, left);
}

HANDLER(shift_out_of_bounds, struct TwoTyped *data, Value left, Value right) {
  const struct Type *type = data->type;
  if (get_value(data->other, right) >= get_bits(type))
    report(&data->at, "shift by %v, but %t has %u bits", data->other, right,
           type, get_bits(type));
  if (is_negative(type, left))
    report(&data->at, "left shift of the negative value %v", type, left);
  report(&data->at, "%v << %v overflows %t", type, left, data->other, right,
         type);
}

HANDLER(out_of_bounds, struct TwoTyped *data, Value index) {
  report(&data->at, "index %v is outside %t", data->other, index, data->type);
}

HANDLER(vla_bound_not_positive, struct Typed *data, Value length) {
  report(&data->at, "an array has the length %v", data->type, length);
}

HANDLER(float_cast_overflow, struct TwoTyped *data, Value value) {
  report(&data->at, "%v is outside the range of %t", data->type, value,
         data->other);
}

HANDLER(implicit_conversion, struct TwoTyped *data, Value from, Value to) {
  report(&data->at, "conversion from %t to %t changes %v to %v", data->type,
         data->other, data->type, from, data->other, to);
}

HANDLER(load_invalid_value, struct Typed *data, Value value) {
  report(&data->at, "%v is not a value of %t", data->type, value, data->type);
}

struct Access {
  struct Location at;
  const struct Type *type;
  uint8_t log_alignment, kind;
};

HANDLER(type_mismatch_v1, struct Access *data, Value address) {
  static const char *const kinds[] = {
      "load of",        "store of",        "reference to",  "member access in",
      "member call on", "construction of", "cast to",       "cast to",
      "cast of",        "cast of",         "assignment of", "use of"};
  const char *kind = kinds[data->kind];
  unsigned alignment = 1 << data->log_alignment;
  if (!address)
    report(&data->at, "%s %t at a null pointer", kind, data->type);
  if (address & (alignment - 1))
    report(&data->at, "%s %t at %p, which is not aligned to %u", kind,
           data->type, address, alignment);
  report(&data->at, "%s %t at %p, where the object is too small", kind,
         data->type, address);
}

HANDLER(alignment_assumption, struct Location *at, Value address,
        Value alignment, Value offset) {
  report(at, "%p is assumed to be aligned to %u", address - offset, alignment);
}

HANDLER(pointer_overflow, struct Location *at, Value base, Value result) {
  if (!base)
    report(at, "offset %u is added to a null pointer", result);
  report(at, "an offset from %p overflows to %p", base, result);
}

HANDLER(invalid_builtin, struct Location *at) {
  report(at, "zero is passed to __builtin_clz or __builtin_ctz");
}

struct Argument {
  struct Location at, attribute;
  unsigned number;
};

#define NOT_NULL(name)                                                         \
  HANDLER(name##_arg, struct Argument *data) {                                 \
    report(&data->at, "argument %u must not be null", data->number);           \
  }                                                                            \
  HANDLER(name##_return_v1, void *data, struct Location *at) {                 \
    report(at, "the result must not be null");                                 \
  }
NOT_NULL(nonnull)
NOT_NULL(nullability)

void __ubsan_handle_builtin_unreachable(struct Location *at) {
  report(at, "unreachable code is reached");
}

void __ubsan_handle_missing_return(struct Location *at) {
  report(at, "a function ends without returning a value");
}
