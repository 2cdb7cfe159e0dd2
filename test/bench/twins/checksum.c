/* The twin of checksum.scm. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t table[256];

static uint32_t xorshift(uint32_t state) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^ state << 5;
}

static uint32_t crc(const uint8_t* bytes, long count, uint32_t c) {
  for (long i = 0; i < count; i++)
    c = table[(c ^ bytes[i]) & 255] ^ c >> 8;
  return c;
}

static uint32_t adler(const uint8_t* bytes, long count, uint32_t start) {
  uint32_t low = start % 65521, high = 0;
  for (long i = 0; i < count; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

int main(void) {
  long count, rounds;
  if (scanf("%ld %ld", &count, &rounds) != 2)
    return 1;
  uint8_t* bytes = malloc(count);
  uint32_t state = 2463534242;
  for (long i = 0; i < count; i++, state = xorshift(state))
    bytes[i] = state & 255;
  for (uint32_t n = 0; n < 256; n++) {
    table[n] = n;
    for (int k = 0; k < 8; k++)
      table[n] = table[n] & 1 ? 0xEDB88320 ^ table[n] / 2 : table[n] / 2;
  }
  uint32_t sum = 1;
  for (long round = 0; round < rounds; round++)
    sum = adler(bytes, count, crc(bytes, count, sum));
  printf("%u\n", sum);
}
