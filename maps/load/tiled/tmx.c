#include "maps/load/tiled/tmx.h"

#include <expat.h>
#include <string.h>

#include "formats/base/number.h"

#define SPACES " \t\r\n"

/* What an element turns into. */
typedef enum {
    ROLE_SKIPPED,
    ROLE_ROOT,
    ROLE_ITEM,    /* an object in the parent's list `key` */
    ROLE_MEMBER,  /* the parent's object `key` */
    ROLE_WRAPPER, /* nothing; its attributes and children go to the parent */
    ROLE_IMAGE,
    ROLE_POINTS,
    ROLE_FLAG,
    ROLE_CELL
} ElementRole;

typedef struct {
    const char *parents, *element; /* each parent stands between spaces */
    ElementRole role;
    const char *key, *type;
    const char *text_key; /* where the element's own text goes */
} Rule;

static const Rule RULES[] = {
    {" / ", "map", ROLE_ROOT, NULL, "map", NULL},
    {" / ", "tileset", ROLE_ROOT, NULL, "tileset", NULL},
    {" / ", "template", ROLE_ROOT, NULL, "template", NULL},
    {" map ", "tileset", ROLE_ITEM, "tilesets", NULL, NULL},
    {" map group ", "layer", ROLE_ITEM, "layers", "tilelayer", NULL},
    {" map group ", "objectgroup", ROLE_ITEM, "layers", "objectgroup", NULL},
    {" map group ", "imagelayer", ROLE_ITEM, "layers", "imagelayer", NULL},
    {" map group ", "group", ROLE_ITEM, "layers", "group", NULL},
    {" template ", "tileset", ROLE_MEMBER, "tileset", NULL, NULL},
    {" template ", "object", ROLE_MEMBER, "object", NULL, NULL},
    {" tileset ", "tileoffset", ROLE_MEMBER, "tileoffset", NULL, NULL},
    {" tileset ", "tile", ROLE_ITEM, "tiles", NULL, NULL},
    {" tile ", "animation", ROLE_WRAPPER, NULL, NULL, NULL},
    {" animation ", "frame", ROLE_ITEM, "animation", NULL, NULL},
    {" tileset tile imagelayer ", "image", ROLE_IMAGE, NULL, NULL, NULL},
    {" image ", "data", ROLE_WRAPPER, NULL, NULL, "image"},
    {" layer ", "data", ROLE_WRAPPER, NULL, NULL, "data"},
    {" data ", "chunk", ROLE_ITEM, "chunks", NULL, "data"},
    {" data chunk ", "tile", ROLE_CELL, NULL, NULL, NULL},
    {" objectgroup ", "object", ROLE_ITEM, "objects", NULL, NULL},
    {" object ", "polygon", ROLE_POINTS, "polygon", NULL, NULL},
    {" object ", "polyline", ROLE_POINTS, "polyline", NULL, NULL},
    {" object ", "ellipse", ROLE_FLAG, "ellipse", NULL, NULL},
    {" object ", "capsule", ROLE_FLAG, "capsule", NULL, NULL},
    {" object ", "point", ROLE_FLAG, "point", NULL, NULL},
    {" object ", "text", ROLE_MEMBER, "text", NULL, NULL},
};

static const Rule SKIPPED = {"", "", ROLE_SKIPPED, NULL, NULL, NULL};
static const Rule DOCUMENT = {"", "/", ROLE_WRAPPER, NULL, NULL, NULL};

/* Attributes not listed here are left out. */
static const char TEXTS[] = " name source template encoding compression orientation renderorder tintcolor "
                            "draworder objectalignment tilerendersize fillmode ";
static const char NUMBERS[] = " x y width height tilewidth tileheight firstgid gid id tileid margin spacing "
                              "offsetx offsety opacity rotation ";
static const char BOOLEANS[] = " visible infinite ";

typedef struct {
    const Rule *rule;
    cJSON *object;
} Level;

typedef struct {
    Loader *loader;
    const char *file;
    XML_Parser parser;
    cJSON *root;
    Level levels[LIMIT_NESTING + 1];
    size_t depth;
    ARRAY(char) text;
    bool failed;
} Tmx;

static bool is_listed(const char *list, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++) {
        if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

static Place here(const Tmx *tmx) {
    return (Place){tmx->file, (int64_t)XML_GetCurrentLineNumber(tmx->parser)};
}

/* With no `cause`, it has been reported. */
static void stop(Tmx *tmx, const char *cause) {
    if (cause && !tmx->failed) problems_fail(tmx->loader->problems, tmx->file, here(tmx).line, "%s", cause);
    tmx->failed = true;
    XML_StopParser(tmx->parser, XML_FALSE);
}

bool tiled_check_members(Loader *loader, const cJSON *object, const char *file) {
    return !cJSON_IsObject(object) || cJSON_GetArraySize(object) <= LIMIT_TILED_MEMBERS ||
           problems_fail(loader->problems, file, json_line(object),
                         "an object is past the limit of %d members", LIMIT_TILED_MEMBERS);
}

/* Takes `value`, and returns it or NULL. With no `key`, the parent is a list. */
static cJSON *attach(Tmx *tmx, cJSON *parent, const char *key, cJSON *value) {
    const bool affordable = !tmx->failed && loader_spend(tmx->loader, BUDGET_VALUES, 1, here(tmx)) &&
                            tiled_check_members(tmx->loader, parent, tmx->file);
    if (affordable && value &&
        (key ? cJSON_AddItemToObject(parent, key, value) : cJSON_AddItemToArray(parent, value))) {
        value->valueint = (int)here(tmx).line;
        return value;
    }
    cJSON_Delete(value);
    stop(tmx, affordable ? "out of memory" : NULL);
    return NULL;
}

static void add_text(Tmx *tmx, const char *text, size_t length) {
    if (!ARRAY_RESERVE(tmx->text, tmx->text.count + length + 1)) {
        stop(tmx, "out of memory");
        return;
    }
    memcpy(tmx->text.items + tmx->text.count, text, length);
    tmx->text.count += length;
    tmx->text.items[tmx->text.count] = '\0';
}

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes && strcmp(*attributes, name) != 0) attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

static void copy_attributes(Tmx *tmx, cJSON *object, const char **attributes) {
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0], *text = attributes[1];
        double number = 0;
        if (is_listed(BOOLEANS, name)) {
            attach(tmx, object, name, cJSON_CreateBool(strcmp(text, "0") != 0 && strcmp(text, "false") != 0));
        } else if (is_listed(NUMBERS, name)) {
            attach(tmx, object, name,
                   number_parse(text, &number) ? cJSON_CreateNumber(number) : cJSON_CreateString(text));
        } else if (is_listed(TEXTS, name)) {
            attach(tmx, object, name, cJSON_CreateString(text));
        }
    }
}

static void copy_image(Tmx *tmx, cJSON *object, const char **attributes) {
    const char *source = attribute(attributes, "source"), *transparent = attribute(attributes, "trans");
    if (source) attach(tmx, object, "image", cJSON_CreateString(source));
    if (transparent) attach(tmx, object, "transparentcolor", cJSON_CreateString(transparent));
}

static void copy_points(Tmx *tmx, cJSON *list, const char *text) {
    const char *end = text + strlen(text);
    while (!tmx->failed && *(text += strspn(text, SPACES))) {
        double x = 0, y = 0;
        text = number_scan(text, end, &x);
        text = text && *text == ',' ? number_scan(text + 1, end, &y) : NULL;
        if (!text) {
            stop(tmx, "`points` must be pairs of numbers, as in \"0,0 16,8\"");
            return;
        }
        cJSON *point = attach(tmx, list, NULL, cJSON_CreateObject());
        attach(tmx, point, "x", cJSON_CreateNumber(x));
        attach(tmx, point, "y", cJSON_CreateNumber(y));
    }
}

static void add_cell(Tmx *tmx, const char *id) {
    add_text(tmx, id ? id : "0", id ? strlen(id) : 1);
    add_text(tmx, ",", 1);
}

static cJSON *add_item(Tmx *tmx, cJSON *parent, const char *key) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, key);
    if (!list) list = attach(tmx, parent, key, cJSON_CreateArray());
    return attach(tmx, list, NULL, cJSON_CreateObject());
}

/* Returns the object that the element's children belong to. */
static cJSON *apply_rule(Tmx *tmx, const Rule *rule, cJSON *parent, const char **attributes) {
    const char *points = attribute(attributes, "points");
    cJSON *object = parent;
    switch (rule->role) {
    case ROLE_SKIPPED: return parent;
    case ROLE_CELL: add_cell(tmx, attribute(attributes, "gid")); return parent;
    case ROLE_IMAGE: copy_image(tmx, parent, attributes); return parent;
    case ROLE_FLAG: attach(tmx, parent, rule->key, cJSON_CreateTrue()); return parent;
    case ROLE_POINTS:
        copy_points(tmx, attach(tmx, parent, rule->key, cJSON_CreateArray()), points ? points : "");
        return parent;
    case ROLE_ITEM: object = add_item(tmx, parent, rule->key); break;
    case ROLE_MEMBER: object = attach(tmx, parent, rule->key, cJSON_CreateObject()); break;
    case ROLE_ROOT: object->valueint = (int)here(tmx).line; break;
    case ROLE_WRAPPER: break;
    }
    if (rule->type) attach(tmx, object, "type", cJSON_CreateString(rule->type));
    copy_attributes(tmx, object, attributes);
    return object;
}

static const Rule *rule_for(const char *parent, const char *element) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (strcmp(RULES[i].element, element) == 0 && is_listed(RULES[i].parents, parent)) return &RULES[i];
    }
    return &SKIPPED;
}

static void XMLCALL begin_element(void *context, const char *element, const char **attributes) {
    Tmx *tmx = context;
    if (tmx->depth == LIMIT_NESTING) stop(tmx, "it is past the limit of 64 levels of nesting");
    if (tmx->failed) return;
    const Level parent = tmx->levels[tmx->depth];
    const Rule *rule = rule_for(parent.rule->element, element);
    tmx->levels[++tmx->depth] = (Level){rule, apply_rule(tmx, rule, parent.object, attributes)};
    if (!rule->text_key) return;
    const char *start = strcmp(rule->text_key, "image") == 0 ? "data:;base64," : "";
    tmx->text.count = 0;
    add_text(tmx, start, strlen(start));
}

static void XMLCALL take_text(void *context, const char *text, int length) {
    Tmx *tmx = context;
    if (!tmx->failed && tmx->levels[tmx->depth].rule->text_key) add_text(tmx, text, (size_t)length);
}

static void XMLCALL end_element(void *context, const char *element) {
    Tmx *tmx = context;
    (void)element;
    if (tmx->failed) return;
    const Level level = tmx->levels[tmx->depth--];
    if (!level.rule->text_key) return;
    const char *text = tmx->text.items + strspn(tmx->text.items, SPACES);
    cJSON *value = *text ? attach(tmx, level.object, level.rule->text_key, cJSON_CreateString(text)) : NULL;
    if (value) value->valueint = level.object->valueint;
    tmx->text.count = 0;
    tmx->text.items[0] = '\0';
}

/* Tiled writes none, and entities declared in one can expand without bound. */
static void XMLCALL begin_doctype(void *context, const char *name, const char *system_id,
                                  const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(context, "its DOCTYPE declares entities or rules, which a Tiled file never does");
}

static void run_parser(Tmx *tmx, const MapFile *file) {
    /* expat allows nothing before the XML declaration, not even a blank line. */
    const size_t blank =
        text_after(file->bytes + strspn(file->bytes, SPACES), "<?xml") ? strspn(file->bytes, SPACES) : 0;
    XML_SetUserData(tmx->parser, tmx);
    XML_SetElementHandler(tmx->parser, begin_element, end_element);
    XML_SetCharacterDataHandler(tmx->parser, take_text);
    XML_SetStartDoctypeDeclHandler(tmx->parser, begin_doctype);
    if (XML_Parse(tmx->parser, file->bytes + blank, (int)(file->size - blank), XML_TRUE) == XML_STATUS_OK)
        return;
    char cause[128];
    text_format(cause, sizeof cause, "its XML is damaged: %s",
                XML_ErrorString(XML_GetErrorCode(tmx->parser)));
    stop(tmx, cause);
}

cJSON *tmx_parse(Loader *loader, const MapFile *file) {
    /* Whatever encoding the file declares, UTF-16 has been converted by now. */
    const char *encoding = utf8_is_valid(file->bytes, file->size) ? "UTF-8" : "ISO-8859-1";
    Tmx tmx = {.loader = loader,
               .file = file->name.text,
               .parser = XML_ParserCreate(encoding),
               .root = cJSON_CreateObject()};
    tmx.levels[0] = (Level){&DOCUMENT, tmx.root};
    if (tmx.parser && tmx.root) {
        run_parser(&tmx, file);
    } else {
        tmx.failed = !problems_out_of_memory(loader->problems, tmx.file);
    }
    XML_ParserFree(tmx.parser);
    ARRAY_FREE(tmx.text);
    if (!tmx.failed) return tmx.root;
    cJSON_Delete(tmx.root);
    return NULL;
}
