/* The browser's host: the app in a page, or in a <trailback-player>. Its other calls are in web_host.c and
 * web_input.c, and are made by engine/worker.js. Each instance of the module is one viewer. */
#pragma once

#include "viewer/web/address.h"
#include "viewer/web/control_list.h"

/* How the viewer is set in its page, as bits. */
typedef enum {
    SETTING_PLAYER_VIEW = 1 << 0,
    SETTING_REDUCED_MOTION = 1 << 1,
    SETTING_MENU = 1 << 2,
    SETTING_CLOSE = 1 << 3,
    SETTING_FULLSCREEN = 1 << 4,
    SETTING_QUIET = 1 << 5, /* notices about an open match are for the site's maker, and are not drawn */
    SETTING_COMMAND_KEY = 1 << 6
} WebSetting;

typedef struct {
    App *app;
    Problems unheard;
    const char *const *first_paths; /* for web_open, when the page has their files */
    size_t first_count;
    uint32_t settings;
    bool has_own_opening; /* its options say where to start */
    const Desk *greeted;  /* the latest desk that has been set going */
    bool awaits_desk;     /* so the next one is new to the user, and not the last one opened again */
    Path map_to_lay;      /* dropped with the matches that are opening */
    Notices hushed;       /* until the page has heard of them */
    Address wanted;
    ControlList controls;
    Canvas shown; /* the app's canvas, in the browser's order of bytes */
    bool has_new_picture;
    bool is_first_picture; /* of its desk */
    uint64_t told_revision;
    TextBuffer answer;
} WebHost;

/* Borrows `options` and `paths`. False if there is no memory for the app. */
bool web_start(const AppOptions *options, const char *const *paths, size_t count);
WebHost *web_host(void);
