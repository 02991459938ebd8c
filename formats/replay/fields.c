#include "formats/replay/fields.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/base/number.h"

#define ENTITY_ID_RULE "a whole number from 0 to 4294967294"

bool fields_judge(Fields *fields, Verdict verdict, const cJSON *value, const char *format, ...) {
    if (verdict <= fields->verdict) return false;
    fields->verdict = verdict;
    fields->line = json_line(value ? value : fields->object);
    va_list values;
    va_start(values, format);
    vsnprintf(fields->cause, sizeof fields->cause, format, values);
    va_end(values);
    return false;
}

bool fields_ignore(Fields *fields, const cJSON *member, const char *expected) {
    problems_warn(fields->problems, fields->file, json_line(member), "`%.80s` should be %s; ignored it",
                  member->string, expected);
    return false;
}

bool fields_accept(const Fields *fields) {
    return fields->verdict == VERDICT_GOOD ||
           problems_fail(fields->problems, fields->file, fields->line, "%s", fields->cause);
}

static const cJSON *given(const Fields *fields, const char *key) {
    const cJSON *member = json_member(fields->object, key);
    return json_is_given(member) ? member : NULL;
}

const char *fields_text(Fields *fields, const char *key) {
    const cJSON *member = given(fields, key);
    if (member && !cJSON_IsString(member)) fields_ignore(fields, member, "text");
    return cJSON_GetStringValue(member);
}

bool fields_check_name(Fields *fields, const cJSON *place, const char *name, const char *what) {
    return strlen(name) <= LIMIT_NAME_BYTES ||
           fields_judge(fields, VERDICT_REFUSED, place,
                        "`%s` is longer than the limit of %d bytes for a name", what, LIMIT_NAME_BYTES);
}

const char *fields_name(Fields *fields, const char *key) {
    const char *name = fields_text(fields, key);
    return name && fields_check_name(fields, given(fields, key), name, key) ? name : NULL;
}

const char *fields_required_name(Fields *fields, const char *key) {
    const cJSON *member = json_member(fields->object, key);
    if (cJSON_IsString(member)) return fields_name(fields, key);
    fields_judge(fields, VERDICT_DAMAGED, member, "`%s` must be text, but is %s", key,
                 json_type_name(member));
    return NULL;
}

EntityId fields_entity(Fields *fields, const char *key) {
    const cJSON *member = given(fields, key);
    int64_t id = NOBODY;
    if (member && !json_to_integer(member, 0, NOBODY - 1, &id)) fields_ignore(fields, member, ENTITY_ID_RULE);
    return (EntityId)id;
}

EntityId fields_check_entity(Fields *fields, const cJSON *value, const char *what) {
    int64_t id = NOBODY;
    if (!json_to_integer(value, 0, NOBODY - 1, &id)) {
        fields_judge(fields, VERDICT_DAMAGED, value, "`%s` %s", what,
                     value ? "must be " ENTITY_ID_RULE " (put other ids in `name`)" : "is missing");
    }
    return (EntityId)id;
}

EntityId fields_required_entity(Fields *fields, const char *key) {
    return fields_check_entity(fields, json_member(fields->object, key), key);
}

bool fields_angle(Fields *fields, const char *key, double *angle_deg) {
    const cJSON *member = given(fields, key);
    return member &&
           (json_to_number(member, angle_deg) || fields_ignore(fields, member, "a number of degrees"));
}

bool fields_length(Fields *fields, const char *key, double *length) {
    const cJSON *member = given(fields, key);
    double number = 0;
    if (!member) return false;
    if (!json_to_number(member, &number) || number < 0 || number > LIMIT_COORDINATE) {
        return fields_ignore(fields, member, "a number from 0 to 1e9");
    }
    *length = number;
    return true;
}

bool fields_check_coordinate(Fields *fields, const cJSON *value, double *coordinate) {
    if (!cJSON_IsNumber(value)) {
        return fields_judge(fields, VERDICT_DAMAGED, value, "a coordinate must be a number, but is %s",
                            json_type_name(value));
    }
    if (!(fabs(value->valuedouble) <= LIMIT_COORDINATE)) {
        return fields_judge(fields, VERDICT_REFUSED, value,
                            "a coordinate is past the limit of 1e9 either side of the origin");
    }
    *coordinate = value->valuedouble;
    return true;
}

Coordinates fields_check_position(Fields *fields, const cJSON *value, const char *lead, const char *what) {
    Coordinates pos = {0};
    const int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 0;
    if (count != 2 && count != 3) {
        fields_judge(fields, VERDICT_DAMAGED, value, "%s`%s` must be a list of two or three numbers", lead,
                     what);
        return pos;
    }
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!fields_check_coordinate(fields, item, &pos.values[pos.count++])) return (Coordinates){0};
    }
    return pos;
}

Coordinates fields_position(Fields *fields, const char *key) {
    const cJSON *member = given(fields, key);
    return member ? fields_check_position(fields, member, "", key) : (Coordinates){0};
}

Millis fields_required_time(Fields *fields) {
    const cJSON *member = json_member(fields->object, "t");
    if (!cJSON_IsNumber(member)) {
        fields_judge(fields, VERDICT_DAMAGED, member, "`t` must be a number of seconds, but is %s",
                     json_type_name(member));
        return 0;
    }
    const Millis t = millis_from_seconds(member->valuedouble);
    if (t < 0) fields_judge(fields, VERDICT_DAMAGED, member, "`t` must be at least 0");
    if (t > LIMIT_DURATION_MS) {
        fields_judge(fields, VERDICT_REFUSED, member,
                     "`t` is past the limit of %d days on the duration; times are in seconds from the start",
                     LIMIT_DURATION_DAYS);
    }
    return t;
}

bool fields_check_format(const cJSON *document, const char *format, const char *file, Problems *problems) {
    const cJSON *stated = json_member(document, "format"), *version = json_member(document, "version");
    if (!text_equal(cJSON_GetStringValue(stated), format)) {
        return problems_fail(problems, file, json_line(stated ? stated : document), "`format` must be \"%s\"",
                             format);
    }
    const double number = json_member_number(document, "version", 0);
    if (number > FORMAT_VERSION) {
        return problems_fail(problems, file, json_line(version),
                             "it is version %s of the format, and this Trailback reads version %d; update it",
                             number_exact(number).text, FORMAT_VERSION);
    }
    return number == FORMAT_VERSION || problems_fail(problems, file, json_line(version ? version : document),
                                                     "`version` must be the number %d", FORMAT_VERSION);
}
