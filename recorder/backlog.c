#include "recorder/backlog.h"

#include <string.h>

#include "formats/replay/record_types.h"

#define BACKLOG_BLOCK_BYTES ((size_t)64 * 1024)
#define BACKLOG_MOST_SPARES 8

typedef struct BacklogBlock {
    struct BacklogBlock *next_spare;
    size_t used, capacity;
    double room[];
} BacklogBlock;

typedef struct {
    char *room;
    size_t used;
} Packing;

/* The copy; or while measuring, the original. */
static const void *pack_bytes(Packing *packing, const void *bytes, size_t size) {
    char *copy = packing->room ? packing->room + packing->used : NULL;
    packing->used += (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return copy && size > 0 ? memcpy(copy, bytes, size) : bytes;
}

static void pack_text(Packing *packing, const char **text) {
    if (*text) *text = pack_bytes(packing, *text, strlen(*text) + 1);
}

static void pack_value(Packing *packing, Value *value) {
    if (value->type == VALUE_TEXT) pack_text(packing, &value->text);
}

static void pack_event_data(Packing *packing, EventRecord *event) {
    Field *copies = packing->room ? (void *)(packing->room + packing->used) : NULL;
    event->data = pack_bytes(packing, event->data, event->data_count * sizeof *event->data);
    for (size_t i = 0; i < event->data_count; i++) {
        Field field = event->data[i];
        pack_text(packing, &field.name);
        pack_value(packing, &field.value);
        if (copies) copies[i] = field;
    }
}

size_t record_pack(Record *record, char *room) {
    Packing packing = {.used = 0};
    packing.room = room;
    for (const Member *member = record_shape(record->type)->members; member->key; member++) {
        void *place = (char *)record + member->offset;
        if (member->type == MEMBER_NAME || member->type == MEMBER_TEXT) pack_text(&packing, place);
        if (member->type == MEMBER_VALUE) pack_value(&packing, place);
    }
    if (record->type == RECORD_EVENT) pack_event_data(&packing, &record->event);
    if (record->type == RECORD_SAMPLE) {
        SampleRecord *sample = &record->sample;
        sample->rows = pack_bytes(&packing, sample->rows, sample->count * sizeof *sample->rows);
    }
    if (record->type == RECORD_SHAPE) {
        ShapeRecord *shape = &record->shape;
        shape->points = pack_bytes(&packing, shape->points, shape->point_count * sizeof *shape->points);
    }
    record->json = pack_bytes(&packing, record->json, record->json_length);
    return packing.used;
}

static BacklogBlock *block_with_room(Backlog *backlog, Allocator allocator, size_t size) {
    BacklogBlock *block = backlog->newest ? backlog->newest->block : NULL;
    if (block && block->capacity - block->used >= size) return block;
    block = backlog->spares;
    if (block) {
        backlog->spares = block->next_spare;
        backlog->spare_count--;
    }
    if (!block || block->capacity < size) {
        allocator_release(allocator, block);
        const size_t capacity = size > BACKLOG_BLOCK_BYTES / 4 ? 4 * size : BACKLOG_BLOCK_BYTES;
        block = allocator_resize(allocator, NULL, sizeof *block + capacity);
        if (!block) return NULL;
        block->capacity = capacity;
    }
    block->used = 0;
    return block;
}

bool backlog_add(Backlog *backlog, Allocator allocator, const Record *record) {
    Record measured = *record;
    const size_t size = sizeof(HeldRecord) + record_pack(&measured, NULL);
    BacklogBlock *block = block_with_room(backlog, allocator, size);
    if (!block) return false;
    HeldRecord *held = (void *)(block->room + block->used / sizeof(double));
    *held = (HeldRecord){NULL, block, *record};
    record_pack(&held->record, (char *)(held + 1));
    block->used += (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    *(backlog->newest ? &backlog->newest->next : &backlog->oldest) = held;
    backlog->newest = held;
    return true;
}

void backlog_drop_oldest(Backlog *backlog, Allocator allocator) {
    BacklogBlock *block = backlog->oldest->block;
    backlog->oldest = backlog->oldest->next;
    if (!backlog->oldest) backlog->newest = NULL;
    if (backlog->oldest && backlog->oldest->block == block) return;
    if (backlog->spare_count == BACKLOG_MOST_SPARES) {
        allocator_release(allocator, block);
        return;
    }
    block->next_spare = backlog->spares;
    backlog->spares = block;
    backlog->spare_count++;
}

void backlog_free(Backlog *backlog, Allocator allocator) {
    while (backlog->oldest) backlog_drop_oldest(backlog, allocator);
    while (backlog->spares) {
        BacklogBlock *block = backlog->spares;
        backlog->spares = block->next_spare;
        allocator_release(allocator, block);
    }
    backlog->spare_count = 0;
}
