// RUN: clang -march=ipu21 -fsyntax-only -ferror-limit=0 -Xclang -verify -Xclang -verify-ignore-unexpected=note %s

#include <poplar/Vertex.hpp>
using namespace poplar;

struct Pair { int a, b; };

struct Fields : Vertex {
  int array[4];                // expected-error {{'array' cannot be a field of vertex 'Fields': Poplar allows no array}}
  float *pointer;              // expected-error {{allows no pointer}}
  Pair pair;                   // expected-error {{'Pair' is none}}
  Input<Pair> edge;            // expected-error {{'Pair' is none}}
  Input<Vector<Pair>> pairs;   // expected-error {{'Pair' is none}}
  unsigned bits : 3;           // expected-error {{no bit-field}}
  Input<Vector<Vector<int>>> inside;         // expected-error {{the only nesting}}
  Vector<Vector<Input<Vector<int>>>> deep;   // expected-error {{the only nesting}}
  VectorList<int, VectorListLayout::DELTANELEMENTS> bare; // expected-error {{must stand directly in}}
  Input<Vector<int, VectorLayout::SCALED_PTR32>> scaled;  // expected-error {{SCALED_PTR32 cannot reach all the memory of ipu21; use COMPACT_PTR}}
  Input<VectorList<int, VectorListLayout::DELTAN>> list;  // expected-error {{use COMPACT_DELTAN}}
  Input<Vector<char, VectorLayout::SPAN, 3>> odd;         // expected-error {{the alignment 3 is no power of 2}}
  void compute() {}
};

template <class T> struct Generic : Vertex {
  T value; // expected-error {{'value' cannot be a field of vertex 'Generic<Pair>'}}
  void compute() {}
};
template struct Generic<int>;
template struct Generic<Pair>;

struct Virtual : Vertex { virtual void compute() {} }; // expected-error {{cannot have a virtual function}}
struct Number : Vertex { float compute() { return 1; } }; // expected-error {{returns bool or void}}
// expected-error@+1 {{too many arguments}} expected-error@+1 {{takes the worker's number}}
struct Multi : MultiVertex { void compute() {} };
struct [[poplar::constraint(1)]] Loose : Vertex {}; // expected-error {{requires a string}}
