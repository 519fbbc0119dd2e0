#include <stddef.h>

static int round_up(int value) { return value + 1; }

/* Adds up the basket. */
int total(const int *prices, size_t count) {
  int sum = 0;
  for (size_t at = 0; at < count; at++) sum += prices[at];
  return round_up(sum);
}
