// RUN: clang++-19 %s -o %t.host && %t.host > %t.expected
// RUN: clang++ -march=ipu21 -g %s -o %t && ipu-run %t | diff - %t.expected
// RUN: clang++ -march=ipu1 -O2 -msupervisor %s -o %t && ipu-run %t | diff - %t.expected

// What would be an exception stops the tile with its message.
// RUN: not ipu-run %t fail 2>&1 | FileCheck %s
// CHECK: out_of_range {{.*}}vector

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

struct Noisy {
  const char *Name;
  explicit Noisy(const char *Name) : Name(Name) { std::printf("+%s\n", Name); }
  ~Noisy() { std::printf("-%s\n", Name); }
};
static Noisy First("first"), Second("second");

struct Shape {
  virtual ~Shape() = default;
  virtual float area() const = 0;
};
struct alignas(64) Square : Shape {
  float Side;
  explicit Square(float Side) : Side(Side) {}
  ~Square() override { std::puts("~Square"); }
  float area() const override { return std::pow(Side, 2.0f); }
};

int main(int argc, char **) {
  for (int I = 0; I != 2; ++I)
    static Noisy Local("local");

  std::unique_ptr<Shape> S = std::make_unique<Square>(1.5f);
  std::printf("%g %d\n", S->area(), int((size_t)S.get() % 64));

  auto Values = std::make_shared<std::vector<float>>(std::vector{3.f, -1.f, 2.f});
  std::sort(Values->begin(), Values->end());
  std::unordered_map<int, std::string> Names;
  for (float Value : *Values)
    Names[Value > 0] += std::to_string(Value) + ";";
  std::puts((Names[0] + Names[1]).c_str());
  return Values->at(10 * (argc - 1)) != -1;
}
