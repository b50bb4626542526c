#include "cudpp/handle.h"

#include "cudpp/error.h"

/* A handle is serial << SLOT_BITS | slot. Serials start above CUDPP_INVALID_HANDLE's. */
enum { SLOT_BITS = 24, MOST_SLOTS = 1 << SLOT_BITS, FIRST_SERIAL = 256 };

typedef struct slot {
    CUDPPHandle handle; /* 0 when free */
    cudpp_object *object;
    size_t next_free;
} slot;

static struct {
    pthread_mutex_t lock;
    slot *slots;
    size_t capacity, first_free, next_serial;
} table = {.lock = PTHREAD_MUTEX_INITIALIZER, .next_serial = FIRST_SERIAL};

static void lock_table(void) { pthread_mutex_lock(&table.lock); }
static void unlock_table(void) { pthread_mutex_unlock(&table.lock); }

/* The threads that held these locks don't exist in a child. */
static void reset_locks(void)
{
    for (size_t i = 0; i < table.capacity; i++)
        if (table.slots[i].handle)
            pthread_mutex_init(&table.slots[i].object->lock, NULL);
    unlock_table();
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(lock_table, unlock_table, reset_locks);
}

static cudpp_status grow_table(void)
{
    if (table.capacity == MOST_SLOTS)
        return cudpp_failure(CUDPP_ERROR_INSUFFICIENT_RESOURCES,
                             "2^24 handles are open, which is the limit");
    const size_t capacity = table.capacity ? 2 * table.capacity : 16;
    slot *slots = realloc(table.slots, capacity * sizeof *slots);
    if (!slots)
        return CUDPP_NO_HOST_MEMORY;
    for (size_t i = table.capacity; i < capacity; i++)
        slots[i] = (slot){.next_free = i + 1};
    table.slots = slots;
    table.capacity = capacity;
    return cudpp_ok();
}

cudpp_status cudpp_handle_open(cudpp_object *object, CUDPPHandle *handle)
{
    object->references = 1;
    pthread_mutex_init(&object->lock, NULL);
    lock_table();
    const cudpp_status status = table.first_free < table.capacity ? cudpp_ok() : grow_table();
    if (status.result == CUDPP_SUCCESS) {
        slot *taken = &table.slots[table.first_free];
        *handle = taken->handle = table.next_serial++ << SLOT_BITS | table.first_free;
        taken->object = object;
        table.first_free = taken->next_free;
    }
    unlock_table();
    if (status.result != CUDPP_SUCCESS)
        cudpp_release(object);
    return status;
}

/* Needs the table's lock. */
static cudpp_status find(CUDPPHandle handle, unsigned kinds, cudpp_object **object)
{
    const size_t index = handle % MOST_SLOTS, serial = handle >> SLOT_BITS;
    const char *fault = NULL;
    if (handle == 0)
        fault = "is null";
    else if (handle == CUDPP_INVALID_HANDLE)
        fault = "is CUDPP_INVALID_HANDLE";
    else if (index >= table.capacity || serial < FIRST_SERIAL || serial >= table.next_serial)
        fault = "is not one that this library made";
    else if (table.slots[index].handle != handle)
        fault = "was destroyed";
    else if (!(table.slots[index].object->kind & kinds))
        fault = kinds == CUDPP_KIND_PLAN ? "is a library's" : "is a plan's";
    if (fault) {
        const char *wanted = kinds == CUDPP_KIND_PLAN      ? "plan "
                             : kinds == CUDPP_KIND_LIBRARY ? "library "
                                                           : "";
        return cudpp_fail(CUDPP_ERROR_INVALID_HANDLE, "the %shandle %s", wanted, fault);
    }
    *object = table.slots[index].object;
    return cudpp_ok();
}

cudpp_status cudpp_handle_close(CUDPPHandle handle, cudpp_kind kind)
{
    cudpp_object *object = NULL;
    lock_table();
    const cudpp_status status = find(handle, kind, &object);
    if (object) {
        table.slots[handle % MOST_SLOTS] = (slot){.next_free = table.first_free};
        table.first_free = handle % MOST_SLOTS;
    }
    unlock_table();
    cudpp_release(object);
    return status;
}

cudpp_status cudpp_acquire(CUDPPHandle handle, unsigned kinds, cudpp_object **object)
{
    *object = NULL;
    lock_table();
    const cudpp_status status = find(handle, kinds, object);
    if (*object)
        (*object)->references++;
    unlock_table();
    return status;
}

void cudpp_release(cudpp_object *object)
{
    if (!object || --object->references > 0)
        return;
    if (object->destroy)
        object->destroy(object);
    pthread_mutex_destroy(&object->lock);
    free(object);
}
