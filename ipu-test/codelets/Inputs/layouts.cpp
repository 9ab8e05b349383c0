// Vertices that read and write through every kind of field.
#include <poplar/QuarterFloat.hpp>
#include <poplar/Vertex.hpp>

using namespace poplar;
using L = VectorLayout;
using LL = VectorListLayout;

struct Flat : Vertex {
  const unsigned char count;
  Input<Vector<float>> span;
  Input<Vector<short, L::SHORT_SPAN>> shortSpan;
  Input<Vector<half, L::SCALED_PTR128, 16>> scaled;
  Input<Vector<int, L::COMPACT_PTR>> compact4;
  Input<Vector<bool, L::COMPACT_PTR, 8>> compact8;
  Vector<signed char, L::ONE_PTR> constants;
  half bias;
  Input<half> twice;
  Input<long long> wide;
  Output<Vector<float, L::ONE_PTR, 16, true>> out;
  InOut<unsigned> sizes;

  bool compute() {
    for (unsigned i = 0; i != count; ++i)
      out[i] = span[i] + (*shortSpan)[i] + float(scaled[i]) + compact4.begin()[i] +
               compact8[i] + constants[i] + float(bias * twice) + int(*wide >> 32);
    *sizes += 100 * span.size() + shortSpan->size();
    return true;
  }
};

struct Nested : MultiVertex {
  Vector<Input<Vector<int, L::SHORT_SPAN>>> rows;
  Input<VectorList<short, LL::COMPACT_DELTAN>> list;
  unsigned short step;
  Vector<Input<int>, L::ONE_PTR> offsets;
  Vector<Output<Vector<int, L::COMPACT_PTR, 8>>, L::COMPACT_PTR, 4> out;
  InOut<VectorList<float, LL::DELTANELEMENTS, 8>> lengths;

  void compute(unsigned worker) {
    for (unsigned r = worker; r < rows.size(); r += numWorkers()) {
      for (unsigned i = 0; i != rows[r].size(); ++i)
        out[r][i] = rows[r][i] * step + list[r][i] + offsets[r];
      for (float &length : lengths[r])
        length += list[r].size() + 1000 * list.size();
    }
  }
};

struct Quarters : SupervisorVertex {
  Vector<Input<Vector<quarter>>> in;
  Output<Vector<quarter, L::ONE_PTR>> out;

  __attribute__((target("supervisor"))) void compute() {
    quarter *to = out.begin();
    for (const auto &row : in)
      for (quarter q : row)
        *to++ = q;
    *out.getMetadata() = *in.getMetadata() + 1;
  }
};

// Says where its fields lie.
struct [[poplar::constraint("elem(*a) != elem(**b)", "region(*a) != region(*c)")]] Placed : Vertex {
  Input<Vector<char, L::ONE_PTR, 1024>> a;
  Vector<Input<Vector<char, L::ONE_PTR, 64>>, L::ONE_PTR> b;
  Input<Vector<char, L::ONE_PTR>> c;
  Input<Vector<char, L::ONE_PTR, 16, true>> interleaved;
  Output<Vector<unsigned>> addresses;

  void compute() {
    const char *all[] = {a.data(), b[0].data(), b[1].data(), c.data(), interleaved.data()};
    for (unsigned i = 0; i != 5; ++i)
      addresses[i] = unsigned(all[i]);
  }
};

// Its entry is in kernel.S.
struct Kernel : Vertex {
  static const bool isExternalCodelet = true;
  Input<VectorList<int, LL::COMPACT_DELTAN>> list;
  unsigned short row;
  Input<Vector<int, L::SCALED_PTR128, 16>> bias;
  Output<Vector<int, L::SHORT_SPAN>> out;
};
