// A binary search tree: chasing pointers, and calls through one.
#include "bench.h"

enum { Count = 1024 };
static struct node {
  struct node *children[2];
  unsigned key;
} nodes[Count];

static int is_above(unsigned a, unsigned b) { return a > b; }
static int (*volatile compare)(unsigned, unsigned) = is_above;

static unsigned weigh(const struct node *n, unsigned depth) {
  if (!n)
    return depth;
  return weigh(n->children[0], depth + 1) * 3 + weigh(n->children[1], depth + 1);
}

static unsigned work(unsigned x) {
  struct node *root = 0;
  for (struct node *n = nodes; n != nodes + Count; ++n) {
    n->children[0] = n->children[1] = 0;
    n->key = x = next(x);
    struct node **link = &root;
    while (*link)
      link = &(*link)->children[compare(x, (*link)->key)];
    *link = n;
  }
  return weigh(root, 0);
}
