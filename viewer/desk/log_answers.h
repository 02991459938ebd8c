/* How the user has said that logs with certain columns are to be read, kept in the platform's settings
 * folder. */
#pragma once

#include "formats/import/reading/question.h"

typedef struct {
    LogSignature signature;
    ImportFlags flags;
    bool is_fresh; /* given in this run, so it counts for more than the command line */
} LogAnswer;

/* Oldest first. A zeroed one is empty. */
typedef ARRAY(LogAnswer) LogAnswers;

/* Whatever is missing or unreadable is left out. */
void log_answers_load(LogAnswers *answers);
/* In place of any for the same columns. It is saved at once. */
void log_answers_add(LogAnswers *answers, const LogQuestion *question, Problems *problems);
/* The answer for the file, if it is a log that has one and the options leave room for it. Else NULL. */
const LogAnswer *log_answers_find(const LogAnswers *answers, const char *path, const ImportOptions *options);
