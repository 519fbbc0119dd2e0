#include <numeric>
#include <vector>

namespace shop {
template <typename T> T round(T value) { return value + 1; }

class Cart {
 public:
  // Adds up the basket.
  int total() const { return round(std::accumulate(prices_.begin(), prices_.end(), 0)); }

 private:
  std::vector<int> prices_;
};
}
