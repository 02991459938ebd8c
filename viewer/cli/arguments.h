/* A command line, parsed. Every value has passed its option's check. Texts borrow from argv. */
#pragma once

#include "viewer/analysis/find/query.h"
#include "viewer/cli/options.h"
#include "viewer/playback/match.h"

typedef struct {
    OptionId id;
    const char *value;
} GivenOption;

typedef struct {
    ARRAY(const char *) files;
    Names matched; /* holds those of the files that a wildcard stood for */
    ARRAY(GivenOption) options;
    Query query;    /* of `find` or --find; empty if there is none, or if it is the window's to judge */
    MendList mends; /* those of the options that are */
    bool wants_help;
} Arguments;

/* `words` are those after the command's name. False on wrong usage, reported. */
bool arguments_parse(Arguments *arguments, CommandBit command, int32_t count, char *const *words,
                     Problems *problems);
void arguments_free(Arguments *arguments);

bool arguments_has(const Arguments *arguments, OptionId id);
/* The last value given, or NULL. */
const char *arguments_text(const Arguments *arguments, OptionId id);
/* The `n`th value of a repeated option, from 0, or NULL. */
const char *arguments_nth(const Arguments *arguments, OptionId id, size_t n);
/* The index among the option's keywords; 0 if it was not given. */
int32_t arguments_keyword(const Arguments *arguments, OptionId id);
double arguments_number(const Arguments *arguments, OptionId id, double otherwise);
Millis arguments_time(const Arguments *arguments, OptionId id, Millis otherwise);
/* Leaves both alone if --size was not given. */
void arguments_size(const Arguments *arguments, int32_t *width, int32_t *height);
/* NULL if there is none. */
const Query *arguments_query(const Arguments *arguments);
/* Everything that concerns opening a file: the map, axes, importing and limits. */
MatchOptions arguments_match_options(const Arguments *arguments);
