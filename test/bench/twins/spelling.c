/* The twin of spelling.scm. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  long length;
  char letters[16];
} Word;

static long seed = 5;
static long randomBelow(long n) {
  seed = seed * 16807 % 2147483647;
  return seed % n;
}

static Word* randomWords(long count) {
  Word* words = malloc(count * sizeof *words);
  for (Word* word = words; word < words + count; word++) {
    word->length = 4 + randomBelow(12);
    for (long i = 0; i < word->length; i++)
      word->letters[i] = 'a' + randomBelow(8);
  }
  return words;
}

static long min(long a, long b) {
  return a < b ? a : b;
}

static long editDistance(const Word* a, const Word* b) {
  long row[17];
  for (long j = 0; j <= b->length; j++)
    row[j] = j;
  for (long i = 0; i < a->length; i++) {
    long diagonal = row[0];
    row[0] = i + 1;
    for (long j = 0; j < b->length; j++) {
      const long above = row[j + 1];
      row[j + 1] = min(min(above + 1, row[j] + 1), diagonal + (a->letters[i] != b->letters[j]));
      diagonal = above;
    }
  }
  return row[b->length];
}

int main(void) {
  long entryCount, wordCount, total = 0;
  if (scanf("%ld %ld", &entryCount, &wordCount) != 2)
    return 1;
  const Word* dictionary = randomWords(entryCount);
  const Word* words = randomWords(wordCount);
  for (long i = 0; i < wordCount; i++) {
    long least = 99;
    for (long k = 0; k < entryCount; k++)
      least = min(least, editDistance(&words[i], &dictionary[k]));
    total += least;
  }
  printf("%ld\n", total);
}
