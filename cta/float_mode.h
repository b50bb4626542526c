/* Sets aside the calling thread's rounding, flush-to-zero and trap modes. A GPU has none. */
#ifndef CUDPP_CTA_FLOAT_MODE_H
#define CUDPP_CTA_FLOAT_MODE_H

#include "config.h"

typedef uint64_t cudpp_float_mode;

#if defined(__CUDA_ARCH__)
#define CUDPP_MODE_DEFAULT 0u
#define CUDPP_MODE_CONTROLS 0u
CUDPP_INLINE cudpp_float_mode cudpp_mode_read(void) { return 0; }
CUDPP_INLINE void cudpp_mode_write(cudpp_float_mode mode) { (void)mode; }
#elif defined(__x86_64__)
#define CUDPP_MODE_DEFAULT 0x1F80u  /* MXCSR: every exception masked */
#define CUDPP_MODE_CONTROLS 0xFFC0u /* all but the status flags */
CUDPP_INLINE cudpp_float_mode cudpp_mode_read(void)
{
    uint32_t mode;
    __asm__ volatile("stmxcsr %0" : "=m"(mode));
    return mode;
}
CUDPP_INLINE void cudpp_mode_write(cudpp_float_mode mode)
{
    const uint32_t narrow = (uint32_t)mode;
    __asm__ volatile("ldmxcsr %0" : : "m"(narrow) : "memory");
}
#else
#define CUDPP_MODE_DEFAULT 0u /* FPCR */
#define CUDPP_MODE_CONTROLS 0xFFFFFFFFu
CUDPP_INLINE cudpp_float_mode cudpp_mode_read(void)
{
    cudpp_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
CUDPP_INLINE void cudpp_mode_write(cudpp_float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#endif

/* Switches to IEEE 754's defaults, and returns what cudpp_mode_leave restores. */
CUDPP_INLINE cudpp_float_mode cudpp_mode_enter(void)
{
    const cudpp_float_mode mode = cudpp_mode_read();
    if ((mode & CUDPP_MODE_CONTROLS) != CUDPP_MODE_DEFAULT)
        cudpp_mode_write((mode & ~(cudpp_float_mode)CUDPP_MODE_CONTROLS) | CUDPP_MODE_DEFAULT);
    return mode;
}

CUDPP_INLINE void cudpp_mode_leave(cudpp_float_mode mode)
{
    if ((mode & CUDPP_MODE_CONTROLS) != CUDPP_MODE_DEFAULT)
        cudpp_mode_write(mode);
}

#endif
