#include "formats/import/rows/title.h"

#include "formats/base/array.h"
#include "formats/base/geometry.h"
#include "formats/import/rows/cell.h"

#define MOST_WORDS 24

#define PLACE_WORDS                                                                                          \
    "pos position positions loc location cor coord coords coordinate coordinates xy xyz translation origin"
#define FILLER_WORDS                                                                                         \
    "world global transform center centre centroid current abs absolute map axis data payload state "        \
    "properties value vec vector m pose field"
#define SUBJECT_WORDS                                                                                        \
    "player entity agent actor character char unit user object obj avatar pawn person ped "                  \
    "pedestrian participant subject vehicle car robot bot hero self my track"
#define PART_WORDS                                                                                           \
    "body root head hmd headset camera cam local rel relative raw smooth smoothed grid tile cell "           \
    "screen pixel norm normalized"
#define ROTATION_WORDS                                                                                       \
    "rot rotation euler eulers eulerangles angle angles ang orientation orient quat quaternion "             \
    "rotator"
#define LOOK_ALIKE_WORDS                                                                                     \
    "vel velocity velo speed acc accel acceleration angular dir direction forward fwd facing "               \
    "heading up normal scale size extent force delta diff offset gaze look lookat aim view eye target dest " \
    "destination goal mouse cursor input stick joystick move movement gyro mag prev previous last next "     \
    "start end "                                                                                             \
    "spawn err error std var momentum impulse hit wind gravity"
/* Ids of something else than an entity. */
#define NOT_ENTITY_WORDS                                                                                     \
    "game match play round session frame tick event team row record log map level scene zone "               \
    "area room lane weapon item target type class parent owner period trial run episode server sample "      \
    "message msg "                                                                                           \
    "step state action possession camera life spawn"
#define NOT_CLOCK_WORDS                                                                                      \
    "delta d frame remaining left start end respawn spawn reaction response wait load render cpu "           \
    "gpu reload cooldown lap best life flash shot death fixeddelta"

static const ColumnUnit UNITS[] = {
    {"s sec secs second seconds", "s", MEASURES_TIME, 1},
    {"ms msec msecs millis millisec millisecs millisecond milliseconds", "ms", MEASURES_TIME, 1e-3},
    {"us µs μs usec usecs microsec micros microsecond microseconds", "us", MEASURES_TIME, 1e-6},
    {"ns nsec nsecs nanosec nanos nanosecond nanoseconds", "ns", MEASURES_TIME, 1e-9},
    {"min mins minute minutes", "min", MEASURES_TIME, 60},
    {"h hr hour hours", "h", MEASURES_TIME, 3600},
    {"frames ticks steps", "frames", MEASURES_FRAMES, 0},
    {"m meter meters metre metres", "m", MEASURES_LENGTH, 0},
    {"cm", "cm", MEASURES_LENGTH, 0},
    {"mm", "mm", MEASURES_LENGTH, 0},
    {"km", "km", MEASURES_LENGTH, 0},
    {"ft feet", "ft", MEASURES_LENGTH, 0},
    {"yd yds yard yards", "yd", MEASURES_LENGTH, 0},
    {"px pixels", "px", MEASURES_LENGTH, 0},
    {"deg degree degrees °", "degrees", MEASURES_ANGLE, 1},
    {"rad radian radians", "radians", MEASURES_ANGLE, 180 / PI},
};

/* Aliases run from best to worst. `endings` are last words that will do when nothing else does. */
static const struct {
    const char *name, *aliases, *endings, *not_after;
} ROLES[ROLE_COUNT] = {
    [ROLE_TIME] =
        {"time",
         "t time gametime matchtime simtime elapsed elapsedtime timeelapsed timestamp ts seconds secs sec "
         "second ms "
         "millis milliseconds msec timesincestart timesincelevelload realtimesincestartup sessiontime "
         "datetime unixtime epoch utc unix stamp headerstamp fieldheaderstamp zeit temps tiempo tempo "
         "gameclock clock wallclock date",
         "time timestamp", NOT_CLOCK_WORDS},
    [ROLE_FRAME] = {"frame",
                    "frame tick frameid frameidx frameindex framenum framenumber frameno framenr framecount "
                    "ticks tickid "
                    "ticknum ticknumber tickcount frames fr step timestep gameloop turn iteration",
                    "frame tick", NOT_CLOCK_WORDS},
    [ROLE_ID] =
        {"id",
         "id entityid playerid agentid trackid objectid actorid unitid pedid personid userid nflid steamid "
         "uid "
         "uuid guid pid eid entid netid clientid tagid trackableobject entity player agent actor unit "
         "character "
         "person ped pedestrian participant user client object subject track particle vehicle bot who",
         "id", NOT_ENTITY_WORDS},
    [ROLE_NAME] = {"name", "name displayname nickname nick gameobject gameobjectname label", "", ""},
    [ROLE_SHIRT] = {"shirt", "jersey jerseynumber jerseyno jerseynum shirt shirtnumber number num index idx",
                    "", ""},
    [ROLE_TEAM] = {"team", "team side teamname club faction teamid teamnum teamnumber squad group", "", ""},
    [ROLE_KIND] = {"kind", "kind type class", "", ""},
    [ROLE_COLOR] = {"color", "color colour", "", ""},
    [ROLE_X] = {"x", "", "", ""},
    [ROLE_Y] = {"y", "", "", ""},
    [ROLE_Z] = {"z", "", "", ""},
    [ROLE_POS] = {"pos", "", "", ""},
    [ROLE_LONGITUDE] = {"longitude", "longitude lon lng long gpslon gpslng", "longitude lon lng long",
                        LOOK_ALIKE_WORDS},
    [ROLE_LATITUDE] = {"latitude", "latitude lat gpslat", "latitude lat", LOOK_ALIKE_WORDS},
    [ROLE_HEADING] = {"heading", "heading facing theta", "", ""},
    [ROLE_YAW] = {"yaw", "yaw rotationyaw rotyaw viewyaw eyeyaw viewx rotation rot angle orientation", "yaw",
                  LOOK_ALIKE_WORDS},
    [ROLE_ALIVE] = {"alive", "alive isalive balive bisalive", "", ""},
    [ROLE_DEAD] = {"dead", "dead isdead bisdead", "", ""},
    [ROLE_HEALTH] = {"health", "health hp hitpoints currenthealth", "", ""},
    [ROLE_RATE] =
        {"rate",
         "tickrate framerate fps samplerate samplingrate tickspersecond framespersecond tps hz frequency "
         "captureframerate exportframerate rate",
         "", ""},
    [ROLE_PLAY] =
        {"play",
         "play playid round roundid roundnum roundnumber match matchid game gameid episode episodeid period "
         "periodid half quarter",
         "", ""},
    [ROLE_ROUND] =
        {"round",
         "round roundnum roundnumber roundno roundnr roundid roundindex roundidx roundname gameround", "",
         ""},
    [ROLE_WINNER] = {"winner", "winner roundwinner winningteam winnerteam winningside winnerside", "", ""},
    [ROLE_EVENT] = {"event", "event eventname eventtype type action kind name what", "event", ""},
    [ROLE_SUBJECT] =
        {"subject",
         "subject subjectid attacker attackerid attackername killer killerid killername shooter actor "
         "actorid source from player playerid playername entity entityid agent agentid who id name",
         "", ""},
    [ROLE_OBJECT] = {"object",
                     "object objectid victim victimid victimname target targetid targetname to receiver", "",
                     ""},
    [ROLE_EVENT_TIME] = {"event_time", "", "", ""},
};

typedef struct {
    const char *text;
    size_t length;
    bool in_brackets, is_axis;
} Word;

typedef struct {
    Word items[MOST_WORDS];
    size_t count;
} Words;

static const ColumnUnit *unit_of(const char *text, size_t length) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (word_place(text, length, UNITS[i].spellings) >= 0) return &UNITS[i];
    }
    return NULL;
}

const ColumnUnit *column_unit_parse(const char *text) {
    const size_t opening = strspn(text, "[( ");
    return unit_of(text + opening, strcspn(text + opening, "])"));
}

const char *role_name(Role role) {
    return ROLES[role].name;
}

static bool is_upper(char letter) {
    return ascii_lower(letter) != letter;
}

/* As in posX, XPos and p1. `at` is not a name's first letter. */
static bool starts_word(const char *at) {
    if (ascii_is_digit(at[0]) != ascii_is_digit(at[-1])) return true;
    return is_upper(at[0]) && (!is_upper(at[-1]) || (ascii_is_letter(at[1]) && !is_upper(at[1])));
}

static void split_words(const char *name, Words *words) {
    words->count = 0;
    for (bool in_brackets = false; *name && words->count < MOST_WORDS - 1;) {
        size_t length = 1;
        if (byte_is_in_word(*name)) {
            while (byte_is_in_word(name[length]) && !starts_word(name + length)) length++;
            words->items[words->count++] = (Word){name, length, in_brackets, false};
        } else if (ascii_is_among(*name, "[()]")) {
            in_brackets = ascii_is_among(*name, "[(");
        }
        name += length;
    }
}

static bool is_in(Word word, const char *list) {
    return word_place(word.text, word.length, list) >= 0;
}

/* The length of the word of `list` that `text` starts with and goes on from, the longest if several do. */
static size_t listed_start(const char *text, size_t length, const char *list) {
    for (size_t size = length > 12 ? 12 : length - 1; length > 0 && size > 2; size--) {
        if (word_place(text, size, list) >= 0) return size;
    }
    return 0;
}

static void split_word(Words *words, size_t index, size_t length) {
    Word *word = &words->items[index];
    memmove(word + 1, word, (words->count++ - index) * sizeof *word);
    word[0].length = length;
    word[1].text += length;
    word[1].length -= length;
}

static void take_unit(Words *words, ColumnTitle *title) {
    if (words->count == 1) {
        const Word word = words->items[0];
        const size_t start = listed_start(word.text, word.length, "time timestamp elapsed gametime");
        if (start && unit_of(word.text + start, word.length - start)) split_word(words, 0, start);
    }
    if (words->count == 0) return;
    const Word last = words->items[words->count - 1];
    title->unit = unit_of(last.text, last.length);
    if (!title->unit || words->count == 1) return;
    words->count--;
    if (words->count > 1 && is_in(words->items[words->count - 1], "in")) words->count--;
}

static void mark_axis(Word *word, const char *axes, ColumnTitle *title) {
    word->is_axis = true;
    title->axis = (int8_t)word_place(word->text, 1, axes);
}

/* A letter on its own, an index as in pos[0], or a letter run together with the rest as in posx. */
static void find_axis(Words *words, ColumnTitle *title) {
    for (size_t i = words->count; i-- > 0;) {
        Word *word = &words->items[i];
        if (is_in(*word, "x y z") || (i + 1 == words->count && is_in(*word, "w"))) {
            mark_axis(word, "x y z w", title);
        } else if (i > 0 && word->in_brackets && is_in(*word, "0 1 2") && is_in(word[-1], PLACE_WORDS)) {
            mark_axis(word, "0 1 2", title);
        }
        if (word->is_axis) return;
    }
    if (words->count == 0) return;
    const size_t index = words->count - 1;
    const Word word = words->items[index];
    const char *const known = PLACE_WORDS " " ROTATION_WORDS " " LOOK_ALIKE_WORDS " " SUBJECT_WORDS
                                          " " PART_WORDS " world global center ball enemy red blue home away";
    if (word.length < 2 || is_in(word, known)) return;
    const bool ends_in_axis = ascii_is_among(ascii_lower(word.text[word.length - 1]), "xyzw");
    const size_t start = listed_start(word.text, word.length - 1, SUBJECT_WORDS " " PART_WORDS " world ball");
    if (ends_in_axis &&
        (word.length == 2 || word_place(word.text + start, word.length - 1 - start, known) >= 0)) {
        split_word(words, index, word.length - 1);
        mark_axis(&words->items[index + 1], "x y z w", title);
    } else if (ascii_is_among(ascii_lower(word.text[0]), "xyz") &&
               word_place(word.text + 1, word.length - 1, known) >= 0) {
        split_word(words, index, 1);
        mark_axis(&words->items[index], "x y z", title);
    }
}

static Stem stem_of_word(Word word) {
    static const struct {
        const char *words;
        Stem stem;
    } STEMS[] = {{PLACE_WORDS " " FILLER_WORDS, STEM_PLACE},
                 {SUBJECT_WORDS, STEM_SUBJECT},
                 {PART_WORDS, STEM_PART},
                 {ROTATION_WORDS, STEM_ROTATION},
                 {LOOK_ALIKE_WORDS, STEM_LOOK_ALIKE}};
    for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
        if (is_in(word, STEMS[i].words)) return STEMS[i].stem;
    }
    const size_t start = listed_start(word.text, word.length, SUBJECT_WORDS " " PART_WORDS " world");
    if (start == 0) return STEM_OTHER;
    const Stem first = stem_of_word((Word){.text = word.text, .length = start});
    const Stem rest = word.length < 32
                          ? stem_of_word((Word){.text = word.text + start, .length = word.length - start})
                          : STEM_OTHER;
    return first > rest ? first : rest;
}

/* A lone letter, as in px, qx and vx. */
static Stem stem_of_letter(Word word) {
    if (is_in(word, "p t c")) return STEM_PLACE;
    if (is_in(word, "q r")) return STEM_ROTATION;
    return is_in(word, "a d f g n s u v w") ? STEM_LOOK_ALIKE : STEM_OTHER;
}

static void append_lower(char *key, Word word) {
    size_t length = strlen(key);
    for (size_t i = 0; i < word.length && length + 1 < TITLE_BYTES; i++)
        key[length++] = ascii_lower(word.text[i]);
    key[length] = '\0';
}

static void read_stem(const Words *words, ColumnTitle *title) {
    const Word *first = NULL, *last = NULL;
    for (size_t i = 0; i < words->count; i++) {
        const Word *word = &words->items[i];
        if (word->is_axis) continue;
        append_lower(title->stem_key, *word);
        const bool is_run_in = i + 1 < words->count && word[1].is_axis && word[1].text == word->text + 1 &&
                               !is_upper(*word->text);
        const bool is_lone_letter =
            word->length == 1 && ((words->count == 2 && title->axis != NO_AXIS) || is_run_in);
        const Stem stem = is_lone_letter ? stem_of_letter(*word) : stem_of_word(*word);
        const bool is_aside = word->in_brackets && title->axis == NO_AXIS;
        if (stem > title->stem && !is_aside) title->stem = stem;
        title->names_place |= is_in(*word, PLACE_WORDS);
        if (stem == STEM_PLACE && word->length > 1) continue;
        if (!first) first = word;
        last = word;
    }
    for (const Word *word = first; word && word <= last; word++) {
        const char *start = word > first && !word[-1].is_axis ? word[-1].text + word[-1].length : word->text;
        const size_t used = strlen(title->owner), length = (size_t)(word->text + word->length - start);
        if (!word->is_axis) text_format(title->owner + used, TITLE_BYTES - used, "%.*s", (int)length, start);
    }
}

void title_parse(const char *name, ColumnTitle *title) {
    *title = (ColumnTitle){.axis = NO_AXIS};
    Words words;
    split_words(name, &words);
    take_unit(&words, title);
    for (size_t i = 0; i < words.count; i++) {
        if (words.items[i].in_brackets && !words.items[0].in_brackets) continue;
        title->last_word = (uint8_t)strlen(title->key);
        append_lower(title->key, words.items[i]);
    }
    find_axis(&words, title);
    read_stem(&words, title);
    /* As in x [m/s]. */
    if (title->axis != NO_AXIS && strstr(name, "/s")) title->stem = STEM_LOOK_ALIKE;
}

int32_t title_rank(const ColumnTitle *title, Role role) {
    const char *key = title->key;
    const size_t length = strlen(key);
    int32_t place = word_place(key, length, ROLES[role].aliases);
    if (place >= 0) return place;
    const size_t section =
        role == ROLE_RATE ? listed_start(key, length, "meta metadata header info settings config match") : 0;
    if (section && word_is_in(key + section, ROLES[role].aliases)) return RANK_PREFIXED;
    const size_t start =
        listed_start(key, length, SUBJECT_WORDS " data payload state properties game server current");
    place = start ? word_place(key + start, length - start, ROLES[role].aliases) : -1;
    if (word_place(key, start ? start : title->last_word, ROLES[role].not_after) >= 0) return NO_RANK;
    const bool is_of_game = word_place(key, start, "game server") >= 0;
    if (place >= 0 && length - start > 1 && (role <= ROLE_FRAME || !is_of_game)) return RANK_PREFIXED + place;
    return !is_of_game && word_is_in(key + title->last_word, ROLES[role].endings) ? RANK_LOOSE : NO_RANK;
}
