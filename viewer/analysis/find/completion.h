/* What to offer someone who is typing a query. */
#pragma once

#include "viewer/analysis/find/vocabulary.h"

#define MOST_COMPLETIONS 8

typedef struct {
    char text[256]; /* the whole word, quoted where it must be: `in:"Great hall"` */
    char hint[96];  /* `state · 0 to 100`, `12 in all` or `example` */
    bool is_whole;  /* a term as it stands, unlike `in:` or `health` */
} Completion;

/* The best first. */
typedef struct {
    Completion items[MOST_COMPLETIONS];
    size_t count;
} Completions;

/* What could stand in place of `word`, a term as far as it has been typed. It may be empty. */
void completions_of_word(Completions *completions, const Vocabulary *vocabulary, const char *word);
/* Whole queries that suit these matches, for an empty bar. Each hint says in words what it finds. */
void completions_of_examples(Completions *completions, const Vocabulary *vocabulary);
