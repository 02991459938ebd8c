#include "formats/base/keyword.h"

#include <string.h>

#include "formats/base/text.h"

int32_t keyword_find(const char *const *keywords, const char *text) {
    for (int32_t i = 0; text && keywords[i]; i++) {
        const size_t length = strcspn(keywords[i], ":") + 1; /* with the colon or the terminator */
        const bool takes_name = keywords[i][length - 1] == ':';
        if (strncmp(text, keywords[i], length) == 0 && (!takes_name || text[length])) return i;
    }
    return NO_KEYWORD;
}

const char *keyword_name(const char *text) {
    const char *colon = text ? strchr(text, ':') : NULL;
    return colon ? colon + 1 : NULL;
}

KeywordText keyword_spell(const char *keyword, const char *name) {
    const int length = (int)strcspn(keyword, ":");
    const bool has_name = name && keyword[length] == ':';
    KeywordText spelled;
    text_format(spelled.text, sizeof spelled.text, "%.*s%s", length + has_name, keyword,
                has_name ? name : "");
    return spelled;
}
