#include <vector>

int main() {
  std::vector<std::vector<int>> rows(2, std::vector<int>(4));
  std::vector<int> &v = rows[1];
  v[2] = 7; // STORE
  v.resize(100);
  return 0;
}
