#include "formats/platform/parser_lock.h"

#include <pthread.h>

/* Global because what it guards is. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

void parser_lock_take(void) {
    pthread_mutex_lock(&parser_lock);
}

void parser_lock_release(void) {
    pthread_mutex_unlock(&parser_lock);
}
