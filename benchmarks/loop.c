/* The peer to beat: one roll at a time, tuned. A table gives the next square without a branch,
   and each roll is one step of wyrand (Wang Yi) scaled to six faces by a multiplication. */
#include <stdint.h>

void play(const uint8_t *final, int64_t finish, uint64_t state, int64_t games, int64_t *turns) {
    for (int64_t game = 0; game < games; game++) {
        int64_t square = 0, count = 0;
        do {
            state += 0xa0761d6478bd642fULL;
            __uint128_t product = (__uint128_t)state * (state ^ 0xe7037ed1a0b428dbULL);
            uint32_t random = (uint32_t)(product >> 64) ^ (uint32_t)product;
            square = final[square + 1 + (((uint64_t)random * 6) >> 32)];
            count++;
        } while (square != finish);
        turns[game] = count;
    }
}
