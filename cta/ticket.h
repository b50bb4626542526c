/* What a CUDPPRandTicket holds: a place, or the address on the GPU where a graph will put one. */
#ifndef CUDPP_CTA_TICKET_H
#define CUDPP_CTA_TICKET_H

#include "block.h"

#define CUDPP_TICKET_INDIRECT UINT64_MAX

CUDPP_INLINE void cudpp_ticket_write(uint64_t ticket[4], cudpp_place place,
                                     const cudpp_place *claim)
{
    ticket[0] = claim ? (uintptr_t)claim : place.seed;
    ticket[1] = place.subsequence;
    ticket[2] = place.offset;
    ticket[3] = claim ? CUDPP_TICKET_INDIRECT : place.algorithm;
}

CUDPP_INLINE cudpp_place cudpp_ticket_read(const uint64_t ticket[4])
{
#ifdef __CUDA_ARCH__
    if (ticket[3] == CUDPP_TICKET_INDIRECT)
        return *(const cudpp_place *)ticket[0];
#endif
    const cudpp_place place = {ticket[0], ticket[1], ticket[2], (uint32_t)ticket[3]};
    return place;
}

#endif
