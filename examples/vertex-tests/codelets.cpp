// Two vertices to test. -DBUG makes one of them read past its input.
#include <poplar/Vertex.hpp>

using namespace poplar;

class Axpy : public MultiVertex {
public:
  Input<Vector<float>> x;
  InOut<Vector<float>> y;
  float a;

  void compute(unsigned worker) {
    for (unsigned i = worker; i < x.size(); i += numWorkers())
      y[i] += a * x[i];
  }
};

class Differences : public Vertex {
public:
  Input<Vector<float>> x;
  Output<Vector<float>> y;

  void compute() {
#ifdef BUG
    const unsigned count = x.size();
#else
    const unsigned count = y.size();
#endif
    for (unsigned i = 0; i != count; ++i)
      y[i] = x[i + 1] - x[i];
  }
};
