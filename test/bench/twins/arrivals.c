/* The twin of arrivals.scm. It merges heaps in place. */
#include <stdio.h>
#include <stdlib.h>

typedef enum { ARRIVE, LEAVE } Kind;
typedef struct Node {
  long rank;
  double time;
  Kind kind;
  long counter;
  struct Node *left, *right;
} Node;

static long rank(const Node* heap) {
  return heap ? heap->rank : 0;
}

static Node* merge(Node* a, Node* b) {
  if (!a || !b)
    return a ? a : b;
  if (b->time < a->time)
    return merge(b, a);
  a->right = merge(a->right, b);
  if (rank(a->left) < rank(a->right)) {
    Node* taller = a->right;
    a->right = a->left;
    a->left = taller;
  }
  a->rank = rank(a->right) + 1;
  return a;
}

static long seed = 9;
static double randomReal(void) {
  seed = seed * 16807 % 2147483647;
  return seed / 2147483647.0;
}

static Node* agenda;
static void schedule(double time, Kind kind, long counter) {
  Node* node = malloc(sizeof *node);
  *node = (Node){1, time, kind, counter, NULL, NULL};
  agenda = merge(agenda, node);
}

int main(void) {
  long counters, steps, longest = 0;
  if (scanf("%ld %ld", &counters, &steps) != 2)
    return 1;
  long* waiting = calloc(counters, sizeof *waiting);
  for (long i = 0; i < counters; i++)
    schedule(randomReal(), ARRIVE, i);
  for (long step = 0; step < steps; step++) {
    const Node event = *agenda;
    free(agenda);
    agenda = merge(event.left, event.right);
    const long length = waiting[event.counter];
    waiting[event.counter] += event.kind == ARRIVE ? 1 : -1;
    if (event.kind == ARRIVE) {
      longest = length + 1 > longest ? length + 1 : longest;
      schedule(event.time + randomReal(), ARRIVE, event.counter);
    }
    if (event.kind == ARRIVE ? length == 0 : length > 1)
      schedule(event.time + 0.9 * randomReal(), LEAVE, event.counter);
  }
  printf("(%ld %ld)\n", longest, (long)agenda->time);
}
