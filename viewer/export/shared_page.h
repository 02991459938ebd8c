/* A shared page as it is spelled: the web build's empty page, with gzipped files and a manifest set into it.
 * No user's text stands in it as it is, so none can become markup. viewer/web/page/packed.js reads it. */
#pragma once

#include "formats/base/lookup.h"
#include "formats/json/shell_words.h"
#include "formats/platform/platform.h"

typedef struct {
    char *blank;      /* the empty page */
    const char *rest; /* of it, to follow the files */
    Output output;
    Names names;        /* of the files so far */
    TextBuffer listing; /* the same for the manifest */
    uint64_t hash;      /* of them all, under which a browser keeps the notes made on this page */
    int64_t size;       /* written so far */
    Problems *problems;
} SharedPage;

/* All of these report why they return false. Close it afterwards, whatever they return. */
bool shared_page_open(SharedPage *page, const char *path, Problems *problems);
/* `gzipped` is read to its end. The name is one that the page does not have yet. */
bool shared_page_add(SharedPage *page, const char *name, FILE *gzipped, bool is_match,
                     int64_t modified_unix_ms);
/* `options` are those that its viewer starts with. If it `browses`, that is in the library. */
bool shared_page_commit(SharedPage *page, const CommandLine *options, bool browses);
void shared_page_close(SharedPage *page);
