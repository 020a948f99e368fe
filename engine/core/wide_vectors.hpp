#pragma once

/// Compiles a pixel loop, with all that it calls, a second time for AVX2; the loader picks what the processor
/// has.
#if defined(__x86_64__) && !defined(__clang__)
#define FRAMEGATE_WIDE_VECTORS __attribute__((flatten, target_clones("avx2", "default")))
#else
#define FRAMEGATE_WIDE_VECTORS
#endif
