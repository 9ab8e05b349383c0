#include <vector>

int main() {
  std::vector<int> v(4);
  v[2] = 7; // STORE
  v.resize(100);
  return 0;
}
