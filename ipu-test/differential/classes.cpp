// RUN: %compare %s -std=c++17 -fno-exceptions -fno-rtti

#include "Inputs/Digest.h"
#include <new>

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { printf("make %s\n", name); }
  Noisy(const Noisy &other) : name(other.name + 1) {
    printf("copy %s\n", name);
  }
  Noisy(Noisy &&other) : name(other.name) { other.name = "moved"; }
  ~Noisy() { printf("drop %s\n", name); }
};

static Noisy first("first"), second("second");
static int hide(int x) { return HIDE(x); }
template <int N> inline int squared = hide(N) * N;

static NOINLINE Noisy pass(Noisy value) { return value; }

static void lifetimes() {
  for (int i = 0; i < 2; ++i)
    static Noisy once("once");
  Noisy local("local");
  Noisy copy = pass(local);
  const Noisy &extended = Noisy("temporary");
  delete[] new Noisy[2]{"left", "right"};
  alignas(Noisy) char storage[sizeof(Noisy)];
  (new (storage) Noisy("placed"))->~Noisy();
  MIX(squared<7>);
}

struct Shape {
  char tag = 's';
  virtual ~Shape() { MIX(tag); }
  virtual float area(float scale) const = 0;
  virtual Shape *self() { return this; }
};
struct Named {
  long long id = 1LL << 40;
  virtual long long name(int a, int b, int c, double d) { return id; }
};
struct Wide : virtual Shape {
  short width = 3;
  float area(float scale) const override { return width * scale; }
};
struct Tall : virtual Shape {
  double height = 0.5;
  Tall *self() override { return this; }
};
struct Box final : Named, Wide, Tall {
  ~Box() override { MIX(height); }
  float area(float scale) const override { return Wide::area(scale) * height; }
  Box *self() override { return this; }
  long long name(int a, int b, int c, double d) override {
    return id + a * b - c * d + width;
  }
  int plain(int x) { return x + width; }
};

static void dispatch() {
  Box *box = new Box;
  Shape *shape = HIDE(static_cast<Shape *>(box));
  MIX(shape->area(5));
  MIX(shape->self() == shape);
  MIX(HIDE(static_cast<Tall *>(box))->self()->height);
  MIX(HIDE(static_cast<Named *>(box))->name(2, 3, 4, 5));

  float (Shape::*volatile virtual_member)(float) const = &Shape::area;
  int (Box::*volatile plain_member)(int) = &Box::plain;
  double Box::*volatile data_member = &Tall::height;
  MIX((shape->*virtual_member)(7) + (box->*plain_member)(8) +
      box->*data_member);
  delete shape;
}

template <typename T, int N> struct Array {
  T items[N];
  const T *begin() const { return items; }
  const T *end() const { return items + N; }
  template <typename F> auto map(F function) const {
    Array<decltype(function(T())), N> result{};
    for (int i = 0; i < N; ++i)
      result.items[i] = function(items[i]);
    return result;
  }
};

template <typename... Ts> NOINLINE auto sum(Ts... values) {
  return (values + ...);
}

static void templates() {
  float offset = HIDE(0.25f);
  int calls = 0;
  auto mapped = Array<char, 3>{{1, -2, 3}}.map(
      [offset, &calls](auto x) { return x * offset + ++calls; });
  for (float item : mapped)
    MIX(item);
  auto [a, b, c] = mapped.items;
  MIX(sum(a, 'x', 1LL << 33, 0.5, short(-4), b, true, c));
  float (*converted)(float) = [](float x) { return -x; };
  MIX(HIDE(converted)(2));
}

int main() {
  RUN(lifetimes);
  RUN(dispatch);
  RUN(templates);
}
