/* Prices OpenSSL's generation of an RSA-2048 key, step by step, without the luck of the search.
 *
 *   openssl_keygen [KEYS]      prints how often each step came, on average over KEYS keys
 *
 * Link it with -lcrypto. Under the cycle model, the first few steps of each kind are regions. OpenSSL's progress
 * callback tells where a step starts. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/rsa.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { AUXILIARY, CANDIDATE, FIRST_ROUND, LATER_ROUND, FINISH, STEPS };

static const char *const names[STEPS] = {"auxiliary", "candidate", "test", "later-round", "finish"};
static const long samples[STEPS] = {2, 24, 3, 3, 1};
static long counts[STEPS];
static int in_region, auxiliary_primes, primes;

static void mark(const char *text, int length) { (void)!write(-1, text, length); }

static void end_step(void) {
    if (in_region) mark("end", 3);
    in_region = 0;
}

static void start_step(int step) {
    char text[64];
    end_step();
    in_region = ++counts[step] <= samples[step];
    if (in_region) mark(text, snprintf(text, sizeof text, "begin openssl/rsa2048/keygen-%s 1", names[step]));
}

/* Each prime is built on two short auxiliary primes, whose search counts as one step. */
static int progress(int event, int round, BN_GENCB *callback) {
    (void)callback;
    if (primes == 2) return 1;
    if (auxiliary_primes < 2) {
        auxiliary_primes += event == 2;
    } else if (event == 0) {
        start_step(CANDIDATE);
    } else if (event == 1) {
        start_step(round < 0 ? FIRST_ROUND : LATER_ROUND);
    } else if (event == 3) {
        auxiliary_primes = 0;
        start_step(++primes == 2 ? FINISH : AUXILIARY);
    }
    return 1;
}

int main(int count, char **arguments) {
    int keys = count > 1 ? atoi(arguments[1]) : 1;
    BIGNUM *exponent = BN_new();
    BN_GENCB *callback = BN_GENCB_new();
    /* The first draw sets up the random source, which is no part of a key's cost. */
    if (keys < 1 || !exponent || !callback || !BN_rand(exponent, 64, 0, 0) || !BN_set_word(exponent, RSA_F4)) return 2;
    BN_GENCB_set(callback, progress, NULL);
    for (int index = 0; index < keys; index++) {
        RSA *key = RSA_new();
        auxiliary_primes = primes = 0;
        start_step(AUXILIARY);
        if (!key || !RSA_generate_key_ex(key, 2048, exponent, callback)) return 1;
        end_step();
        RSA_free(key);
    }
    for (int step = 0; step < STEPS; step++) fprintf(stderr, "%s %.1f\n", names[step], (double)counts[step] / keys);
    return 0;
}
