// A Poplar codelet: y = x * factor.
#include <poplar/Vertex.hpp>

using namespace poplar;

template <class T> class Scale : public Vertex {
public:
  Input<Vector<T>> x;
  Output<Vector<T, VectorLayout::ONE_PTR>> y;
  T factor;

  void compute() {
    for (unsigned i = 0; i != x.size(); ++i)
      y[i] = x[i] * factor;
  }
};

template class Scale<float>;
template class Scale<half>;
