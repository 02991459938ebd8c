#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/base/number.h"
#include "maps/load/base64.h"
#include "maps/load/tiled/reader.h"

#define CELL_BYTES 4
/* Tiled measures an infinite map in blocks of this many cells a side, whatever the chunks in its file. */
#define BLOCK_CELLS 16
#define MOST_CELLS_FROM_ORIGIN 1000000000
#define SPACES " \t\r\n"
#define DAMAGED SIZE_MAX

/* A layer or one chunk of it. */
typedef struct {
    int32_t left, top, width, height;
    size_t count;
    uint32_t *cells; /* room for one more than `count`, so that too many are noticed */
} Grid;

typedef ARRAY(PlacedCell) PlacedCells;

/* These fill `out` as far as they can and return how many bytes, or DAMAGED. The room is what the layer's
 * size calls for, so a stream that would inflate to more is never followed. */
typedef size_t Expand(const uint8_t *in, size_t size, uint8_t *out, size_t room);

static size_t expand_plain(const uint8_t *in, size_t size, uint8_t *out, size_t room) {
    const size_t taken = size < room ? size : room;
    memcpy(out, in, taken);
    return taken;
}

static size_t expand_zlib_or_gzip(const uint8_t *in, size_t size, uint8_t *out, size_t room) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = (Bytef *)in, .avail_in = (uInt)size, .avail_out = (uInt)room};
    stream.next_out = out;
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) return DAMAGED;
    const bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ended || stream.avail_out == 0 ? room - stream.avail_out : DAMAGED;
}

static size_t expand_zstd(const uint8_t *in, size_t size, uint8_t *out, size_t room) {
    const size_t made = ZSTD_decompress(out, room, in, size);
    if (!ZSTD_isError(made)) return made;
    return ZSTD_getErrorCode(made) == ZSTD_error_dstSize_tooSmall ? room : DAMAGED;
}

static Expand *expander_named(const char *name) {
    static const struct {
        const char *name;
        Expand *expand;
    } known[] = {{"", expand_plain},
                 {"zlib", expand_zlib_or_gzip},
                 {"gzip", expand_zlib_or_gzip},
                 {"zstd", expand_zstd}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_equal(name ? name : "", known[i].name)) return known[i].expand;
    }
    return NULL;
}

/* The three decoders return how many cells they found, or DAMAGED. */

static size_t decode_base64(TiledReader *reader, const cJSON *layer, const char *text, Grid *grid) {
    const char *compression = json_member_text(layer, "compression");
    Expand *expand = expander_named(compression);
    uint8_t *packed = malloc(BASE64_DECODED_BYTES(strlen(text))), *bytes = (uint8_t *)grid->cells;
    size_t size = 0, made = DAMAGED;
    if (!expand) {
        tiled_fail(reader, layer, "the compression \"%.40s\" is not zlib, gzip or zstd", compression);
    } else if (!packed) {
        tiled_fail(reader, NULL, "out of memory");
    } else if (base64_decode(text, packed, &size)) {
        made = expand(packed, size, bytes, (grid->count + 1) * CELL_BYTES);
    }
    free(packed);
    if (made == DAMAGED || made % CELL_BYTES != 0) return DAMAGED;
    for (size_t i = 0; made / CELL_BYTES == grid->count && i < grid->count; i++, bytes += CELL_BYTES) {
        grid->cells[i] =
            bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return made / CELL_BYTES;
}

static bool to_cell(double number, uint32_t *cell) {
    if (!(number >= 0 && number <= UINT32_MAX)) return false;
    *cell = (uint32_t)number;
    return *cell == number;
}

static size_t decode_csv(const char *text, Grid *grid) {
    const char *end = text + strlen(text);
    size_t count = 0;
    while (count <= grid->count && *(text += strspn(text, SPACES))) {
        double number = 0;
        text = number_scan(text, end, &number);
        if (!text || !to_cell(number, &grid->cells[count++])) return DAMAGED;
        text += strspn(text, SPACES);
        text += *text == ',';
    }
    return count;
}

static size_t decode_list(const cJSON *list, Grid *grid) {
    size_t count = 0;
    for (const cJSON *item = list->child; item && count <= grid->count; item = item->next) {
        if (!cJSON_IsNumber(item) || !to_cell(item->valuedouble, &grid->cells[count++])) return DAMAGED;
    }
    return count;
}

static bool decode(TiledReader *reader, const cJSON *layer, const cJSON *data, Grid *grid) {
    const char *encoding = json_member_text(layer, "encoding"), *name = json_member_text(layer, "name");
    size_t found = DAMAGED;
    if (cJSON_IsArray(data)) {
        found = decode_list(data, grid);
    } else if (cJSON_IsString(data) && text_equal(encoding, "base64")) {
        found = decode_base64(reader, layer, data->valuestring, grid);
    } else if (cJSON_IsString(data)) {
        found = decode_csv(data->valuestring, grid);
    }
    if (!name) name = "";
    if (found == DAMAGED) return tiled_fail(reader, data, "the cells of layer \"%.80s\" are damaged", name);
    return found == grid->count ||
           tiled_fail(reader, data, "layer \"%.80s\" holds %s cells than its size of %d by %d allows", name,
                      found > grid->count ? "more" : "fewer", (int)grid->width, (int)grid->height);
}

static void note_painted(TiledReader *reader, int32_t column, int32_t row) {
    const PlanePoint block = {column & -BLOCK_CELLS, row & -BLOCK_CELLS};
    reader->painted =
        box_union(reader->painted, (PlaneBox){block, {block.a + BLOCK_CELLS, block.b + BLOCK_CELLS}});
}

/* With no `placed`, the layer is hidden and counts only toward the map's size. */
static bool place_cells(TiledReader *reader, const cJSON *layer, const Grid *grid, PlacedCells *placed) {
    const uint32_t *cell = grid->cells;
    for (int32_t row = grid->top; grid->width > 0 && row < grid->top + grid->height; row++) {
        for (int32_t column = grid->left; column < grid->left + grid->width; column++, cell++) {
            if (!(*cell & CELL_ID_MASK)) continue;
            note_painted(reader, column, row);
            const uint32_t drawn = placed ? tiled_drawn_cell(reader, *cell, layer) : 0;
            if (drawn && !ARRAY_PUSH(*placed, (PlacedCell){column, row, drawn})) {
                return tiled_fail(reader, NULL, "out of memory");
            }
        }
    }
    return true;
}

static int32_t cells_from_origin(TiledReader *reader, const cJSON *part, const char *key) {
    return (int32_t)tiled_integer(reader, part, key, 0, -MOST_CELLS_FROM_ORIGIN, MOST_CELLS_FROM_ORIGIN);
}

static bool read_grid(TiledReader *reader, const cJSON *layer, const cJSON *part, PlacedCells *placed) {
    const cJSON *data = json_member(part, "data");
    if (!json_is_given(data)) return true;
    Grid grid = {.left = cells_from_origin(reader, part, "x"),
                 .top = cells_from_origin(reader, part, "y"),
                 .width = (int32_t)tiled_integer(reader, part, "width", -1, 0, LIMIT_MAP_CELLS),
                 .height = (int32_t)tiled_integer(reader, part, "height", -1, 0, LIMIT_MAP_CELLS)};
    const uint64_t count = (uint64_t)grid.width * (uint64_t)grid.height;
    if (reader->failed ||
        !loader_spend(reader->loader, BUDGET_CELLS, count, (Place){reader->file, json_line(part)})) {
        return tiled_stop(reader);
    }
    grid.count = (size_t)count;
    grid.cells = calloc(grid.count + 1, sizeof *grid.cells);
    if (!grid.cells) return tiled_fail(reader, NULL, "out of memory");
    const bool read = decode(reader, layer, data, &grid) && place_cells(reader, layer, &grid, placed);
    free(grid.cells);
    return read;
}

static int in_reading_order(const void *p, const void *q) {
    const PlacedCell *first = p, *second = q;
    return first->row != second->row ? COMPARE(first->row, second->row)
                                     : COMPARE(first->column, second->column);
}

static void mirror(const TiledReader *reader, PlacedCells *placed) {
    for (size_t i = 0; i < placed->count; i++) {
        if (reader->leftward) placed->items[i].column *= -1;
        if (reader->upward) placed->items[i].row *= -1;
    }
}

/* The order shows where tiles are larger than their cells. */
static void sort_for_drawing(const TiledReader *reader, PlacedCells *placed) {
    mirror(reader, placed);
    size_t sorted = 1;
    while (sorted < placed->count && in_reading_order(&placed->items[sorted - 1], &placed->items[sorted]) < 0)
        sorted++;
    if (sorted < placed->count) ARRAY_SORT(*placed, in_reading_order);
    mirror(reader, placed);
}

bool tiled_read_tile_layer(TiledReader *reader, const cJSON *layer, const LayerStyle *style) {
    PlacedCells placed = {0}, *wanted = style->visible ? &placed : NULL;
    const cJSON *chunk = NULL, *chunks = json_member_array(layer, "chunks");
    bool read = chunks || read_grid(reader, layer, layer, wanted);
    cJSON_ArrayForEach (chunk, chunks) read = read && read_grid(reader, layer, chunk, wanted);
    if (read) sort_for_drawing(reader, &placed);
    read =
        read && tiled_add_layer(reader, (ArtLayer){.cells = placed.items, .cell_count = placed.count}, style);
    ARRAY_FREE(placed);
    return read;
}
