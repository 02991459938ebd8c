/* A log that a person is asked about: its start, the best answer so far, and what any answer makes of it. */
#pragma once

#include "formats/import/reading/trial.h"

#define PREVIEW_ROWS 6
#define PREVIEW_MOST_COLUMNS 200

/* The names of a log's columns, which logs from one program share. */
typedef struct {
    char text[1024];
} LogSignature;

/* Pointed into, so it must not move. A zeroed one can be closed. */
typedef struct {
    LogSample sample;
    LogSignature signature;
    Flaw flaw;         /* of the reading that was asked for */
    ImportFlags flags; /* the advice, else what was asked for */
} LogQuestion;

/* All three are silent. The first two are false if the source is no table and no JSON. */
bool log_signature_read(LogSignature *signature, Source *source);
/* Slow. Also false if it has too few numbers to be a log. */
bool log_question_pose(LogQuestion *question, Source *source, const ImportOptions *options,
                       Progress progress);
void log_question_close(LogQuestion *question);

typedef struct {
    FlagText name, flag; /* as it is shown, and as a flag names it */
    Role role;           /* ROLE_COUNT if it has none */
    bool is_made_up;
    FlagText cells[PREVIEW_ROWS];
} PreviewColumn;

typedef struct {
    PlanePoint at;
    uint32_t entity;
    bool starts_run;
} PreviewPoint;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(PreviewColumn) columns;
    size_t row_count;
    ARRAY(PreviewPoint) points; /* by entity, then by time */
    Axes axes;
    Outcome outcome;
    char fault[400]; /* empty if it passes the check */
    bool can_open, is_json, counts_frames;
} LogPreview;

/* Of the question's present flags. What does not fit in memory is left out. */
void log_preview_make(LogPreview *preview, LogQuestion *question);
void log_preview_free(LogPreview *preview);
/* Changes the flags so that a column has that role, or with ROLE_COUNT none. An id may span several columns.
 */
void log_question_give_role(LogQuestion *question, const LogPreview *preview, size_t column, Role role);
/* Spells out whatever it takes for a doubtful reading to be obeyed. */
void log_question_insist(LogQuestion *question, const LogPreview *preview);
