// The vertices of drift.cpp.

#include <cassert>
#include <poplar/Vertex.hpp>

using namespace poplar;

// Each cell keeps half of its dye, and takes half of its left neighbour's.
class Blend : public Vertex {
public:
  Input<float> left;
  Input<Vector<float>> in;
  Output<Vector<float>> out;

  void compute() {
    float upstream = left;
    for (unsigned i = 0; i != in.size(); ++i) {
      out[i] = (upstream + in[i]) / 2;
      upstream = in[i];
    }
  }
};

// No dye may appear or vanish.
class Audit : public Vertex {
public:
  Input<Vector<float>> cells;
  float poured;

  void compute() {
    float total = 0;
    for (float dye : cells)
      total += dye;
    assert(total < poured + 0.01f && total > poured - 0.01f);
  }
};
