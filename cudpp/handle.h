/* Handles and the objects behind them. A handle is a slot and a serial number, never an address,
 * so any value can be checked. An object lives until its handle and its last user are gone. */
#ifndef CUDPP_HANDLE_H
#define CUDPP_HANDLE_H

#include <pthread.h>

#include "kernel/target.h"

typedef enum cudpp_kind { CUDPP_KIND_LIBRARY = 1, CUDPP_KIND_PLAN = 2 } cudpp_kind;

/* The first member of a library or plan. */
typedef struct cudpp_object {
    cudpp_kind kind;
    void (*destroy)(struct cudpp_object *object); /* all but the lock and the memory itself */
    _Atomic size_t references;
    pthread_mutex_t lock;
} cudpp_object;

/* Takes over a malloc'd object whose kind and destructor are set, and frees it on failure. */
cudpp_status cudpp_handle_open(cudpp_object *object, CUDPPHandle *handle);
cudpp_status cudpp_handle_close(CUDPPHandle handle, cudpp_kind kind);

/* Gives a reference to an object of one of `kinds`, to be returned with cudpp_release. */
cudpp_status cudpp_acquire(CUDPPHandle handle, unsigned kinds, cudpp_object **object);
void cudpp_release(cudpp_object *object);

#endif
