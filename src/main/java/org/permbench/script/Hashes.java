package org.permbench.script;

/** Seeded hashes of one integer, which agree with pgbench's, and a seeded permutation, which does not. */
final class Hashes {
    private static final long MURMUR_MULTIPLIER = 0xc6a4a7935bd1e995L;
    private static final int MURMUR_SHIFT = 47;
    private static final long FNV_OFFSET_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final int FEISTEL_ROUNDS = 6;

    private Hashes() {}

    /** MurmurHash64A of the value's eight bytes. */
    static long murmur2(long value, long seed) {
        long block = fold(value * MURMUR_MULTIPLIER) * MURMUR_MULTIPLIER;
        long hash = (seed ^ (MURMUR_MULTIPLIER << 3) ^ block) * MURMUR_MULTIPLIER;
        return fold(fold(hash) * MURMUR_MULTIPLIER);
    }

    /** FNV-1a of the value's eight bytes, lowest first. */
    static long fnv1a(long value, long seed) {
        long hash = FNV_OFFSET_BASIS ^ seed;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            hash = (hash ^ ((value >>> shift) & 0xff)) * FNV_PRIME;
        }
        return hash;
    }

    /** A Feistel network permutes the next power of four, and is applied again until the result is below the size. */
    static long permute(long index, long size, long seed) {
        if (size <= 0) {
            throw new EvaluationException("the size for permute() must be positive, but is " + size);
        }
        int halfBits = (Long.SIZE - Long.numberOfLeadingZeros(size - 1) + 1) / 2;
        long mask = (1L << halfBits) - 1;
        long position = Math.floorMod(index, size);
        do {
            long left = position >>> halfBits;
            long right = position & mask;
            for (int round = 0; round < FEISTEL_ROUNDS; round++) {
                long mixed = left ^ (murmur2(right * FEISTEL_ROUNDS + round, seed) & mask);
                left = right;
                right = mixed;
            }
            position = (left << halfBits) | right;
        } while (Long.compareUnsigned(position, size) >= 0);
        return position;
    }

    private static long fold(long bits) {
        return bits ^ (bits >>> MURMUR_SHIFT);
    }
}
