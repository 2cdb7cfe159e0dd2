/* The twin of clusters.scm. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double x, y;
} Point;
typedef struct {
  Point centre;
  double sumX, sumY;
  long size;
} Group;

static long seed = 1;
static double randomReal(void) {
  seed = seed * 16807 % 2147483647;
  return seed / 2147483647.0;
}

static Point randomPoint(void) {
  const double x = randomReal();
  const double y = randomReal();
  return (Point){x, y * y};
}

static double distance(Point a, Point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static Group* nearest(Group* groups, long count, Point point) {
  Group* best = groups;
  double least = distance(point, best->centre);
  for (long i = 1; i < count; i++) {
    const double d = distance(point, groups[i].centre);
    if (d < least) {
      best = &groups[i];
      least = d;
    }
  }
  return best;
}

int main(void) {
  long pointCount, groupCount, rounds;
  if (scanf("%ld %ld %ld", &pointCount, &groupCount, &rounds) != 3)
    return 1;
  Point* points = malloc(pointCount * sizeof *points);
  Group* groups = calloc(groupCount, sizeof *groups);
  for (long i = 0; i < pointCount; i++)
    points[i] = randomPoint();
  for (long i = 0; i < groupCount; i++)
    groups[i].centre = randomPoint();

  for (long round = 0; round < rounds; round++) {
    for (long i = 0; i < pointCount; i++) {
      Group* group = nearest(groups, groupCount, points[i]);
      group->sumX += points[i].x;
      group->sumY += points[i].y;
      group->size++;
    }
    for (Group* group = groups; group < groups + groupCount; group++) {
      if (group->size > 0)
        group->centre = (Point){group->sumX / group->size, group->sumY / group->size};
      group->sumX = group->sumY = group->size = 0;
    }
  }
  for (int i = 0; i < 3; i++)
    printf("%ld\n", (long)(1e6 * groups[i].centre.x));
}
