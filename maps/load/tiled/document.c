/* Gathers a Tiled map and the files it names into one tree. A tileset or template is never followed to a
 * further one of its kind, so files that name each other cannot loop. */
#include <string.h>

#include "formats/base/lookup.h"
#include "formats/platform/platform.h"
#include "maps/load/map_kind.h"
#include "maps/load/tiled/tiled.h"
#include "maps/load/tiled/tmx.h"

#define SPACES " \t\r\n"
/* Ids for tilesets that only a template names, far above those of any real map. */
#define FIRST_SPARE_ID 0x08000000
#define SPARE_IDS_EACH 0x100000

typedef struct {
    cJSON *object; /* NULL if the file is absent */
    uint64_t values, bytes;
} Template;

typedef struct {
    Loader *loader;
    const char *file;
    cJSON *map;
    Names template_paths, tileset_paths;
    ARRAY(Template) templates;
    ARRAY(double) first_ids; /* of `tileset_paths` */
    uint32_t spare_id;
} Gatherer;

/* Rewrites `[1, 2]` as `"1,2"`, and then the line ends that it held. Returns where it ends. */
static char *pack_list(char *open) {
    char *close = open + 1 + strspn(open + 1, "0123456789.eE+," SPACES);
    if (*close != ']') return close;
    for (const char *at = open + 1; at < close; at += strspn(at, SPACES ",")) {
        at += strcspn(at, SPACES ",]");
        const char next = at[strspn(at, SPACES)];
        if (at > open + 1 && next != ',' && next != ']') return close;
    }
    char *out = open;
    size_t line_ends = 0;
    *out++ = '"';
    for (const char *at = open + 1; at < close; at++) {
        line_ends += *at == '\n';
        if (*at > ' ') *out++ = *at;
    }
    *out++ = '"';
    memset(out, ' ', (size_t)(close + 1 - out));
    memset(out, '\n', line_ends);
    return close + 1;
}

/* As text, a layer's cells take a fortieth of the memory that they would as a list of values. */
static void pack_cell_lists(char *text) {
    while ((text = strstr(text, "\"data\""))) {
        text += strlen("\"data\"");
        text += strspn(text, SPACES);
        if (*text != ':') continue;
        text += 1 + strspn(text + 1, SPACES);
        if (*text == '[') text = pack_list(text);
    }
}

/* Only older files keep lists of tiles or properties as objects, and those are never searched. */
static bool check_members(Loader *loader, const cJSON *value, const char *file) {
    static const char *const searched[] = {"tilesets", "layers", "objects"};
    if (!tiled_check_members(loader, value, file)) return false;
    for (size_t i = 0; i < COUNT_OF(searched); i++) {
        const cJSON *item = NULL, *list = json_member(value, searched[i]);
        cJSON_ArrayForEach (item, list) {
            if (!check_members(loader, item, file)) return false;
        }
    }
    return true;
}

static cJSON *parse(Loader *loader, MapFile *file) {
    if (file->bytes[strspn(file->bytes, SPACES)] == '<') return tmx_parse(loader, file);
    pack_cell_lists(file->bytes);
    cJSON *tree = map_file_parse_json(loader, file);
    if (check_members(loader, tree, file->name.text)) return tree;
    cJSON_Delete(tree);
    return NULL;
}

static cJSON *member(cJSON *object, const char *key) {
    return (cJSON *)json_member(object, key);
}

/* Takes `value`, which gets the object's line. */
static bool set_member(const Gatherer *gatherer, cJSON *object, const char *key, cJSON *value) {
    cJSON *old = member(object, key);
    if (old) cJSON_Delete(cJSON_DetachItemViaPointer(object, old));
    if (value && object) value->valueint = object->valueint;
    if (value && cJSON_AddItemToObject(object, key, value)) return true;
    cJSON_Delete(value);
    return problems_out_of_memory(gatherer->loader->problems, gatherer->file);
}

static bool resolve_path(const Gatherer *gatherer, cJSON *object, const char *key, const char *named_in) {
    const char *reference = json_member_text(object, key);
    if (!reference || !*reference || reference_is_inline(reference)) return true;
    const Path path = reference_path(reference, named_in);
    return loader_spend(gatherer->loader, BUDGET_BYTES, strlen(path.text), (Place){named_in, 0}) &&
           set_member(gatherer, object, key, cJSON_CreateString(path.text));
}

static bool resolve_tileset_images(const Gatherer *gatherer, cJSON *tileset, const char *named_in) {
    cJSON *tile = NULL, *tiles = member(tileset, "tiles");
    cJSON_ArrayForEach (tile, tiles) {
        if (!resolve_path(gatherer, tile, "image", named_in)) return false;
    }
    return resolve_path(gatherer, tileset, "image", named_in);
}

/* Leaves `*tree` NULL if the file is absent. What is read must have the member `telltale`. */
static bool read_part(const Gatherer *gatherer, const char *reference, Place named_at, const char *type,
                      const char *telltale, cJSON **tree) {
    MapFile file;
    const PartOutcome outcome = map_file_read(gatherer->loader, reference, named_at, &file);
    *tree = outcome == PART_READ && map_file_to_text(gatherer->loader, &file) ? parse(gatherer->loader, &file)
                                                                              : NULL;
    map_file_free(&file);
    if (!*tree) return outcome == PART_ABSENT;
    const char *stated = json_member_text(*tree, "type");
    if (json_member(*tree, telltale) && !json_member(*tree, "layers") &&
        (!stated || text_equal(stated, type))) {
        return true;
    }
    cJSON_Delete(*tree);
    *tree = NULL;
    return problems_fail(gatherer->loader->problems, named_at.file, named_at.line,
                         "%s should be a Tiled %s with its own `%s`, but is not", file.name.text, type,
                         telltale);
}

static bool remember_tileset(Gatherer *gatherer, const char *path, double first_id) {
    const uint32_t index = names_add(&gatherer->tileset_paths, platform_absolute_path(path).text);
    return index < gatherer->first_ids.count ||
           (index != NO_INDEX && ARRAY_PUSH(gatherer->first_ids, first_id)) ||
           problems_out_of_memory(gatherer->loader->problems, gatherer->file);
}

/* Moves the members of the tileset's own file into `entry`. */
static bool gather_tileset(Gatherer *gatherer, cJSON *entry, const char *named_in) {
    const char *reference = json_member_text(entry, "source");
    if (!reference) return resolve_tileset_images(gatherer, entry, named_in);
    const Path path = reference_path(reference, named_in);
    const double first_id = json_member_number(entry, "firstgid", 1);
    cJSON *tileset = NULL;
    bool gathered =
        remember_tileset(gatherer, path.text, first_id) &&
        read_part(gatherer, reference, (Place){named_in, json_line(entry)}, "tileset", "tilewidth", &tileset);
    if (tileset) {
        cJSON *own_members = entry->child;
        entry->child = tileset->child;
        entry->valueint = tileset->valueint;
        tileset->child = own_members;
        gathered = resolve_tileset_images(gatherer, entry, path.text) &&
                   set_member(gatherer, entry, "firstgid", cJSON_CreateNumber(first_id)) &&
                   set_member(gatherer, entry, "source", cJSON_CreateString(path.text));
    }
    cJSON_Delete(tileset);
    return gathered;
}

static bool add_spare_tileset(Gatherer *gatherer, const char *reference, const char *named_in) {
    if (!cJSON_IsArray(member(gatherer->map, "tilesets")) &&
        !set_member(gatherer, gatherer->map, "tilesets", cJSON_CreateArray())) {
        return false;
    }
    cJSON *entry = cJSON_CreateObject();
    if (!entry) return problems_out_of_memory(gatherer->loader->problems, gatherer->file);
    cJSON_AddItemToArray(member(gatherer->map, "tilesets"), entry);
    gatherer->spare_id += SPARE_IDS_EACH;
    return set_member(gatherer, entry, "firstgid", cJSON_CreateNumber(gatherer->spare_id)) &&
           set_member(gatherer, entry, "source", cJSON_CreateString(reference)) &&
           gather_tileset(gatherer, entry, named_in);
}

/* A template numbers its tile by its own tileset; the map numbers the same tileset differently. */
static bool renumber_tile(Gatherer *gatherer, cJSON *object, const cJSON *tileset, const char *named_in) {
    const char *reference = json_member_text(tileset, "source");
    const double cell = json_member_number(object, "gid", 0);
    if (!reference || cell == 0) return true;
    const Path path = platform_absolute_path(reference_path(reference, named_in).text);
    if (names_find(&gatherer->tileset_paths, path.text) == NO_INDEX &&
        !add_spare_tileset(gatherer, reference, named_in)) {
        return false;
    }
    const uint32_t index = names_find(&gatherer->tileset_paths, path.text);
    if (index == NO_INDEX) return true;
    const double shift = gatherer->first_ids.items[index] - json_member_number(tileset, "firstgid", 1);
    return set_member(gatherer, object, "gid", cJSON_CreateNumber(cell + shift));
}

static const char *const INHERITED[] = {"name", "gid", "width", "height", "rotation", "visible", "opacity"};
/* An object has one shape, so one of its own stands in for any of the template's. */
static const char *const SHAPES[] = {"ellipse", "capsule", "point", "text", "polygon", "polyline"};

static bool has_shape(const cJSON *object) {
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        const cJSON *shape = json_member(object, SHAPES[i]);
        if (json_is_given(shape) && !cJSON_IsFalse(shape)) return true;
    }
    return false;
}

static bool inherit(const Gatherer *gatherer, cJSON *object, const Template *template,
                    const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const cJSON *inherited = json_member(template->object, keys[i]);
        if (!inherited || json_member(object, keys[i])) continue;
        if (!set_member(gatherer, object, keys[i], cJSON_Duplicate(inherited, true))) return false;
    }
    return true;
}

static void weigh(const cJSON *value, Template *template) {
    template->values++;
    template->bytes +=
        (value->string ? strlen(value->string) : 0) + (value->valuestring ? strlen(value->valuestring) : 0);
    for (const cJSON *child = value->child; child; child = child->next) weigh(child, template);
}

static bool read_template(Gatherer *gatherer, const char *reference, Place named_at) {
    cJSON *tree = NULL;
    if (!read_part(gatherer, reference, named_at, "template", "object", &tree)) return false;
    Template template = {.object = tree ? cJSON_DetachItemViaPointer(tree, member(tree, "object")) : NULL};
    const Path path = reference_path(reference, named_at.file);
    bool read = renumber_tile(gatherer, template.object, json_member(tree, "tileset"), path.text);
    if (template.object) weigh(template.object, &template);
    read = read && (ARRAY_PUSH(gatherer->templates, template) ||
                    problems_out_of_memory(gatherer->loader->problems, gatherer->file));
    if (!read) cJSON_Delete(template.object);
    cJSON_Delete(tree);
    return read;
}

static bool apply_template(Gatherer *gatherer, cJSON *object) {
    const Place place = {gatherer->file, json_line(object)};
    const char *reference = json_member_text(object, "template");
    if (!reference) return true;
    const uint32_t index = names_add(&gatherer->template_paths, reference);
    if (index == NO_INDEX) return problems_out_of_memory(gatherer->loader->problems, gatherer->file);
    if (index == gatherer->templates.count && !read_template(gatherer, reference, place)) return false;
    const Template *template = &gatherer->templates.items[index];
    if (!loader_spend(gatherer->loader, BUDGET_VALUES, template->values, place) ||
        !loader_spend(gatherer->loader, BUDGET_BYTES, template->bytes, place)) {
        return false;
    }
    if (!inherit(gatherer, object, template, INHERITED, COUNT_OF(INHERITED))) return false;
    if (!has_shape(object) && !inherit(gatherer, object, template, SHAPES, COUNT_OF(SHAPES))) return false;
    while (member(object, "template")) cJSON_DeleteItemFromObjectCaseSensitive(object, "template");
    return true;
}

static bool gather_layers(Gatherer *gatherer, cJSON *group) {
    cJSON *layer = NULL, *layers = member(group, "layers");
    cJSON_ArrayForEach (layer, layers) {
        cJSON *object = NULL, *objects = member(layer, "objects");
        cJSON_ArrayForEach (object, objects) {
            if (!apply_template(gatherer, object)) return false;
        }
        if (!resolve_path(gatherer, layer, "image", gatherer->file) || !gather_layers(gatherer, layer))
            return false;
    }
    return true;
}

static bool check_orientation(const Gatherer *gatherer) {
    const char *type = json_member_text(gatherer->map, "type");
    const cJSON *orientation = json_member(gatherer->map, "orientation");
    if (type ? !text_equal(type, "map") : !json_member(gatherer->map, "layers")) {
        return problems_fail(
            gatherer->loader->problems, gatherer->file, 0,
            "it is not a Tiled map; if it is a tileset or template, open a map that uses it");
    }
    return !cJSON_IsString(orientation) || text_equal(orientation->valuestring, "orthogonal") ||
           problems_fail(
               gatherer->loader->problems, gatherer->file, json_line(orientation),
               "it is a Tiled map of %.40s orientation, and only orthogonal ones are read; export it "
               "as an image and use that",
               orientation->valuestring);
}

bool tiled_recognize(const MapFile *file) {
    const MapKind kind = map_kind_of_text(file->bytes, file->size);
    return kind == MAP_KIND_TILED_JSON || kind == MAP_KIND_TILED_XML;
}

cJSON *tiled_document_read(Loader *loader, MapFile *file) {
    Gatherer gatherer = {
        .loader = loader, .file = file->name.text, .map = parse(loader, file), .spare_id = FIRST_SPARE_ID};
    bool gathered = gatherer.map && check_orientation(&gatherer);
    cJSON *entry = NULL, *tilesets = member(gatherer.map, "tilesets");
    cJSON_ArrayForEach (entry, tilesets)
        gathered = gathered && gather_tileset(&gatherer, entry, gatherer.file);
    gathered = gathered && gather_layers(&gatherer, gatherer.map);

    for (size_t i = 0; i < gatherer.templates.count; i++) cJSON_Delete(gatherer.templates.items[i].object);
    ARRAY_FREE(gatherer.templates);
    ARRAY_FREE(gatherer.first_ids);
    names_free(&gatherer.template_paths);
    names_free(&gatherer.tileset_paths);
    if (gathered) return gatherer.map;
    cJSON_Delete(gatherer.map);
    return NULL;
}
