/* Messages shown over the window. Errors stay until dismissed, and the rest fade. */
#pragma once

#include "viewer/widgets/gui.h"

#define MOST_NOTICES 3

typedef struct {
    char text[PROBLEM_BYTES];
    Severity severity;
    double seconds_left;
} Notice;

/* A zeroed one is empty. */
typedef struct {
    Notice list[MOST_NOTICES]; /* oldest first */
    size_t count;
    bool are_low; /* at the bottom of their area; forgotten with the last of them */
    Rect shown;   /* where they last were */
} Notices;

/* The oldest of the least grave makes room. */
void notices_add(Notices *notices, Severity severity, const char *text);
/* Whether any is a warning or an error. */
bool notices_need_dismissing(const Notices *notices);
/* True if one went away. */
bool notices_age(Notices *notices, double elapsed_s);
/* Draws them at the top or bottom of `area`. A click dismisses one. */
void notices_pass(Notices *notices, Gui *gui, Rect area);
