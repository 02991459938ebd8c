/* A query's text as words, whether or not it parses. */
#include "viewer/analysis/find/query.h"

#include <string.h>

#define SPACES " \t\r\n"

QuerySpan query_next_word(const char *text, size_t from) {
    const size_t at = from + strspn(text + from, SPACES);
    size_t end = at;
    for (bool is_quoted = false; text[end] && (is_quoted || !strchr(SPACES, text[end])); end++)
        is_quoted ^= text[end] == '"';
    return (QuerySpan){at, end - at};
}

bool query_has_terms(const char *text) {
    return strpbrk(text, ":=<>") != NULL;
}

QueryText query_spell(const char *lead, const char *name) {
    QueryText spelled;
    text_copy(spelled.text, sizeof spelled.text, lead);
    if (name[0] && !strpbrk(name, SPACES "\",:=<>!")) {
        text_append(spelled.text, sizeof spelled.text, "%s", name);
        return spelled;
    }
    text_append(spelled.text, sizeof spelled.text, "\"");
    for (const char *quote; (quote = strchr(name, '"')); name = quote + 1)
        text_append(spelled.text, sizeof spelled.text, "%.*s\"\"", (int)(quote - name), name);
    text_append(spelled.text, sizeof spelled.text, "%s\"", name);
    return spelled;
}
